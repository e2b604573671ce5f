"""`spieltisch replay` on the record of a match between peers."""

import random

import pytest
from msgspec.structs import replace

from spieltisch.api.outcome import Outcome
from spieltisch.cli.replay import replay
from spieltisch.peers.chain.proof import record_of, verify
from spieltisch.referee.record import BadRecord
from spieltisch.registry import installed


@pytest.fixture
def record(net):
    net.open("four-in-a-row", bot="random")
    _, bob = net.fill(bot="random")
    net.error("bob")
    return record_of(bob.verifier)


def test_a_record_that_tells_another_match_than_its_proof_is_refused(record):
    other_move = replace(record.inputs[1], move=("x",))
    for part, change in {
        "header": replace(record.header, players=("bob", "ada")),
        "inputs": (record.inputs[0], other_move, *record.inputs[2:]),
        "outcome": Outcome((1, 1), (7, 7)),
    }.items():
        with pytest.raises(BadRecord, match=f"does not have the {part}"):
            verify(replace(record, **{part: change}), installed().games)


def test_no_item_of_a_proof_can_be_changed_left_out_or_repeated(record):
    rng, proof = random.Random(1), record.proof
    for number in (0, 1, 2, 5, 6, len(proof) - 1):
        spoilt = bytearray(proof[number])
        spoilt[rng.randrange(len(spoilt))] ^= 1
        for middle in ((bytes(spoilt),), (), (proof[number],) * 2):
            with pytest.raises(BadRecord):
                verify(
                    replace(record, proof=(*proof[:number], *middle, *proof[number + 1 :])), installed().games
                )


def test_the_record_of_a_withheld_audit_says_who_was_awaited(net, tmp_path, capsys):
    net.open("mau-mau")
    _, bob = net.fill()
    net.kill("ada")
    net.error("bob")
    (file := tmp_path / "record.json").write_text(record_of(bob.verifier).to_json())
    replay(file)
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "The match was abandoned: no answer came from ada.",
        "Result: none, the match is not over",
    ]
