"""The address of the page, and the browser's history."""

import pytest
from playwright.sync_api import expect


def test_a_link_has_the_board_and_the_tab_but_not_the_game(app):
    page = app.open("tab=explore&size=10x10")
    app.square(4, 2).click()
    app.square(1, 10).click(button="right")
    app.go_to("Play")
    app.square(7, 7).click()
    link = page.evaluate("location.hash")
    assert link == "#tab=play&queens=4,2&blocked=1,10&size=10x10"
    app.open(link[1:])
    assert [app.squares_with(word) for word in ["fixed queen", "blocked", "queen"]] == [{(4, 2)}, {(1, 10)}, set()]


def test_a_link_survives_having_its_plus_signs_escaped(app):
    app.open("queens=4,2%2B5,4&size=8x8")
    assert app.squares_with("fixed queen") == {(4, 2), (5, 4)}


def test_a_reload_and_the_back_button_keep_the_game(app):
    page = app.open("queens=b4&size=8x8")
    app.square(5, 4).click()
    app.square(8, 8).click(button="right")
    before = app.labels()
    page.reload()
    expect(app.square(5, 4)).to_be_visible()
    assert app.labels() == before
    app.press("Larger board")
    assert len(app.labels()) == 81
    page.evaluate("history.back()")
    expect(app.view.locator("[role=gridcell]")).to_have_count(64)
    assert app.labels() == before
    app.press("Undo")
    assert (app.squares_with("queen"), app.squares_with("marked")) == ({(5, 4)}, set())


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("tab=play&queens=4,2+5,4", "cut short"),
        ("queens=4,2+9,9&size=8x8", "“9,9”, and that square is off the 8×8 board"),
        ("queens=4;2&size=8x8", "looks like b4"),
        ("queens=a1+a2+b1&size=2x2", "more queens"),
        ("size=101x101", "up to n = 100"),
        ("size=100x10", "cut short"),
        ("size=0x0", "from 1 up"),
        ("size=8x8&size=9x9", "twice"),
        ("seed=-1&size=8x8", "A seed"),
        ("tab=<img src=x>&size=8x8", "“<img src=x>” is no tab"),
        pytest.param(f"blocked={'1,1+' * 30_000}1,1&size=8x8", "more than 100,000 characters", id="huge"),
    ],
)
def test_a_damaged_link_gets_its_cause(app, fields, cause):
    page = app.open(fields)
    expect(page.get_by_role("alert")).to_contain_text(cause)
    assert page.locator("img").count() == 0
    app.square(1, 1).click()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_size_past_the_limit_leaves_the_game_alone(app):
    page = app.open()
    app.square(1, 1).click()
    app.type_size("1000")
    expect(page.get_by_role("alert")).to_contain_text("up to n = 100")
    assert app.squares_with("queen") == {(1, 1)}
