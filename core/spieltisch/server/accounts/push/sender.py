"""Sends the stored calls that are due. Each is claimed in the store first, so none goes out twice."""

import logging
import time
from collections.abc import Awaitable, Callable
from http import HTTPStatus

import trio

from spieltisch.registry import Registry
from spieltisch.server.accounts.push.posting import Unanswered, Unreached, post
from spieltisch.server.accounts.push.services import allowed_service
from spieltisch.server.accounts.push.wording import worded
from spieltisch.server.settings import Push
from spieltisch.store import Store, StoreError
from spieltisch.store.calls import Delivery

log = logging.getLogger(__name__)

LOOK_SECONDS = 1
AT_ONCE = 16
CLAIM_SECONDS = 600
RETRY_SECONDS = (10, 60, 600, 3600, 6 * 3600)


class Sender:
    def __init__(
        self,
        nursery: trio.Nursery,
        store: Store,
        is_looking: Callable[[int, str], Awaitable[bool]],
        registry: Registry,
        settings: Push,
        site_name: str,
        uptime: Callable[[], int],
        count_waiting: Callable[[int], Awaitable[int]],
    ) -> None:
        self._nursery = nursery
        self._store = store
        self._is_looking = is_looking
        self._registry = registry
        self._settings = settings
        self._site_name = site_name
        self._uptime = uptime
        self._count_waiting = count_waiting
        self._places = trio.Semaphore(AT_ONCE)
        # Its own, so that a slow push service cannot take the threads that serve the page's files.
        self._threads = trio.CapacityLimiter(AT_ONCE)
        self._stopped = False

    def stop(self) -> None:
        """What is not claimed yet waits for the next start."""
        self._stopped = True

    async def send_due(self) -> None:
        """It returns once all are under way. Only one task may call it."""
        while await self._store.read(lambda tx: tx.calls.any_due(self._uptime(), time.time())):
            async with self._places:
                if self._stopped:
                    return
            for delivery in await self._claim(self._places.value):
                self._places.acquire_nowait()
                self._nursery.start_soon(self._see_through, delivery)

    def _claim(self, most: int) -> Awaitable[list[Delivery]]:
        uptime, now = self._uptime(), time.time()
        return self._store.write(lambda tx: tx.calls.claim(uptime, now, most, now + CLAIM_SECONDS))

    async def _see_through(self, delivery: Delivery) -> None:
        """Even when the server stops, as a claimed call that is dropped is lost."""
        with trio.CancelScope(shield=True):
            try:
                await self._deliver(delivery)
            except StoreError as error:
                log.warning("a notification could not be dealt with: %s", error)
            except Exception:
                log.exception("a notification could not be dealt with")
            finally:
                self._places.release()

    async def _deliver(self, delivery: Delivery) -> None:
        person, to = delivery.call.person, delivery.subscription
        if (service := allowed_service(to.endpoint, self._settings)) is None:
            return await self._drop_subscription(delivery)
        if await self._is_looking(person, delivery.call.table):
            return await self._finish(delivery)
        call = worded(delivery, self._registry, await self._count_waiting(person), self._site_name)
        key = await self._store.read(lambda tx: tx.subscriptions.server_key())
        assert key is not None
        try:
            status, wait = await trio.to_thread.run_sync(
                post, call, to, service, key, self._settings.contact, limiter=self._threads
            )
        except Unreached as error:
            return await self._retry(delivery, f"{service} cannot be reached: {error}")
        except Unanswered as error:
            log.warning("%s has not answered a notification, which is not sent again: %s", service, error)
            return await self._finish(delivery)
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            return await self._drop_subscription(delivery)
        if status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500:
            return await self._retry(delivery, f"{service} answers {status}", wait)
        if status >= 300:
            log.warning("%s has refused a notification with %d", service, status)
        return await self._finish(delivery)

    async def _retry(self, delivery: Delivery, cause: str, asked_wait: float = 0) -> None:
        if delivery.failures == len(RETRY_SECONDS):
            log.warning("a notification is given up, as %s", cause)
            await self._finish(delivery)
        else:
            wait = min(max(RETRY_SECONDS[delivery.failures], asked_wait), RETRY_SECONDS[-1])
            log.info("a notification is tried again in %d s, as %s", wait, cause)
            await self._store.write(lambda tx: tx.calls.postpone(delivery.id, time.time() + wait))

    def _finish(self, delivery: Delivery) -> Awaitable[None]:
        return self._store.write(lambda tx: tx.calls.finish(delivery.id))

    def _drop_subscription(self, delivery: Delivery) -> Awaitable[None]:
        return self._store.write(lambda tx: tx.subscriptions.remove(delivery.subscription.endpoint))
