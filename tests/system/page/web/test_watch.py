"""The Watch tab. The tests one folder up are those of its player."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    "strategy", ["backtracking", "forward", "fewest", "hill-climbing", "min-conflicts", "annealing"]
)
def test_it_plays_the_page_that_the_command_writes(app, strategy):
    page = app.open("tab=watch&queens=3,1&blocked=1,2&size=6x6")
    page.locator("#strategy").select_option(strategy)
    if page.is_visible("#another-run"):
        app.press("Another run")
    else:
        page.get_by_label("Stop at the first solution").check()
    app.run_shown(f"--strategy {strategy}")
    expect(page.locator("iframe")).to_have_attribute("srcdoc", (app.folder / "search.html").read_text())
    page.reload()
    expect(page.locator("iframe")).to_have_attribute("srcdoc", (app.folder / "search.html").read_text())


def test_the_player_works_and_keeps_its_step(app):
    player = app.open("tab=watch&size=8x8").frame_locator("iframe")
    player.locator("#next-solution").click()
    app.go_to("Play")
    app.go_to("Watch")
    expect(player.locator("#status")).to_contain_text(app.run("list 8 --limit 1"))


def test_a_board_that_is_too_large_is_refused(app):
    expect(app.open("tab=watch&size=33x33").locator("#watch-status")).to_contain_text("goes up to n = 32")
