"""The Explore tab."""

import json
import random
import re

import pytest
from playwright.sync_api import expect


def wait_for_heat(app):
    app.page.wait_for_selector("#heat-key:not(.waiting)")


def listed(app):
    return app.page.locator("#solutions span").all_inner_texts()


def go_to_number(app, text, answer):
    app.page.get_by_label("Number of a solution").fill(text)
    app.press("Go")
    expect(app.page.locator("#solutions-status")).to_contain_text(answer)


def test_the_count_and_the_heat_map_follow_the_edits(app):
    page = app.open("tab=explore&size=9x9")
    expect(page.locator("#count")).to_have_text("352 solutions")
    app.square(4, 2).click()
    app.square(1, 1).click(button="right")
    page.get_by_label("Block it").check()
    app.square(9, 9).click()
    wait_for_heat(app)
    board = "9 --queen 4,2 --block 1,1 --block 9,9"
    assert (
        page.inner_text("#count") == f"{app.run(f'count {board}')} solutions" == f"{app.run_shown('count')} solutions"
    )
    heat = [re.search(r"in (\d+) of", label)[1] for label in app.labels()]
    assert heat == app.run(f"count {board} --by-square").split() == app.run_shown("--by-square").split()
    app.square(9, 9).click()
    assert app.squares_with("blocked") == {(1, 1)}


def test_edits_can_be_undone_and_leave_the_game_alone(app):
    page = app.open("blocked=1,1&size=4x4")
    app.press("Finish")
    expect(page.locator("#play-status")).to_contain_text("Solved")
    solved = app.labels()
    app.go_to("Explore")
    app.square(1, 1).click()
    app.square(2, 1).click(button="right")
    app.square(4, 4).click()
    app.go_to("Play")
    assert app.squares_with("queen") == {(4, 2), (1, 3), (3, 4)}
    app.press("How many ways?")
    expect(page.locator("#play-status")).to_have_text("0 solutions from here.")
    app.go_to("Explore")
    page.reload()
    app.press("Undo")
    app.press("Undo")
    page.keyboard.press("Control+z")
    app.go_to("Play")
    assert app.labels() == solved


def test_a_board_without_solutions_says_why(app):
    page = app.open("tab=explore&queens=1,1+40,40&size=50x50")
    expect(page.locator("#count")).to_have_text("0 solutions")
    expect(page.locator("#count-note")).to_contain_text("share a diagonal")


def test_it_pages_through_the_solutions_in_order(app):
    page = app.open("tab=explore&queens=4,2&size=8x8")
    expected = app.run("list 8 --queen 4,2").splitlines()
    entries = page.locator("#solutions span")
    expect(entries).to_have_text(expected[:5])
    app.press("Later solutions")
    expect(entries).to_have_text(expected[5:])
    assert len(expected) == 8 and app.run_shown("list").splitlines() == expected[5:]
    expect(page.get_by_label("Later solutions")).to_be_disabled()
    app.press("Earlier solutions")
    expect(entries).to_have_text(expected[:5])
    entries.nth(2).click()
    shown = sorted(app.squares_with("queen of the solution") | {(4, 2)}, key=lambda square: square[1])
    assert [row for row, _ in shown] == json.loads(expected[2])


def test_it_jumps_to_any_solution(app):
    app.open("tab=explore&size=16x16")
    go_to_number(app, "10,000,000", f"Solution 10,000,000: {app.run('list 16 --skip 9999999 --limit 1')}")
    assert listed(app) == app.run_shown("list").splitlines()
    go_to_number(app, "14772513", "fewer than 14,772,513 solutions")
    go_to_number(app, "9" * 39, "at most 38 digits")
    go_to_number(app, "1,5", "1 is the first")


@pytest.mark.parametrize("board", ["size=10x10", "queens=4,2&size=13x13"])
def test_a_random_solution_is_the_commands(app, board):
    status = app.open(f"tab=explore&{board}").locator("#solutions-status")
    app.press("Random")
    expect(status).to_contain_text("At random")
    assert status.inner_text() == f"At random: {app.run_shown('sample')}"


