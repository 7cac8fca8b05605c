"""The tests of the page in `web/`. They open the built file, and compare its answers with the command's."""

import re
import shlex
import subprocess

import pytest
from helpers import ROOT
from playwright.sync_api import expect

# The deadline only turns a hang into a failure.
expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def built_page():
    subprocess.run(["npm", "--prefix", "web", "run", "build"], cwd=ROOT, check=True)
    return ROOT / "web/dist/nqueens.html"


class App:
    def __init__(self, page, address, program, folder):
        self.page, self.address, self.program, self.folder = page, address, program, folder
        self.view = page.locator("[role=tabpanel]:not([hidden])")

    def open(self, fields=""):
        """Loads the page anew, as a link does."""
        self.page.goto("about:blank")
        self.page.goto(f"{self.address}#{fields}")
        self.page.wait_for_selector("#app")
        return self.page

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def go_to(self, tab):
        self.page.get_by_role("tab", name=tab).click()

    def type_size(self, text):
        self.page.get_by_label("Size", exact=True).select_text()
        self.page.keyboard.type(f"{text}\n")

    def square(self, row, column):
        return self.view.locator("[role=row]").nth(row - 1).locator("[role=gridcell]").nth(column - 1)

    def labels(self):
        return self.view.locator("[role=gridcell]").evaluate_all("all => all.map((cell) => cell.ariaLabel)")

    def squares_with(self, word):
        """The rows and columns of the squares of which a screen reader says this."""
        found = (label for label in self.labels() if word in label.split(", "))
        return {tuple(map(int, re.findall(r"\d+", label)[:2])) for label in found}

    def run(self, arguments):
        """What the command prints."""
        done = subprocess.run([self.program, *shlex.split(arguments)], cwd=self.folder, capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout.strip()

    def run_shown(self, part):
        """Runs the first command with these words among those that the view shows."""
        shown = next(line for line in self.view.locator("pre").inner_text().splitlines() if part in line)
        return self.run(shown.removeprefix("nqueens "))


@pytest.fixture
def app(browser, built_page, program, tmp_path, request):
    """It fails the test on any error or request."""
    page = browser.new_page(color_scheme="dark", has_touch="finger" in request.fixturenames)
    problems, own = [], (built_page.as_uri(), "data:", "blob:", "about:")
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("request", lambda asked: asked.url.startswith(own) or problems.append(asked))
    yield App(page, built_page.as_uri(), program, tmp_path)
    page.close()
    assert problems == []
