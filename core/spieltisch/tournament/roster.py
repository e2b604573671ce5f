"""Who plays in a tournament: joining, coming late, going home."""

from itertools import count

from msgspec.structs import replace

from spieltisch.tournament import knockout
from spieltisch.tournament.state import Out, Player, Tournament
from spieltisch.tournament.terms import MOST_ROUNDS, Terms, refusal

MOST_PLAYERS = 500
MOST_BOTS = 32
MOST_APART = 250


def most_players(terms: Terms) -> int:
    return MOST_ROUNDS if terms.format == "round_robin" else MOST_PLAYERS


def join(tournament: Tournament, person: int, nick: str) -> Tournament:
    """Or come back. Joining twice changes nothing."""
    if (known := tournament.player_of(person)) and not known.out:
        return tournament
    if person in tournament.presided:
        raise refusal("has_presided")
    if person in tournament.barred:
        raise refusal("removed")
    if known is None:
        return _enter(tournament, Player(0, nick, person))
    _check_takes_players(tournament)
    if known.out == "removed":
        raise refusal("removed")
    if tournament.terms.format == "knockout":
        raise refusal("too_late")
    return tournament.with_players(replace(known, out=None))


def enter_bot(tournament: Tournament, level: str) -> Tournament:
    if sum(player.bot is not None for player in tournament.players) >= MOST_BOTS:
        raise refusal("too_many_bots", count=MOST_BOTS)
    nicks = {player.nick for player in tournament.players}
    nick = next(nick for number in count(1) if (nick := f"Bot {number}") not in nicks)
    return _enter(tournament, Player(0, nick, bot=level))


def _enter(tournament: Tournament, player: Player) -> Tournament:
    _check_takes_players(tournament)
    terms, size = tournament.terms, len(tournament.players)
    if size >= (most := most_players(terms)):
        raise refusal("tournament_full", count=most)
    if tournament.draw and (terms.format == "knockout" or (terms.format == "round_robin" and size % 2 == 0)):
        raise refusal("too_late")
    return add(tournament, player)


def add(tournament: Tournament, player: Player) -> Tournament:
    """Under the next number."""
    number = max((other.number for other in tournament.players), default=0) + 1
    draw = (*tournament.draw, number) if tournament.draw else ()
    return replace(tournament, players=(*tournament.players, replace(player, number=number)), draw=draw)


def _check_takes_players(tournament: Tournament) -> None:
    if tournament.terms.format == "evening":
        raise refusal("seated_by_hand")
    if tournament.phase == "over":
        raise refusal("tournament_over")
    if tournament.phase == "playing" and tournament.round >= tournament.rounds:
        raise refusal("too_late")


def take_out(tournament: Tournament, number: int, why: Out, at: int) -> Tournament:
    """Before the start, somebody who leaves is forgotten."""
    player = tournament.player(number)
    if tournament.phase == "over":
        raise refusal("tournament_over")
    if why == "removed" and player.person is not None:
        tournament = replace(tournament, barred=tuple(sorted({*tournament.barred, player.person})))
    if not tournament.draw and (why != "removed" or player.person is None):
        return forget(tournament, number)
    if player.out:
        return tournament
    tournament = tournament.with_players(replace(player, out=why))
    # Whoever has lost in a knockout is expected to go, and a note for each coming and going would never end.
    told = any(note.key == why and note.players == (number,) for note in tournament.notes)
    if (
        told
        or not tournament.draw
        or (tournament.terms.format == "knockout" and number in knockout.beaten(tournament))
    ):
        return tournament
    return tournament.noting(at, why, number, round=tournament.round)


def forget(tournament: Tournament, number: int) -> Tournament:
    players = tuple(player for player in tournament.players if player.number != number)
    return replace(
        tournament, players=players, apart=tuple(one for one in tournament.apart if number not in one)
    )


def keep_apart(tournament: Tournament, players: tuple[int, int], undo: bool) -> Tournament:
    one, other = sorted(tournament.player(number).number for number in players)
    if tournament.terms.format not in ("series", "swiss") or one == other:
        raise refusal("cannot_keep_apart")
    apart = [pair for pair in tournament.apart if pair != (one, other)] + ([] if undo else [(one, other)])
    if len(apart) > MOST_APART:
        raise refusal("too_many_pairs", count=MOST_APART)
    return replace(tournament, apart=tuple(apart), plan=())
