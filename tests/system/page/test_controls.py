"""The buttons, the sliders and the keys."""

import html
import re

import pytest
from playwright.sync_api import expect

BLANK = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'


def step(page):
    return int(page.inner_text("#steps").split()[0].replace(",", ""))


def is_playing(page):
    return page.inner_text("#play").strip() == "Pause"


def swipe(page, slider, x, right, down, on_touch=lambda: None, first_right=0):
    """A finger comes down on the slider, `x` pixels from its left end, and goes so far to the right and down."""
    box, screen = page.locator(slider).bounding_box(), page.context.new_cdp_session(page)

    def touch(kind, right, down):
        point = {"x": box["x"] + x + right, "y": box["y"] + 20 + down}
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})

    touch("touchStart", 0, 0)
    on_touch()
    touch("touchMove", first_right, 0)
    for moment in range(1, 11):
        touch("touchMove", first_right + right * moment / 10, down * moment / 10)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_buttons_and_the_keys_reach_everything(open_trace, run_trace):
    page = open_trace("4")
    # A step has the number of its line in the text.
    lines = run_trace("4").splitlines()[:-1]
    first, second = (number for number, line in enumerate(lines, 1) if "solution" in line)
    moves = [
        ("Step", "ArrowRight", 1),
        ("Next solution", "n", first),
        ("Back", "ArrowLeft", first - 1),
        ("End", "End", len(lines)),
        ("Previous solution", "p", second),
        ("Start", "Home", 0),
    ]
    for _, key, expected in moves:
        page.keyboard.press(key)
        assert step(page) == expected, key
    for name, _, expected in moves:
        button = page.get_by_role("button", name=name, exact=True)
        assert button.inner_text().strip() == name
        button.click()
        assert step(page) == expected, name


def test_a_finger_presses_drags_and_scrolls(open_trace, finger):
    page = open_trace("8")
    page.set_viewport_size({"width": 390, "height": 720})
    page.tap("#end")
    page.tap("#previous-solution")
    expect(page.locator("#status")).to_contain_text("Solution 92 of 92")
    page.tap("#start")
    swipe(page, "#scrubber", 20, 100, 0)
    dragged_to = step(page)
    assert dragged_to > 5000
    page.tap("#scrubber", position={"x": 300, "y": 20})
    assert step(page) > dragged_to + 5000
    tapped_to = step(page)
    swipe(page, "#scrubber", 100, 0, -150)
    assert page.evaluate("scrollY") > 0 and step(page) == tapped_to
    page.locator("#speed").scroll_into_view_if_needed()
    swipe(page, "#speed", 100, -95, 0)
    assert page.inner_text("#speed-text") == "1 step/s"


@pytest.mark.parametrize("slider", ["#speed", "#scrubber"])
def test_a_scroll_that_starts_on_a_slider_leaves_the_play_alone(open_trace, finger, slider):
    page = open_trace("8")
    page.set_viewport_size({"width": 390, "height": 720})
    page.tap("#play")
    page.evaluate("scrollTo(0, 100)")
    # A thumb moves in an arc, which begins sideways.
    swipe(page, slider, 170, 5, -150, on_touch=lambda: page.wait_for_timeout(300), first_right=9)
    assert page.evaluate("scrollY") > 100 and is_playing(page)
    # At four steps a second, a jump shows even on a machine that takes half a minute to get here.
    assert step(page) < 120 and page.inner_text("#speed-text") == "4 steps/s"
    assert page.input_value("#speed") == "2"


def test_playing_pausing_and_scrubbing(open_trace):
    page = open_trace("5")
    page.keyboard.press("Space")
    expect(page.locator("#placements")).not_to_have_text("0")
    page.keyboard.press("Space")
    paused_at = step(page)
    page.wait_for_timeout(600)
    assert step(page) == paused_at
    page.fill("#speed", "12")
    page.click("#play")
    expect(page.locator("#status")).to_contain_text("The search is over", timeout=30_000)
    assert not is_playing(page)
    page.fill("#scrubber", "2")
    expect(page.locator("#board .queen")).to_have_count(1)


