import json
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "Chromium is not on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def open_trace(browser, program, tmp_path):
    """Opens the page of a trace, and fails the test on any error or request."""
    page = browser.new_page()
    file = tmp_path / "trace.html"
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))

    def open_trace(*args):
        subprocess.run([program, "trace", *args, "--output", file], check=True)
        page.goto(file.as_uri())
        return page

    yield open_trace
    page.close()
    assert problems == []


def queens(page):
    """The rows of the queens, from where they are drawn."""
    return page.eval_on_selector_all("#board .queen", "all => all.map(q => q.transform.baseVal[0].matrix.f + 1)")


def test_stepping(open_trace):
    page = open_trace("8")
    for _ in range(4):
        page.click("#forward")
    expect(page.locator("#status")).to_have_text("Refuse row 1, column 2: the queen on row 1, column 1 attacks it.")
    expect(page.locator("#code [aria-current=true]")).to_contain_text("attacks")
    expect(page.locator("#board .attacked")).to_have_count(14)
    assert queens(page) == [1]
    for _ in range(3):
        page.click("#back")
    assert queens(page) == []


def test_every_solution_matches_the_list(open_trace, program):
    page = open_trace("8")
    for solution in json.loads(subprocess.check_output([program, "8", "--format", "json"])):
        page.keyboard.press("n")
        assert queens(page) == solution
    assert page.locator("#tree text.current, #tree text.solved").all_text_contents()[-1] == str(solution[-1])
    page.click("#next-solution")
    expect(page.locator("#placements")).to_have_text("2,056")
    expect(page.locator("#solutions")).to_have_text("92")
    page.keyboard.press("p")
    assert queens(page) == solution


def test_playing_pausing_and_scrubbing(open_trace):
    page = open_trace("5")
    page.keyboard.press("Space")
    expect(page.locator("#placements")).not_to_have_text("0")
    page.keyboard.press("Space")
    paused_at = page.input_value("#scrubber")
    page.wait_for_timeout(600)
    assert page.input_value("#scrubber") == paused_at
    page.fill("#speed", "12")
    page.click("#play")
    expect(page.locator("#status")).to_contain_text("The search is over.")
    page.fill("#scrubber", "2")
    assert queens(page) == [1]


@pytest.mark.parametrize("args", [["0"], ["3"], ["6", "--queen", "b4", "--block", "1,1"], ["32", "--limit", "999"]])
def test_unusual_traces_fit_a_phone(open_trace, args):
    page = open_trace(*args)
    page.set_viewport_size({"width": 320, "height": 640})
    page.keyboard.press("End")
    assert page.is_visible("#cut") == ("--limit" in args)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_light_and_dark_differ(open_trace):
    page = open_trace("4")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
