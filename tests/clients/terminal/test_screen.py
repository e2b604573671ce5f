from spieltisch_clients.terminal.drawing.canvas import Style
from spieltisch_clients.terminal.screen import _attributes


def test_a_node_that_is_marked_and_lit_may_be_bold_twice():
    assert _attributes(Style(None, None, "bold underline bold"), True).bold
