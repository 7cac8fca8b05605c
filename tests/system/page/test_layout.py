"""What fits on a screen."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

LOCAL = [
    "8 --strategy hill-climbing --seed 1",
    "6 --strategy min-conflicts --seed 1",
    "3 --strategy annealing --seed 1",
]

BOXES = "all => all.map((part) => part.getBoundingClientRect().toJSON())"


def boxes(page, selector):
    found = page.eval_on_selector_all(selector, BOXES)
    assert found, selector
    return found


@pytest.mark.parametrize(
    "args", ["8", "mixed --strategy fewest --limit 20", *LOCAL, "mixed --strategy annealing --seed 1"]
)
def test_the_first_screen_has_what_a_student_needs(open_trace, args):
    page = open_trace(args)
    page.keyboard.press("End")
    needed = "#puzzle, #board-key, #status, button, #scrubber, #algorithm li"
    everything = f"{needed}, #pace, #counts, .chart, footer"
    screens = [(390, 720, f"{needed}, #more"), (740, 340, needed), (1366, 650, everything), (1920, 1080, everything)]
    for width, height, selector in screens:
        page.set_viewport_size({"width": width, "height": height})
        for box in boxes(page, selector):
            assert box["left"] >= 0 and box["right"] <= width and box["top"] >= 0 and box["bottom"] <= height
        assert boxes(page, "#puzzle")[0]["width"] >= 200
        assert all(min(box["width"], box["height"]) >= 44 for box in boxes(page, "button, input"))
        assert page.eval_on_selector_all("#algorithm li", "all => all.every((li) => li.scrollWidth <= li.clientWidth)")


def test_a_phone_has_a_link_to_what_is_below(open_trace):
    page = open_trace("8")
    page.set_viewport_size({"width": 390, "height": 720})
    page.keyboard.press("ArrowRight")
    expect(page.locator("#counts")).not_to_be_in_viewport()
    page.get_by_role("link", name="Speed, counts").click()
    expect(page.locator("#counts")).to_be_in_viewport(ratio=1)
    assert page.url.endswith("#step=1")


@pytest.mark.parametrize("args", ["8", "mixed --strategy fewest", *LOCAL])
@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (3840, 2160)])
def test_a_projector_is_filled_with_large_text(open_trace, args, width, height):
    page = open_trace(args)
    page.set_viewport_size({"width": width, "height": height})
    sizes = "all => all.map((part) => parseFloat(getComputedStyle(part).fontSize))"
    assert min(page.eval_on_selector_all("#status, #algorithm li, dd", sizes)) >= height / 48
    assert min(page.eval_on_selector_all("button, .key li, dt", sizes)) >= height / 60
    [main] = boxes(page, "main")
    assert main["width"] > 0.95 * width and main["height"] > 0.9 * height
    assert min(box["height"] for box in boxes(page, "#puzzle, .chart")) > height / 3


@pytest.mark.parametrize(("width", "height", "least"), [(390, 720, 11), (1366, 650, 11), (1920, 1080, 20)])
def test_a_deep_tree_can_be_read(open_trace, width, height, least):
    page = open_trace("16 --strategy fewest --limit 999")
    page.set_viewport_size({"width": width, "height": height})
    page.keyboard.press("End")
    pixels = "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    assert page.locator("#tree text").last.evaluate(pixels) >= least


# A browser's setting enlarges the root, or else sets a least size for all text.
ENLARGEMENTS = [":root { font-size: 200% !important }", "li, p, button, dt, dd, label { font-size: 26px !important }"]


@pytest.mark.parametrize("args", ["mixed", "mixed --strategy fewest", *LOCAL])
@pytest.mark.parametrize("enlargement", ENLARGEMENTS)
def test_enlarged_text_stays_on_a_phone(open_trace, args, enlargement):
    page = open_trace(args)
    page.set_viewport_size({"width": 360, "height": 720})
    page.fill("#scrubber", "2")
    [before] = boxes(page, "#algorithm ol")
    page.add_style_tag(content=enlargement)
    assert boxes(page, "#algorithm ol")[0]["height"] > 1.5 * before["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    fits = "all => all.every((part) => part.scrollWidth <= part.clientWidth)"
    assert page.eval_on_selector_all("#algorithm li, button, #counts div", fits)
    parts = boxes(page, "header, #puzzle, #board-key, #controls, #algorithm, #more, #pace, #counts")
    assert all(above["bottom"] <= below["top"] + 1 for above, below in pairwise(parts))


@pytest.mark.parametrize(
    "args",
    [
        "0",
        "3",
        "mixed --strategy forward",
        "32 --strategy fewest --limit 999",
        "0 --strategy annealing",
        "32 --strategy annealing --limit 999",
    ],
)
def test_unusual_traces_fit_a_small_phone(open_trace, args):
    page = open_trace(args)
    page.set_viewport_size({"width": 320, "height": 640})
    page.keyboard.press("End")
    assert page.is_visible("#cut") == ("--limit" in args)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_it_follows_the_colour_scheme(open_trace):
    page = open_trace("4")
    background = "getComputedStyle(document.body).backgroundColor"
    dark = page.evaluate(background)
    page.evaluate("document.documentElement.style.colorScheme = 'light'")
    assert (dark, page.evaluate(background)) == ("rgb(23, 24, 28)", "rgb(251, 250, 247)")
