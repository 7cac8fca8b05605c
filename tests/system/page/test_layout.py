"""What fits on a screen."""

import pytest

BOXES = "all => all.map((part) => part.getBoundingClientRect().toJSON())"


def boxes(page, selector):
    found = page.eval_on_selector_all(selector, BOXES)
    assert found, selector
    return found


@pytest.mark.parametrize("args", ["8", "mixed --strategy fewest --limit 20"])
def test_the_first_screen_has_what_a_student_needs(open_trace, args):
    page = open_trace(args)
    page.keyboard.press("End")
    needed = "#puzzle, #board-key, #status, button, #scrubber, #algorithm li"
    for width, height, selector in [(390, 720, needed), (740, 340, needed), (1366, 650, f"{needed}, #pace, #tree")]:
        page.set_viewport_size({"width": width, "height": height})
        for box in boxes(page, selector):
            assert box["left"] >= 0 and box["right"] <= width and box["top"] >= 0 and box["bottom"] <= height
        assert boxes(page, "#puzzle")[0]["width"] >= 200
        assert all(min(box["width"], box["height"]) >= 44 for box in boxes(page, "button, input"))
        assert page.eval_on_selector_all("#algorithm li", "all => all.every((li) => li.scrollWidth <= li.clientWidth)")


@pytest.mark.parametrize("args", ["0", "3", "mixed --strategy forward", "32 --strategy fewest --limit 999"])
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
