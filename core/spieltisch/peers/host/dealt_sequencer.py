"""The host's part in a match without a keeper: it also gathers each round, and at the end the seeds."""

from collections.abc import Sequence
from typing import Any

from spieltisch.peers.chain.dealing.verifier import DealtVerifier
from spieltisch.peers.chain.documents import (
    Cause,
    Closed,
    Closing,
    Disclosed,
    Disclosure,
    OpenedSecrets,
    Signed,
    Told,
)
from spieltisch.peers.host.sequencer import Sequencer


class DealtSequencer(Sequencer):
    verifier: DealtVerifier

    def __init__(self, *arguments: Any, **callbacks: Any) -> None:
        super().__init__(*arguments, **callbacks)
        self._tells: dict[int, Signed] = {}
        """For the next round. A guest sends the first of an entry with its vote."""
        self._seeds: dict[int, Signed] = {}

    @property
    def owing(self) -> list[int]:
        verifier = self.verifier
        if verifier.phase not in ("rounds", "seeds"):
            return super().owing
        asked, given = (
            (verifier.voters, self._seeds) if verifier.closing else (verifier.speakers, self._tells)
        )
        return [member for member in asked if member not in given and member not in self._signers]

    def take_tell(self, signed: Signed) -> None:
        if self.verifier.check_tell(signed) is not None:
            self._tells[signed.by] = signed

    def take_seed(self, signed: Signed) -> None:
        """A guest who discloses its seed unasked cannot go on, and calls for the audit."""
        self.verifier.roster.open(signed, Disclosure)
        if signed.by in self.verifier.voters:
            self._seeds[signed.by] = signed
            self.close([signed.by], "halted")

    def step(self, time: int) -> bool:
        verifier = self.verifier
        if verifier.verdict:
            return False
        if verifier.halted and not verifier.closing:
            self.close(cause="halted")
        elif self.owing or verifier.phase not in ("rounds", "seeds"):
            return super().step(time)
        elif verifier.closing:
            self._disclose()
        elif tells := self._round():
            self._tells.clear()
            self.take(Told(tells))
        return True

    def _round(self) -> tuple[Signed, ...]:
        """Empty if one of the host's own members has halted."""
        for own in self._signers.keys() & self.verifier.speakers:
            if (tell := self.verifier.tell(own)) is None:
                return ()
            self._tells[own] = self._signers[own].sign(tell)
        return tuple(self._tells[speaker] for speaker in self.verifier.speakers)

    def close(
        self, awaited: Sequence[int] = (), cause: Cause = "silence", exhibits: Sequence[Signed] = ()
    ) -> None:
        """The audit needs every seed. So nobody's is awaited once a member has been given up."""
        verifier = self.verifier
        if not (verifier.verdict or verifier.closing):
            nothing, before = OpenedSecrets(bytes(32)), self.replica.before
            closing = Closing(verifier.count, before, nothing, tuple(awaited), cause, tuple(exhibits))
            self.take(Closed(self._signer.sign(closing)))
            self._outbox.add(*self.schedule.clear())
        if not verifier.verdict and not self._seeds.keys() >= set(awaited):
            self._disclose()

    def _disclose(self) -> None:
        verifier = self.verifier
        own = {member: signer.sign(verifier.disclosure(member)) for member, signer in self._signers.items()}
        self.take(Disclosed(tuple((own | self._seeds).values())))
