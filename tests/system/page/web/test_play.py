"""The Play tab."""

import json
import re

import pytest
from playwright.sync_api import expect


def queens_of(rows):
    return {(row, column) for column, row in enumerate(rows, 1)}


def ask(app, button, answer):
    app.press(button)
    status = app.page.locator("#play-status")
    expect(status).to_contain_text(re.compile(answer))
    return status.inner_text()


def test_the_mouse_places_marks_and_takes_back(app):
    page = app.open("size=4x4")
    app.square(2, 1).click()
    app.square(1, 1).click(button="right")
    app.square(4, 4).click(modifiers=["Shift"])
    assert (app.squares_with("queen"), app.squares_with("marked")) == ({(2, 1)}, {(1, 1), (4, 4)})
    assert app.squares_with("attacked") == {(1, 1), (3, 1), (4, 1), (2, 2), (2, 3), (2, 4), (1, 2), (3, 2), (4, 3)}
    page.get_by_label("Shade attacked squares").uncheck()
    assert app.squares_with("attacked") == set()
    app.square(2, 1).click()
    assert app.squares_with("queen") == set()
    app.press("Undo")
    app.press("Restart")
    assert app.squares_with("queen") | app.squares_with("marked") == set()
    app.press("Undo")
    assert (app.squares_with("queen"), app.squares_with("marked")) == ({(2, 1)}, {(1, 1), (4, 4)})


def test_a_finger_places_and_marks(finger, app):
    page = app.open("size=6x6")
    app.square(2, 1).tap()
    page.get_by_role("radio", name="Mark").tap()
    app.square(6, 6).tap()
    assert (app.squares_with("queen"), app.squares_with("marked")) == ({(2, 1)}, {(6, 6)})


def test_the_keys_alone_solve_a_board(app):
    page = app.open("size=4x4")
    for _ in range(10):
        if not page.evaluate("document.activeElement.role === 'gridcell'"):
            page.keyboard.press("Tab")
    for key in "x Enter Control+z ArrowDown Enter ArrowRight PageDown Space ArrowRight PageUp Enter End".split():
        page.keyboard.press(key)
    for key in "ArrowRight ArrowDown ArrowDown Enter".split():
        page.keyboard.press(key)
    expect(page.locator("#play-status")).to_have_text("A queen on row 3, column 4. Solved! [2, 4, 1, 3]")
    assert app.squares_with("marked") == {(1, 1)}


def test_each_clash_is_a_line_between_its_queens(app):
    page = app.open("queens=1,1&size=8x8")
    for square in [(4, 4), (4, 7), (2, 3)]:
        app.square(*square).click()
    ends = "all => all.map((line) => ['y1', 'x1', 'y2', 'x2'].map((end) => line[end].baseVal.value + 0.5))"
    assert app.view.locator(".clash").evaluate_all(ends) == [[1, 1, 4, 4], [4, 4, 4, 7]]
    expect(page.locator("#play-status")).to_contain_text("row 1, column 1 and row 4, column 4 attack each other")


def test_the_puzzle_and_the_number_of_queens_stay_as_they_are(app):
    page = app.open("queens=1,1&blocked=2,2&size=2x2")
    for square, answer in [((1, 1), "part of the puzzle"), ((2, 2), "blocked"), ((1, 2), "A queen"), ((2, 1), "Take")]:
        app.square(*square).click()
        expect(page.locator("#play-status")).to_contain_text(answer)
    assert (app.squares_with("fixed queen"), app.squares_with("queen")) == ({(1, 1)}, {(1, 2)})


@pytest.mark.parametrize(("level", "clues"), [("easy", "queens"), ("medium", "blocks"), ("hard", "queens")])
def test_a_new_puzzle_is_the_commands_and_the_hints_solve_it(app, level, clues):
    page = app.open("size=8x8")
    page.get_by_label("Level").select_option(level)
    page.get_by_label("Clues").select_option(clues)
    ask(app, "New puzzle", f"A new {level} puzzle")
    (app.folder / "puzzle").write_text(app.run_shown("generate"))
    grid = app.run("show puzzle --quiet")
    assert app.run("count puzzle") == "1", grid
    clue_squares = app.squares_with("fixed queen") | app.squares_with("blocked")
    # The puzzle's text counts queens from 0, and blocks from 1.
    written = json.loads((app.folder / "puzzle").read_text().split("=")[-1])
    assert clue_squares == {(row + (clues == "queens"), column + (clues == "queens")) for row, column in written}
    hints = ""
    while "Solved" not in page.inner_text("#play-status"):
        hints += ask(app, "Hint", "one square left|mark that square|No simple rule")
        app.press("Do it")
    assert ("mark that" in hints or "No simple" in hints, "No simple" in hints) == (level != "easy", level == "hard")
    assert app.squares_with("queen") | app.squares_with("fixed queen") == queens_of(json.loads(app.run("solve puzzle")))


def test_a_level_that_a_board_lacks_is_refused(app):
    page = app.open("size=4x4")
    page.get_by_label("Level").select_option("hard")
    ask(app, "Hint", "No simple rule")
    expect(page.locator("#follow-hint")).to_be_focused()
    ask(app, "New puzzle", "Found no hard puzzle with queens on the 4×4 board")
    expect(page.locator("#follow-hint")).to_be_hidden()


def test_a_hint_names_the_queen_that_must_go(app):
    app.open("size=4x4")
    app.square(2, 1).click()
    app.square(4, 4).click()
    ask(app, "Finish", "There is no solution from here")
    ask(app, "How many ways?", "^0 solutions")
    ask(app, "Hint", "The queen on row 4, column 4 must go")
    app.press("Do it")
    ask(app, "Hint", "Column 2 has one square left")


def test_it_counts_and_finishes_from_here(app):
    app.open("blocked=1,1&size=12x12")
    app.square(4, 2).click()
    answer = ask(app, "How many ways?", "solutions from here")
    assert answer == f"{int(app.run_shown('count')):,} solutions from here."
    expected = app.run_shown("solve")
    ask(app, "Finish", "Solved")
    assert app.squares_with("queen") == queens_of(json.loads(expected))
    app.press("Undo")
    assert app.squares_with("queen") == {(4, 2)}


def test_a_phone_scrolls_back_to_a_new_puzzle(app):
    app.open().set_viewport_size({"width": 360, "height": 640})
    app.view.locator("pre").scroll_into_view_if_needed()
    ask(app, "New puzzle", "A new easy puzzle")
    assert app.view.locator("[role=grid]").bounding_box()["y"] >= 0
