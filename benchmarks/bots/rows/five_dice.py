"""Five dice alone, with the default options, against optimal play, which is computed exactly.

The dice move a score by 50 points either way. So the figure that counts is the optimum less what the bot's
moves cost by the exact table. It has the same mean as the score, and none of that luck.
"""

from benchmarks.bots.figures import Figure, Wanted, exactly, mean
from spieltisch import Match
from spieltisch_games.five_dice.bot import gain_by
from spieltisch_games.five_dice.compiled.solitaire import Table, situation, solve
from spieltisch_games.five_dice.rules import THROWS
from spieltisch_games.five_dice.scoring import Column
from spieltisch_games.five_dice.turn import move_worths

SAMPLES = 100


def measure(samples: int) -> list[Figure]:
    table = solve(Match.new("five-dice", 1).game)
    optimum = float(table[situation(Column())])
    figures = [Figure("Five dice: mean score of optimal play", "exact", exactly(optimum))]
    for level in ("strong", "normal", "easy"):
        scores = [optimum - _points_lost(table, level, seed) for seed in range(samples)]
        wanted = Wanted("at least", 0.99 * optimum) if level == "strong" else None
        figures += [Figure(f"Five dice: mean score of `{level}`", f"{samples} matches", mean(scores), wanted)]
    return figures


def _points_lost(table: Table, level: str, seed: int) -> float:
    match, lost = Match.new("five-dice", 1, seed=seed), 0.0
    while not match.outcome:
        player, move = match.state.players[0], match.suggest(0, level)
        if player.throws:
            gain = gain_by(lambda column: column.total + float(table[situation(column)]), player)
            worths = move_worths(match.game, player, gain, THROWS - player.throws)
            lost += max(worths.values()) - worths[tuple(move.split())]
        match.play(0, move)
    return lost
