"""The buttons, the sliders and the keys."""

import pytest
from playwright.sync_api import expect


def step(page):
    return int(page.inner_text("#steps").split()[0].replace(",", ""))


def is_playing(page):
    return page.inner_text("#play").strip() == "Pause"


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
        page.get_by_role("button", name=name, exact=True).click()
        assert step(page) == expected, name


def test_a_finger_presses_drags_and_scrolls(open_trace, finger):
    page = open_trace("8")
    page.set_viewport_size({"width": 390, "height": 720})
    page.tap("#end")
    page.tap("#previous-solution")
    expect(page.locator("#status")).to_contain_text("Solution 92 of 92")
    page.tap("#start")
    slider, screen = page.locator("#scrubber").bounding_box(), page.context.new_cdp_session(page)

    def swipe(x, right, down):
        for moment, kind in enumerate(["touchStart", *["touchMove"] * 10]):
            point = {"x": x + right * moment / 10, "y": slider["y"] + 20 + down * moment / 10}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(20, 100, 0)
    dragged_to = step(page)
    assert dragged_to > 5000
    swipe(300, 0, -150)
    assert page.evaluate("scrollY") > 0 and step(page) == dragged_to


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
    expect(page.locator("#status")).to_contain_text("The search is over")
    assert not is_playing(page)
    page.fill("#scrubber", "2")
    expect(page.locator("#board .queen")).to_have_count(1)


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


def test_coming_back_finds_the_page_as_it_was(open_trace, tmp_path):
    page = open_trace("8")
    page.fill("#speed", "7")
    page.fill("#scrubber", "2000")
    before = page.inner_text("main"), page.inner_html("#board")
    (tmp_path / "elsewhere.html").write_text('<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">')
    page.goto((tmp_path / "elsewhere.html").as_uri())
    page.go_back()
    expect(page.locator("#steps")).to_contain_text("2,000 of")
    assert (page.input_value("#scrubber"), page.input_value("#speed")) == ("2000", "7")
    assert (page.inner_text("main"), page.inner_html("#board")) == before
