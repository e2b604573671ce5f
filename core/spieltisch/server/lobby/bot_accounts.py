"""How a person makes, keys and deletes their bot accounts."""

from spieltisch.api.errors import Refusal
from spieltisch.api.text import t
from spieltisch.bus import Dismissal
from spieltisch.protocol import bot_accounts as messages
from spieltisch.protocol.bot_accounts import BotAccount, BotToken
from spieltisch.protocol.nicks import bot_nick, nick_key
from spieltisch.server.accounts import tokens
from spieltisch.server.accounts.channels import notice
from spieltisch.server.accounts.people import Link, People
from spieltisch.server.accounts.sanctions import is_sanctioned
from spieltisch.server.lobby.arrivals import Arrivals
from spieltisch.server.lobby.chat_guard import ChatGuard
from spieltisch.server.lobby.commands.call import CommandCall, command
from spieltisch.server.routing import answers
from spieltisch.store import Store, Transaction
from spieltisch.store.people import PersonRow

MOST_BOTS = 5

_ARGUMENTS = "[new|token|revoke|delete] [NAME]"


class BotAccounts:
    def __init__(self, store: Store, people: People, chat_guard: ChatGuard, arrivals: Arrivals) -> None:
        self._store = store
        self._people = people
        self._chat_guard = chat_guard
        self._arrivals = arrivals

    @answers(messages.ListBotAccounts)
    async def listed(self, link: Link, _: messages.ListBotAccounts) -> list[BotAccount]:
        owner = link.person.id
        found = await self._store.read(
            lambda tx: [(bot.nick, bool(tx.tokens.of_person(bot.id))) for bot in tx.people.bots_of(owner)]
        )
        return [BotAccount(nick, keyed, await self._people.online(nick) is not None) for nick, keyed in found]

    @answers(messages.CreateBotAccount)
    async def create(self, link: Link, request: messages.CreateBotAccount) -> BotToken:
        owner, nick = link.person, bot_nick(request.name)
        owner.check_human()
        await self._chat_guard.check(owner)

        def add(tx: Transaction) -> str:
            row, own = tx.people.by_id(owner.id), tx.people.bots_of(owner.id)
            if row is None or row.password is None:
                raise Refusal("bots_need_password")
            if any(map(is_sanctioned, own)):
                raise Refusal("bot_sanctioned")
            if len(own) >= MOST_BOTS:
                raise Refusal("too_many_bots", t("error.too_many_bots", count=MOST_BOTS))
            if holder := tx.people.by_nick(nick_key(nick)):
                raise Refusal("nick_taken", t("error.nick_taken", nick=holder.nick))
            return tokens.new_token(tx, tx.people.add(nick, nick_key(nick), owner=owner.id).id)

        return BotToken(nick, await self._store.write(add))

    @answers(messages.RenewBotToken)
    async def renew(self, link: Link, request: messages.RenewBotToken) -> BotToken:
        self._chat_guard.check_pace(link.person)

        def change(tx: Transaction) -> tuple[PersonRow, str]:
            bot = _revoke(tx, link.person.id, request.name)
            return bot, tokens.new_token(tx, bot.id)

        bot, token = await self._store.write(change)
        self._people.channel(bot.id).publish(Dismissal("revoked"))
        return BotToken(bot.nick, token)

    @answers(messages.RevokeBotToken)
    async def revoke(self, link: Link, request: messages.RevokeBotToken) -> None:
        bot = await self._store.write(lambda tx: _revoke(tx, link.person.id, request.name))
        self._people.channel(bot.id).publish(Dismissal("revoked"))

    @answers(messages.DeleteBotAccount)
    async def delete(self, link: Link, request: messages.DeleteBotAccount) -> None:
        bot = await self._store.read(lambda tx: _own(tx, link.person.id, request.name))
        # Or a new account would shed the mute or the ban.
        if is_sanctioned(bot):
            raise Refusal("bot_sanctioned")
        await self._arrivals.delete_bot(bot)

    @command("mybots", _ARGUMENTS)
    async def manage(self, call: CommandCall) -> None:
        link, action, names = call.link, "".join(call.words[:1]).lower(), call.words[1:]
        match action, *names:
            case ("",):
                own = await self.listed(link, messages.ListBotAccounts())
                for bot in own:
                    state = "online" if bot.online else "offline" if bot.has_token else "revoked"
                    call.person.notify(f"bot_{state}", nick=bot.nick)
                if not own:
                    call.person.notify("no_bots")
            case "new", name:
                _show(link, await self.create(link, messages.CreateBotAccount(name)))
            case "token", name:
                _show(link, await self.renew(link, messages.RenewBotToken(name)))
            case "revoke", name:
                await self.revoke(link, messages.RevokeBotToken(name))
                call.person.notify("done")
            case "delete", name:
                await self.delete(link, messages.DeleteBotAccount(name))
                call.person.notify("done")
            case _:
                raise Refusal("usage", t("error.usage", usage=f"/mybots {_ARGUMENTS}"))


def _show(link: Link, made: BotToken) -> None:
    """To this connection alone, so that the token is not among the lines that are kept for a reload."""
    link.send(notice("bot_token", nick=made.nick, token=made.token).data)


def _own(tx: Transaction, owner: int, name: str) -> PersonRow:
    bot = tx.people.by_nick(nick_key(nick := bot_nick(name)))
    if bot is None or bot.owner != owner:
        raise Refusal("not_your_bot", t("error.not_your_bot", nick=nick))
    return bot


def _revoke(tx: Transaction, owner: int, name: str) -> PersonRow:
    bot = _own(tx, owner, name)
    tokens.revoke(tx, bot.id, lambda _: True)
    return bot
