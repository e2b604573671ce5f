"""Whole matches, played through the page."""

import pytest
from ortools.sat.python import cp_model
from playwright.sync_api import expect

from tests.clients.browser.driver import play

pytestmark = pytest.mark.browser


def table_of_three(visit, size, game):
    ada, bob, eve = visit(size), visit(size), visit(size)
    link = ada.open_table(game)
    bob.follow(link)
    eve.follow(link, "watch")
    ada.start()
    return ada, bob, eve


def test_two_play_four_in_a_row_and_again_while_a_third_watches(visit, size):
    ada, bob, eve = table_of_three(visit, size, "four-in-a-row")
    for player, column in zip([ada, bob] * 4, "abababa", strict=False):
        expect(player.node(column)).to_have_attribute("data-lit", "")
        player.click(column)
        player.settle()
    expect(ada.page.locator(".result h2")).to_have_text("You win!")
    for other in (bob, eve):
        expect(other.page.locator(".result h2")).to_have_text(f"{ada.nick} wins.")
    expect(eve.page.locator("[data-mark=good]")).to_have_count(4)
    assert ada.overflow() == []
    ada.press("again")
    expect(eve.page.locator(".result, [data-mark]")).to_have_count(0)


def test_two_play_mau_mau_to_the_end_while_a_third_watches(visit, size):
    ada, bob, eve = table_of_three(visit, size, "mau-mau")
    expect(bob.page.locator(".hand [data-token]")).to_have_count(7)
    expect(eve.page.locator(".plate [data-node]")).to_have_count(14)
    assert eve.page.locator(".hand, [data-lit]").count() == 0
    play([ada, bob])
    expect(eve.page.locator(".result h2")).to_contain_text("wins.")
    assert any("Mau-Mau!" in line for line in eve.log())


def solved(givens):
    model = cp_model.CpModel()
    cells = {(x, y): model.new_int_var(1, 9, "") for x in range(9) for y in range(9)}
    for unit in range(9):
        model.add_all_different(cells[unit, at] for at in range(9))
        model.add_all_different(cells[at, unit] for at in range(9))
        model.add_all_different(cells[unit % 3 * 3 + at % 3, unit // 3 * 3 + at // 3] for at in range(9))
    named = {f"{'abcdefghi'[x]}{y + 1}": cell for (x, y), cell in cells.items()}
    for name in named:
        if givens[name]:
            model.add(named[name] == int(givens[name]))
    solver = cp_model.CpSolver()
    assert solver.solve(model) == cp_model.OPTIMAL
    return {name: str(solver.value(cell)) for name, cell in named.items() if not givens[name]}


def test_one_solves_a_generated_sudoku(visit, size):
    ada = visit(size)
    ada.open_table("sudoku", bots=0)
    ada.page.wait_for_selector("[data-node=a1]")
    shown = ada.page.eval_on_selector_all(
        "[data-node]", "all => all.map(one => [one.dataset.node, one.textContent])"
    )
    # Nothing waits for an answer here, so quick moves have to queue.
    for cell, digit in solved(dict(shown)).items():
        ada.click(cell)
        ada.click(digit) if ada.touch else ada.page.keyboard.press(digit)
    expect(ada.page.locator(".result h2")).to_have_text("Well done!")


def test_going_to_another_table_asks_before_it_forfeits(visit):
    ada, bob = visit(), visit()
    own = ada.open_table("four-in-a-row", bots=1)
    ada.page.goto(bob.open_table("mau-mau"))
    ada.press("sit")
    ada.press("stay")
    ada.page.goto(own)
    expect(ada.page.locator("[data-phase=playing]")).to_be_visible()
    ada.page.goto(bob.page.url)
    ada.press("sit")
    ada.press("forfeit")
    expect(bob.page.locator(".seat-list .taken")).to_have_count(2)
    bob.press("add-bot")
    expect(ada.page.locator(".seat-list .taken")).to_have_count(3)
    bob.press("remove-bot")
    expect(ada.page.locator(".seat-list .taken")).to_have_count(2)


def test_everyone_sees_the_draughts_piece_that_is_picked_up(visit):
    ada, bob, eve = table_of_three(visit, "desktop", "draughts")
    for count in (1, 0):
        ada.click("c3")
        for other in (bob, eve):
            expect(other.page.locator("[data-token=c3][data-chosen]")).to_have_count(count)