@pytest.mark.parametrize("form", ["plain", "csv", "json", "jsonl"])
def test_the_download_is_the_commands_list(app, form):
    page = app.open("tab=explore&blocked=1,1&size=11x11")
    page.get_by_label("Format of the list").select_option(form)
    # Playwright gets no downloads from Firefox, so this reads the file that is handed to the browser.
    page.evaluate("""() => {
        const addressOf = URL.createObjectURL;
        URL.createObjectURL = (file) => addressOf(window.saved = file);
    }""")
    app.press("Download all")
    expect(page.locator("#solutions-status")).to_contain_text("downloads")
    app.run_shown("list")
    [written] = app.folder.glob("nqueens-11.*")
    assert page.evaluate("saved.text()") == written.read_text() == app.run(f"list 11 --block 1,1 -f {form}") + "\n"


def test_the_browser_saves_the_download(app, browser):
    if browser.browser_type.name == "firefox":
        pytest.skip("Playwright gets no downloads from Firefox")
    with app.open("tab=explore&size=8x8").expect_download() as download:
        app.press("Download all")
    assert download.value.suggested_filename == "nqueens-8.txt"
    assert download.value.path().read_text().strip() == app.run("list 8 --format plain")


def test_a_large_board_is_estimated(app):
    page = app.open("tab=explore&size=40x40")
    expect(app.view.locator("pre")).to_contain_text("--error 0.5 --seed 0\n")
    shown = page.inner_text("#count").replace("×10", "e").translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789"))
    estimates = shown, app.run_shown("count")
    (ours, our_error), (theirs, their_error) = (
        map(float, re.search(r"(\S+)\s±\s(\S+)\s%", text).groups()) for text in estimates
    )
    assert abs(ours / theirs - 1) < 4 * (our_error + their_error) / 100
    assert all("in about" in label for label in app.labels())
    app.press("Random")
    expect(page.locator("#solutions-status")).to_contain_text("nearly uniformly")
    (app.folder / "drawn").write_text(page.inner_text("#solutions-status").split(":")[1])
    assert app.run("check drawn") == "valid: 1 solution for n = 40"
    app.press("Download all")
    expect(page.locator("#solutions-status")).to_contain_text("the command below has no limit")


def test_an_estimate_can_be_made_exact(app):
    page = app.open("tab=explore&size=17x17")
    app.press("Count exactly")
    app.go_to("Play")
    app.go_to("Explore")
    expect(page.locator("#count")).to_have_text(f"{int(app.run('count 17')):,} solutions")


def test_a_board_that_cannot_be_estimated_says_so_and_can_be_stopped(app):
    draws = random.Random(1)
    blocked = "+".join(f"{row},{column}" for row in range(1, 61) for column in range(1, 61) if draws.random() < 0.8)
    page = app.open(f"tab=explore&blocked={blocked}&size=60x60")
    expect(page.locator("#count-progress")).to_contain_text("Too rare to estimate")
    app.press("Stop")
    expect(page.locator("#count")).to_have_text("Not counted")
    app.press("Try again")
    expect(page.locator("#count-progress progress")).to_be_visible()


def test_a_long_count_shows_progress_and_ends_at_the_next_edit(app):
    page = app.open("tab=explore&size=21x21")
    bar = page.locator("#count-progress progress")
    app.press("Count exactly")
    expect(page.locator("#count-progress")).to_contain_text("Counting")
    expect(bar).to_have_attribute("value", re.compile(r"\d"))
    app.press("Stop")
    expect(page.locator("#count-note")).to_have_text("An estimate, with its standard error. Stopped.")
    expect(page.locator("#count-exactly")).to_be_focused()
    app.press("Count exactly")
    expect(bar).to_be_visible()
    app.type_size("8")
    expect(page.locator("#count")).to_have_text("92 solutions")
    expect(bar).to_be_hidden()