def test_the_play_rests_on_each_solution(open_trace, browser):
    if browser.browser_type.name == "firefox":
        pytest.skip("Playwright cannot stop the clock in Firefox")
    page = open_trace("6")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.fill("#speed", "12")
    page.click("#play")
    shown = []
    for _ in range(30):
        page.clock.run_for(100)
        shown.append(page.inner_text("#status"))
    for number in range(1, 5):
        assert sum(status.startswith(f"Solution {number} of 4") for status in shown) >= 3
    assert "The search is over" in shown[-1]


@pytest.mark.parametrize("control", ["#forward", "#next-solution", "#scrubber", "#speed"])
def test_the_keys_work_after_a_click(open_trace, control):
    page = open_trace("8")
    page.keyboard.press("Tab")
    page.click(control)
    page.dispatch_event(control, "keydown", {"key": "Tab", "altKey": True})
    clicked_at, speed = step(page), page.input_value("#speed")
    for key, change in [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)]:
        page.keyboard.press(key)
        assert step(page) == clicked_at + change
    assert page.input_value("#speed") == speed
    for should_play in [True, False]:
        page.keyboard.press("Space")
        assert is_playing(page) == should_play


def test_a_control_that_was_tabbed_to_keeps_its_keys(open_trace):
    page = open_trace("8")
    page.click("#play")
    page.keyboard.press("Home")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert (step(page), is_playing(page)) == (1, False)
    for _ in range(4):
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert (step(page), page.inner_text("#speed-text")) == (1, "8 steps/s")


def test_a_held_space_plays_once(open_trace):
    page = open_trace("8")
    page.click("#forward")
    for _ in range(4):
        page.keyboard.down("Space")
        assert is_playing(page)
    page.keyboard.up("Space")
    assert is_playing(page)


def test_a_reload_and_a_link_lead_to_the_same_step(open_trace):
    page = open_trace("8")
    plain = page.url
    page.keyboard.press("n")
    page.keyboard.press("+")
    before = page.inner_text("main")
    assert page.url == f"{plain}#step={step(page)}&speed=8"
    page.reload()
    assert page.inner_text("main") == before
    for ending, expected in [("step=77", "77"), ("step=x&speed=-1", "0"), ("speed=0&step=99999999999", "33,588")]:
        page.goto(f"{plain}#{ending}")
        expect(page.locator("#steps")).to_have_text(f"{expected} of 33,588")
        assert page.inner_text("#speed-text") == "4 steps/s"


def test_the_address_follows_the_play(open_trace):
    page = open_trace("8")
    page.fill("#speed", "6")
    page.click("#play")
    expect(page).to_have_url(re.compile(r"#step=\d{3,}&speed=64$"), timeout=20_000)
    assert is_playing(page)


def test_it_plays_in_the_frame_of_a_notebook(open_trace, run_trace, tmp_path):
    page, inner = open_trace("1"), html.escape(run_trace("4 --format html"))
    (tmp_path / "notebook.html").write_text(f'{BLANK}<iframe sandbox="allow-scripts" srcdoc="{inner}"></iframe>')
    page.goto((tmp_path / "notebook.html").as_uri())
    frame = page.frame_locator("iframe")
    frame.locator("#forward").click()
    expect(frame.locator("#status")).to_have_text("Try row 1, column 1.")


def test_coming_back_finds_the_page_as_it_was(open_trace, tmp_path):
    page = open_trace("8")
    page.fill("#speed", "7")
    page.fill("#scrubber", "2000")
    before = page.inner_text("main"), page.inner_html("#board")
    (tmp_path / "elsewhere.html").write_text(BLANK)
    page.goto((tmp_path / "elsewhere.html").as_uri())
    page.go_back()
    expect(page.locator("#steps")).to_contain_text("2,000 of")
    assert (page.input_value("#scrubber"), page.input_value("#speed")) == ("2000", "7")
    assert (page.inner_text("main"), page.inner_html("#board")) == before
