"""Every test of the page runs in Chromium and in Firefox."""

import shutil
import subprocess

import pytest
from playwright.sync_api import sync_playwright


def installed(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is not on the PATH"
    return path


@pytest.fixture(scope="package", params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def browser(request):
    """It prefers dark pages, since Firefox takes that only at its start."""
    with sync_playwright() as playwright:
        if request.param == "chromium":
            yield playwright.chromium.launch(executable_path=installed("chromium"), args=["--disable-quic"])
        else:
            # This channel drives an ordinary Firefox, and not Playwright's own build.
            yield playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=installed("firefox-esr", "firefox"),
                firefox_user_prefs={
                    "layout.css.prefers-color-scheme.content-override": 0,
                    # Back then loads the page again, which is the harder case.
                    "browser.sessionhistory.max_total_viewers": 0,
                },
            )


@pytest.fixture
def finger(browser):
    """Gives the page a touch screen."""
    if browser.browser_type.name == "firefox":
        pytest.skip("Playwright cannot touch in Firefox")


@pytest.fixture
def run_trace(program, tmp_path):
    """Runs `trace` where the file `mixed` has a puzzle with every kind of constraint, and a solution."""
    (tmp_path / "mixed").write_text("n = 6; init = [[3,1]]; blocks = [[1,1]]; numdiags = 2; diags = [[9,0], [10,1]]")
    return lambda args: subprocess.check_output([program, "trace", *args.split()], cwd=tmp_path, text=True)


@pytest.fixture
def open_trace(browser, run_trace, tmp_path, request):
    """Opens the page of a trace, and fails the test on any error or request."""
    page = browser.new_page(color_scheme="dark", has_touch="finger" in request.fixturenames)
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("request", lambda asked: asked.url.startswith((tmp_path.as_uri(), "data:")) or problems.append(asked))

    def open_trace(args):
        # A name of its own, or the browser would take it for a reload and keep the step.
        file = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        run_trace(f"{args} --output {file.name}")
        page.goto(file.as_uri())
        return page

    yield open_trace
    page.close()
    assert problems == []
