"""Times the web page in Chromium: how soon it can be used, and its count beside bitmask backtracking in JavaScript.

    npm --prefix web run build && python scripts/race_browser.py [N]

It needs Playwright, and Chromium on the PATH.
"""

import re
import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

PAGE = Path(__file__).parents[1] / "web/dist/nqueens.html"
RUNS = 5

# Returns the count and the seconds.
BACKTRACKING = """size => {
    const all = 2 ** size - 1;
    function count(rows, rising, falling) {
        if (rows === all) return 1;
        let total = 0;
        for (let open = all & ~(rows | rising | falling); open !== 0; open &= open - 1) {
            const row = open & -open;
            total += count(rows | row, (rising | row) >> 1, (falling | row) << 1);
        }
        return total;
    }
    const start = performance.now();
    return [count(0, 0, 0), (performance.now() - start) / 1000];
}"""

# Notes when the board has first been painted.
WATCH_START = """window.usableAt = new Promise((resolve) => {
    const look = () => document.querySelector("[role=gridcell]")
        ? setTimeout(() => resolve(performance.now() / 1000))
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
});"""


def time_page(browser: Browser, size: int, expected: int) -> tuple[float, list[float]]:
    """Opens the page afresh. Returns the seconds until it is usable, and those that it shows for each count."""
    page = browser.new_page()
    page.add_init_script(WATCH_START)
    page.goto(f"{PAGE.as_uri()}#tab=play&size={size}x{size}")
    usable = page.evaluate("usableAt")
    counts = []
    for _ in range(RUNS):
        page.click("#explore-tab")
        note = page.locator("#count-note", has_text="Counted in").inner_text()
        if page.inner_text("#count") != f"{expected:,} solutions":
            sys.exit("the page and the baseline disagree")
        counts.append(float(re.findall(r"\d+\.\d+", note)[0]))
        page.wait_for_selector("#heat-key:not(.waiting)")
        # The page would remember the count of the same board.
        page.click("#play-tab")
        page.click("#smaller")
        page.click("#larger")
    page.close()
    return usable, counts


def main() -> None:
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 16
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        blank = browser.new_page()
        baselines = [blank.evaluate(BACKTRACKING, size) for _ in range(3)]
        count, baseline = min(baselines)
        visits = [time_page(browser, size, count) for _ in range(RUNS)]
        print(f"Chromium {browser.version}, a page of {PAGE.stat().st_size / 1e6:.2f} MB, n = {size}")
    print(f"usable after            {statistics.median(usable for usable, _ in visits):7.3f} s")
    print(f"bitmask backtracking    {baseline:7.3f} s")
    for name, place in [("the page's first count", 0), ("its fifth count", -1)]:
        seconds = statistics.median(counts[place] for _, counts in visits)
        print(f"{name:24}{seconds:7.3f} s, {baseline / seconds:.0f} times as fast")


if __name__ == "__main__":
    main()
