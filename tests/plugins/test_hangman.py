import pytest

from spieltisch import IllegalMove, Match
from spieltisch.referee.inputs import Input


def game(word="Banana", **options):
    match = Match.new("hangman", options=options)
    match.play(0, word)
    match.join()
    return match


@pytest.mark.parametrize("word", ["short", "größer", "abc123", "two words"])
def test_a_word_has_six_letters_from_a_to_z(word):
    with pytest.raises(IllegalMove):
        game(word)


def test_the_setter_cannot_guess_and_nobody_sees_the_word():
    match = game()
    assert (match.on_turn, match.history(1), match.view(None)["word"]) == ([1], ["set ?"], None)
    with pytest.raises(IllegalMove, match="your word"):
        match.play(0, "b")


def test_a_letter_shows_wherever_it_stands_and_misses_have_no_limit():
    match = game()
    for letter in "Acdefghijklmopqrstuvwxyz":
        match.play(1, letter)
    assert (match.view(1)["shown"], match.outcome) == ("_a_a_a", None)


@pytest.mark.parametrize("moves", [["bonobo", "BANANA"], ["b", "a", "n"]])
def test_naming_or_completing_the_word_wins(moves):
    match = game()
    for move in moves:
        match.play(1, move)
    assert match.outcome.ranks == (2, 1)


def test_vowels_open_once_all_consonants_show():
    match = game(consonants_first=True)
    for letter in "bn":
        with pytest.raises(IllegalMove, match="Vowels must wait"):
            match.play(1, "a")
        match.play(1, letter)
    match.play(1, "a")


@pytest.mark.parametrize("name", ["hangman", "galgen"])
def test_a_drawn_word_is_guessed_by_its_starter_too(name):
    match = Match.new(name, seed=1)
    match.play(0, "random")
    assert (len(match.view(0)["shown"]) >= 6, match.on_turn) == (True, [0])


def test_five_idle_minutes_end_it():
    match = game()
    match.wait(299)
    match.play(1, "x")
    match.wait(299)
    assert match.outcome is None
    match.wait(1)
    assert match.outcome.reason.args["word"] == "BANANA"


def test_a_match_that_is_broken_off_ranks_all_who_have_joined():
    match = game()
    match.join()
    match.leave(1)
    match.submit(Input("abort"))
    assert (match.outcome.ranks, match.outcome.scores) == ((1, 3, 1), (0, 0, 0))
