"""What the page of a local search shows and says at each step."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

SEARCHES = ["hill-climbing --sideways 3", "min-conflicts", "annealing"]

# Squares are [row, column], from where they are drawn.
READ_STEPS = """(steps) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (id) => document.getElementById(id).textContent;
  const square = ({ x, y }) => [Math.floor(y) + 1, Math.floor(x) + 1];
  const at = (shape) => square({ x: shape.getAttribute("x"), y: shape.getAttribute("y") });
  const ends = (path) => [0, path.getTotalLength()].map((length) => square(path.getPointAtLength(length)));
  const scrubber = document.getElementById("scrubber");
  return (steps ?? [...Array(Number(scrubber.max) + 1).keys()]).map((step) => {
    scrubber.value = step;
    scrubber.dispatchEvent(new Event("input"));
    return {
      status: text("status"),
      pairs: Number(text("pairs")),
      fewest: all("#fewest-pairs").map((count) => Number(count.textContent)),
      queens: all("#board .queen").map(at),
      attacks: all("#board .attack").map(ends),
      numbers: all("#board .left").map((number) => [...at(number), Number(number.textContent)]),
      bold: all("#board .fewer").map(at),
      best: all("#board .best").map(at),
      lit: all("#algorithm [aria-current=true]").map((line) => line.dataset.lit),
      notes: all("#algorithm li").map((line) => line.dataset.note),
    };
  });
}"""


def attacking_pairs(rows):
    queens = [[row, column] for column, row in enumerate(rows, 1)]
    return [[a, b] for a, b in combinations(queens, 2) if abs(a[0] - b[0]) in (0, b[1] - a[1])]


def moved(rows, row, column):
    return [*rows[: column - 1], row, *rows[column:]]


def steps_of(run_trace, args):
    """The start and each step of the JSON Lines, with the rows after it."""
    steps = []
    for step in map(json.loads, run_trace(f"{args} --format jsonl").splitlines()):
        if step["step"] == "start":
            steps.append(step)
        elif "to" in step:
            row = step["from" if step["step"] == "reject" else "to"]
            steps.append({**step, "rows": moved(steps[-1]["rows"], row, step["column"])})
    return steps


CLOSED_IN_MIXED = [[1, 1], [5, 1], [6, 6], *([row, 2] for row in range(1, 7))]


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(("board", "closed"), [("8", []), ("mixed", CLOSED_IN_MIXED)])
def test_every_step_agrees_with_the_json_lines_and_a_recount(open_trace, run_trace, board, closed, search):
    args = f"{board} --strategy {search} --seed 3 --limit 300"
    steps, fewest = steps_of(run_trace, args), 99
    for step, seen in zip(steps, open_trace(args).evaluate(READ_STEPS), strict=True):
        rows, pairs = step["rows"], step["attacking_pairs"]
        fewest = min(fewest, pairs)
        assert seen["queens"] == [[row, column] for column, row in enumerate(rows, 1)]
        assert seen["attacks"] == attacking_pairs(rows)
        assert seen["pairs"] == len(seen["attacks"]) == pairs
        assert seen["fewest"] == ([fewest] if search == "annealing" else [])

        lines = range(1, len(rows) + 1)
        targets = [[row, column] for column in lines for row in lines if pairs > 0 and row != rows[column - 1]]
        numbers = [[*to, len(attacking_pairs(moved(rows, *to)))] for to in targets if to not in closed]
        assert seen["numbers"] == numbers
        assert seen["bold"] == [to for *to, left in numbers if left < pairs]
        best = [to for *to, left in numbers if left == min(number[2] for number in numbers)]
        assert seen["best"] == (best if "hill" in search else [])

        if step["step"] in ("move", "reject"):
            assert f"in column {step['column']} from row {step['from']} to row {step['to']}" in seen["status"]
            assert seen["status"].lower().startswith(step["step"])
        if "temperature" in step:
            assert {f"T = {step['temperature']:.2f}", f"d = {step['change']}"} <= set(seen["notes"])
            assert (f"was {100 * step['chance']:.1f} %" in seen["status"]) == (0.001 <= step["chance"] < 1)


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ("8 --strategy hill-climbing --start 8,3,7,4,2,5,1,6", "every move would leave more attacking pairs"),
        ("3 --strategy hill-climbing --start 1,3,2", "the best moves are sideways, and none is allowed"),
        ("3 --strategy hill-climbing --sideways 7", "its limit of 7 in a row"),
        ("2 --strategy min-conflicts", "can only go round among 4 boards"),
        ("3 --strategy annealing", "it has cooled so far"),
        ("3 --strategy min-conflicts --queen a1 --queen b2 --queen c1", "the puzzle lets no attacked queen move"),
    ],
)
def test_it_says_when_it_is_stuck_and_why(open_trace, args, reason):
    *before, last = open_trace(f"{args} --seed 1").evaluate(READ_STEPS)
    assert "Stuck: " in last["status"] and reason in last["status"] and last["lit"] == ["stuck"]
    assert not any("Stuck" in seen["status"] or "stuck" in seen["lit"] for seen in before)


@pytest.mark.parametrize("search", SEARCHES)
def test_every_line_of_the_algorithm_lights(open_trace, search):
    lit = set()
    for size in [3, 4]:
        page = open_trace(f"{size} --strategy {search} --seed 2")
        lit.update(line for seen in page.evaluate(READ_STEPS) for line in seen["lit"])
    assert lit == set(page.eval_on_selector_all("[data-lit]", "all => all.map((line) => line.dataset.lit)"))


def test_the_plot_follows_the_pairs(open_trace, run_trace):
    def plotted():
        points = page.get_attribute("#so-far", "points").split()
        return [(int(x), max(pairs) - int(y)) for x, y in (point.split(",") for point in points)]

    args = "8 --strategy min-conflicts --seed 3"
    page, pairs = open_trace(args), [step["attacking_pairs"] for step in steps_of(run_trace, args)]
    page.fill("#scrubber", "9")
    assert plotted() == list(enumerate(pairs[:10]))
    # So far the pairs have only fallen, so the dot is at the lower right end of the curve.
    rectangle = "shape => shape.getBoundingClientRect().toJSON()"
    curve, dot = (page.locator(part).evaluate(rectangle) for part in ["#so-far", "#now"])
    assert dot["left"] < curve["right"] < dot["right"] and dot["top"] < curve["bottom"] < dot["bottom"]

    # A long run has fewer points, all true, and keeps its peaks.
    args = "16 --strategy annealing --seed 3"
    page, steps = open_trace(args), steps_of(run_trace, args)
    pairs = [step["attacking_pairs"] for step in steps]
    [last] = page.evaluate(READ_STEPS, [len(steps) - 1])
    assert f"That is a solution: {steps[-1]['rows']}." in last["status"]
    assert len(plotted()) < 1000 < len(pairs) and all(pairs[step] == count for step, count in plotted())
    assert {count for _, count in plotted()} >= {0, max(pairs)}


def test_a_screen_reader_gets_the_pairs_and_the_best_moves(open_trace):
    page = open_trace(f"4 --strategy hill-climbing --start 1,3,0,0 --base 0 --seed {2**64 - 1}")
    name = "Attacking pairs: columns 2 and 3. The best moves, which leave 0: to row 2, column 3."
    expect(page.get_by_role("img", name=name)).to_be_visible()
    expect(page.get_by_role("img", name="A plot of the attacking pairs, from 1 at the start to 0")).to_be_visible()
    expect(page.locator("#seed")).to_have_text(str(2**64 - 1))


@pytest.mark.parametrize("search", SEARCHES)
def test_it_plays_to_the_end_and_a_reload_stays_there(open_trace, search):
    page = open_trace(f"6 --strategy {search} --seed 1 --limit 200")
    page.fill("#speed", "12")
    page.click("#play")
    last = page.get_attribute("#scrubber", "max")
    page.wait_for_url(f"**#step={last}&speed=4096")
    before = page.inner_text("main")
    page.reload()
    assert page.inner_text("main") == before and f"{last} of {last}" in before
