"""The rules of Schafkopf, from the first word to the last trick."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from spieltisch import Context, Move, Text, t
from spieltisch.kits.cards import Cards, deck
from spieltisch.kits.tricks import Deal, EarlyEndGame, Order, Result
from spieltisch_games.schafkopf import scoring
from spieltisch_games.schafkopf.contracts import BIDS, PARTNER, USUAL, Contract, contracts
from spieltisch_games.schafkopf.state import HouseRules, State

CARDS_TO_RUN_AWAY = 4


class Rules(EarlyEndGame[State, HouseRules]):
    pack = deck()
    hand_size = 8
    card_art = "bavarian"
    announcements = ("stoss", "retour")

    def open_deal(self, deal: Deal, rest: Cards, ctx: Context) -> State:
        return State(**asdict(replace(deal, phase="ask")))

    def order(self, view: State) -> Order:
        return view.contract.order if view.contract else USUAL

    # What may be said.

    def least_rank(self, view: State, seat: int) -> int:
        """A seat nearer forehand need only match the bid."""
        behind = view.declarer is not None and view.players.index(seat) > view.players.index(view.declarer)
        return view.rank + behind

    def calls(self, view: State, seat: int) -> list[Move]:
        if view.phase == "ask":
            return [("play",), ("pass",)]
        possible = list(contracts(view.hands[seat].cards, self.least_rank(view, seat)))
        if view.phase == "declare":
            return [contract.move for contract in possible]
        bids = [("bid", *BIDS[rank]) for rank in sorted({contract.rank for contract in possible})]
        return bids if view.declarer is None else [*bids, ("pass",)]

    def to_confirm(self, view: State, seat: int) -> Iterable[str]:
        """Whoever has said "play" cannot get out of it."""
        return ["play"] if view.phase == "ask" and seat == view.turn else super().to_confirm(view, seat)

    def optional_moves(self, view: State, seat: int) -> list[str]:
        return self.doublings(view, seat) + self.endings(view, seat)

    def doublings(self, view: State, seat: int) -> list[str]:
        if view.phase != "play" or view.retour is not None or view.has_played(seat, view.stoss_at):
            return []
        plays = view.known_parties()[seat]
        if view.stoss is None:
            return [] if plays else ["stoss"]
        return ["retour"] if plays else []

    def why_not_call(self, view: State, seat: int, move: Move) -> Text | None:
        if move[0] in self.announcements:
            return t(f"refusal.{move[0]}")
        if view.phase not in ("bid", "declare") or move[0] not in (view.phase, "pass"):
            return None
        if move[0] == "pass":
            return t("refusal.must_play")
        rank = self.least_rank(view, seat)
        if move[1:2] == (PARTNER,) and not rank:
            return t("refusal.call")
        return t("refusal.too_low") if rank else None

    def duty(self, view: State, seat: int, card: str) -> Text | None:
        ace, hand = view.bound_ace, view.hands[seat].cards
        if ace is None or ace not in hand:
            return None
        of_its_suit = USUAL.among(hand, ace[0])
        if not view.trick.cards:
            may_lead = card == ace or card not in of_its_suit or len(of_its_suit) >= CARDS_TO_RUN_AWAY
            return None if may_lead else t("refusal.run_away")
        if USUAL.suit[view.trick.cards[0]] == ace[0]:
            return None if card == ace else t("refusal.ace_sought")
        return t("refusal.ace_kept") if card == ace and len(hand) > 1 else None

    # What it does.

    def call(self, state: State, seat: int, move: Move, ctx: Context) -> State:
        match state.phase, move[0]:
            case "ask", word:
                return self._ask(self.speak(state, seat, t(f"say.{word}"), ctx), seat, word, ctx)
            case "bid", word:
                words = t("say." + ("_".join(move[1:]) or word))
                return self._bid(self.speak(state, seat, words, ctx), seat, move)
            case "declare", _:
                contract = Contract.read(move)
                ctx.say("declared", seat=seat, contract=contract.name)
                return self.lead(replace(state, contract=contract), state.players[0])
        ctx.say(move[0], seat=seat)
        if move[0] == "stoss":
            return replace(state, stoss=seat, stoss_at=len(state.plays()))
        return replace(state, retour=seat)

    def _ask(self, state: State, seat: int, word: str, ctx: Context) -> State:
        willing = (*state.willing, seat) if word == "play" else state.willing
        state = replace(state, willing=willing)
        if seat != state.players[-1]:
            return replace(state, turn=state.after(seat))
        if not willing:
            return self.pass_in(state, ctx)
        if len(willing) == 1:
            return replace(state, phase="declare", turn=willing[0], declarer=willing[0])
        return replace(state, phase="bid", turn=willing[0])

    def _bid(self, state: State, seat: int, move: Move) -> State:
        if move[0] == "pass":
            state = replace(state, willing=tuple(other for other in state.willing if other != seat))
        else:
            state = replace(state, declarer=seat, rank=BIDS.index(move[1:]))
        if len(state.willing) == 1:
            return replace(state, phase="declare", turn=state.willing[0])
        rivals = (other for other in state.starting_with(state.after(seat)) if other != state.declarer)
        return replace(state, turn=next(other for other in rivals if other in state.willing))

    def is_decided(self, state: State) -> bool:
        return (
            state.contract is not None and state.contract.tout and state.tricks[-1].winner != state.declarer
        )

    def reckon(self, state: State) -> Result:
        return scoring.reckon(state, self.options)

    # Ending early.

    def lone_player(self, view: State) -> int | None:
        return None if view.kind == PARTNER else view.declarer

    def counts_only_eyes(self, view: State) -> bool:
        return True

    def reckon_given_up(self, state: State) -> Result:
        return scoring.reckon(state, self.options, given_up=True)
