import pytest

from spieltisch_clients.terminal.selection import Selection

HAND = {"is": "choose", "tokens": ["C7", "C7", "D8"], "least": 2, "most": 2}


def node(token, name=None, **more):
    return {"is": "shape", "id": name or token, "token": token, **more}


def selecting(offers, *nodes, **scene):
    selection = Selection()
    selection.show({"panels": [{"is": "board", "id": "board", "nodes": nodes}], **scene}, offers)
    return selection


def test_a_choice_narrows_what_is_lit_and_the_last_token_makes_the_move():
    a, b, c = map(node, "abc")
    selection = selecting(["a b", "c a"], a, b, c)
    assert [*map(selection.is_lit, (a, b, c))] == [True, False, True]
    assert selection.press(a) is None
    assert [*map(selection.is_lit, (a, b, c))] == [False, True, False]
    assert selection.press(b) == "a b"
    assert selection.path == ()


def test_a_complete_path_that_could_go_on_waits_for_confirmation():
    selection = selecting(["a b", "a b c"])
    assert (selection.press(node("a")), selection.confirm(), selection.press(node("b"))) == (None, None, None)
    assert selection.confirm() == "a b"


def test_a_second_click_takes_a_choice_back_and_another_start_replaces_it():
    selection = selecting(["a b", "c b"])
    selection.press(node("a"))
    selection.press(node("c"))
    assert selection.path == ("c",)
    selection.press(node("c"))
    assert selection.path == ()


def test_a_pattern_takes_each_token_as_often_as_it_is_listed():
    first, second, eight = node("C7", "one"), node("C7", "two"), node("D8")
    selection = selecting([{"parts": ["discard", HAND]}], first, second, eight)
    assert selection.spare_tokens == ["discard"]
    selection.press_spare("discard")
    selection.press(first)
    assert [*map(selection.is_lit, (first, second, eight))] == [False, True, True]
    assert selection.press(second) == "discard C7 C7"


def test_a_token_that_only_one_node_has_can_be_clicked_twice():
    selection = selecting(["a a"], node("a"))
    assert [selection.press(node("a")) for _ in range(2)] == [None, "a a"]


@pytest.mark.parametrize(("eager", "move"), [(True, "a b c"), (False, None)])
def test_an_eager_scene_makes_the_only_move_that_is_left(eager, move):
    assert selecting(["a b c", "d e"], eager=eager).press(node("a")) == move


def test_a_sticky_choice_outlasts_moves_and_follows_the_cursor():
    selection = selecting(["a1 5", "a1 6", "a2 5", "pencil"], sticky=True)
    selection.follow(node("a1"))
    assert [selection.press(node(token)) for token in ("5", "pencil", "6")] == ["a1 5", "pencil", "a1 6"]
    selection.follow(node("a2"))
    assert selection.press(node("5")) == "a2 5"
    selection.follow({"is": "tile", "id": "given"})
    assert selection.path == ()


def test_a_move_that_is_not_offered_is_sent_to_hear_why():
    assert selecting(["a"]).press(node("b")) == "b"
    assert selecting(["a"]).press(node("b", double="a")) is None
    assert selecting([]).press(node("b")) is None


def test_a_token_gets_a_button_unless_a_node_or_a_gesture_has_it():
    selection = selecting(["a", "flag a", "pass"], node("a", hold="flag a"))
    assert selection.spare_tokens == ["pass"]


def test_a_typed_word_follows_the_token_of_its_field():
    offers = [{"parts": ["say", {"is": "word", "least": 2}]}]
    selection = selecting(offers)
    selection.press_spare("say")
    assert selection.needs_field
    assert selection.enter({"id": "field"}, "hello") == "say hello"
    assert selection.enter({"id": "field", "token": "say"}, "again") == "say again"


def test_new_offers_keep_as_much_of_the_choice_as_they_allow():
    selection = selecting(["a b c"])
    selection.press(node("a"))
    selection.press(node("b"))
    selection.show({"panels": []}, ["a d"])
    assert selection.path == ("a",)


def test_of_two_nodes_with_one_key_the_lit_one_is_clicked():
    selection = selecting(["b"], node("a", key="Delete"), node("b", key="x Delete"))
    assert selection.keyed("delete")["id"] == "b"


def test_a_move_that_can_be_tried_is_clicked_as_its_note():
    selection = selecting(["a b", "try a b", "try a c"], *map(node, "abc"))
    assert selection.spare_tokens == []
    assert [selection.press(node(token)) for token in "abac"] == [None, "try a b", None, "try a c"]


def test_a_button_that_asks_waits_for_confirmation():
    selection = selecting(["draw"])
    assert (selection.press(node("draw", ask="Sure?")), selection.question) == (None, "Sure?")
    assert (selection.confirm(), selection.question) == ("draw", None)


def test_a_node_out_of_reach_begins_a_new_move():
    a, b, c = nodes = [node(token, x=x) for x, token in enumerate("abc")]
    selection = Selection()
    board = {"is": "board", "id": "board", "nodes": nodes, "reach": 1}
    selection.show({"panels": [board]}, ["a b", "a c", "c b"])
    assert [selection.press(one) for one in (a, c, b)] == [None, None, "c b"]
