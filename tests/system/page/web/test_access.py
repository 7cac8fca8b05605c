"""Whether everybody can use the page: on any screen, in both colour schemes, and without a mouse."""

import pytest
from helpers import ROOT
from playwright.sync_api import expect


def playing(app):
    app.open("queens=4,2&blocked=1,1&size=8x8")
    app.square(5, 3).click()
    app.press("Hint")
    app.page.wait_for_selector("#follow-hint")


def exploring(app):
    app.open("tab=explore&queens=4,2&blocked=1,1&size=10x10").locator("#solutions button").nth(1).click()
    app.page.wait_for_selector("#heat-key:not(.waiting)")


def watching(app):
    app.open("tab=watch&size=6x6").frame_locator("iframe").locator("#next-solution").click()


def checking(app):
    app.open("tab=check&size=8x8").fill("#output", "1 6 8 3 7 4 5 2")
    app.page.wait_for_selector("#fault")


def refusing(app):
    app.open("size=101x101")


VIEWS = [playing, exploring, watching, checking, refusing]

VIOLATIONS = (
    """async () => (await axe.run()).violations.flatMap(({ id, nodes }) => nodes.map((node) => [id, node.html]))"""
)


@pytest.mark.parametrize("view", VIEWS)
def test_axe_finds_no_violation(app, view, browser):
    view(app)
    # Any origin, since the player's frame has none.
    axe = (
        ROOT / "web/node_modules/axe-core/axe.min.js"
    ).read_text() + ";axe.configure({ allowedOrigins: ['<unsafe_all_origins>'] })"
    for frame in app.page.frames:
        frame.evaluate(axe)
    for scheme in ["dark", "light"] if browser.browser_type.name == "chromium" else [None]:
        if scheme:
            app.page.emulate_media(color_scheme=scheme)
        for width, height in [(360, 640), (1366, 768)]:
            app.page.set_viewport_size({"width": width, "height": height})
            assert app.page.evaluate(VIOLATIONS) == []


@pytest.mark.parametrize("view", VIEWS)
def test_it_fits_from_a_phone_to_a_projector(app, view):
    view(app)
    page = app.page
    for width, height in [(360, 640), (740, 360), (768, 1024), (1366, 650), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for board in app.view.locator("[role=grid]:visible").all():
            box = board.bounding_box()
            assert abs(box["width"] - box["height"]) < 1 and 240 <= box["height"] <= height
    assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= 1080 / 50


def test_the_arrow_keys_go_through_the_tabs(app):
    page = app.open()
    page.keyboard.press("Tab")
    for key, name in [("ArrowRight", "Explore"), ("End", "Check"), ("ArrowRight", "Play"), ("ArrowLeft", "Check")]:
        page.keyboard.press(key)
        expect(page.get_by_role("tab", selected=True)).to_be_focused()
        expect(page.get_by_role("tabpanel", name=name)).to_be_visible()


def test_the_file_is_small(built_page):
    assert built_page.stat().st_size <= 2_000_000
