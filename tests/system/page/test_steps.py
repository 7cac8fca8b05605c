"""What the page shows and says at each step."""

import json

import pytest
from playwright.sync_api import expect

STRATEGIES = ["backtracking", "forward", "fewest"]
LOCAL = [f"{strategy} --seed 5" for strategy in ["hill-climbing", "min-conflicts", "annealing"]]

# Squares are [row, column], from where they are drawn.
READ_EVERY_STEP = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const squares = (selector) => all(selector).map((at) => [at.y.baseVal.value + 1, at.x.baseVal.value + 1]);
  const ends = (line) => ["y1", "x1", "y2", "x2"].map((name) => line[name].baseVal.value + 0.5);
  const scrubber = document.getElementById("scrubber");
  return Array.from({ length: Number(scrubber.max) + 1 }, (_, step) => {
    scrubber.value = step;
    scrubber.dispatchEvent(new Event("input"));
    return {
      status: document.getElementById("status").textContent,
      queens: squares("#board .queen"),
      fixed: squares("#board .fixed"),
      frames: squares("#board rect.refusal, #board rect.cursor"),
      crosses: squares("#board use.refusal"),
      lines: all("#board line.refusal").map(ends),
      open: all("#board .open").map((count) => Number(count.textContent)),
      lit: all("#algorithm [aria-current=true]").map((line) => line.textContent.trim()),
      waiting: all("[data-lit=call]")[0].dataset.note,
      column: all("[data-lit=start]")[0].dataset.note,
      path: all("#tree line.current").length,
    };
  });
}"""


def at(square):
    return [square["row"], square["column"]]


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(("board", "fixed"), [("5", []), ("mixed", [[4, 2]]), ("6 --block a1", [])])
def test_every_step_agrees_with_the_json_lines(open_trace, run_trace, board, fixed, strategy):
    args = f"{board} --strategy {strategy}"
    steps = [json.loads(line) for line in run_trace(f"{args} --format jsonl").splitlines()[:-1]]
    start, *shown = open_trace(args).evaluate(READ_EVERY_STEP)
    assert start["queens"] == fixed
    queens = []
    for step, seen in zip(steps, shown, strict=True):
        match step["step"]:
            case "place":
                queens.append(at(step))
            case "back_up":
                queens.pop()
            case "solution":
                assert f": {step['rows']}." in seen["status"]
            case "refuse" if step["attacker"]:
                assert seen["lines"] == [at(step["attacker"]) + at(step)]
            case "closed":
                assert seen["lines"] == [[*queens[-1], row, step["column"]] for row in step["lost"]]
                assert seen["status"].startswith(f"Column {step['column']} is closed: the new queen attacks")
            case "choose":
                assert seen["open"] == [count for count in step["open"] if count is not None]
                assert seen["status"].startswith(f"Choose column {step['column']}: ")
        assert seen["frames"] == ([[step.get("row", 1), step["column"]]] if "column" in step else [])
        assert seen["fixed"] == fixed
        assert seen["queens"] == fixed + [queen for queen in queens if queen not in fixed]
        assert seen["path"] == len(queens)


def test_the_end_gives_the_total_or_says_that_there_is_none(open_trace):
    for args, ending in [
        ("3", "The search is over: there is no solution."),
        ("1", "The search is over: it found 1 solution."),
        ("4 --first", "Solution 1 of at least 1: [2, 4, 1, 3]. The search stops at its first solution."),
        ("4 --limit 9", "The trace is cut off here, with no solution so far."),
        ("8", "The search is over: it found 92 solutions."),
    ]:
        page = open_trace(args)
        page.click("#end")
        assert page.inner_text("#status").endswith(ending)
    expect(page.locator("#placements")).to_have_text("2,056")
    page.click("#previous-solution")
    expect(page.locator("#status")).to_have_text("Solution 92 of 92: [8, 4, 1, 3, 6, 2, 7, 5].")
    open_trace("8 --limit 3000 --base 0").click("#next-solution")
    expect(page.locator("#status")).to_have_text("Solution 1 of at least 3: [0, 4, 7, 5, 2, 6, 1, 3].")


def test_a_refusal_names_and_draws_its_constraint(open_trace):
    shown = {seen["status"]: seen for seen in open_trace("mixed").evaluate(READ_EVERY_STEP)}
    assert shown["Refuse row 1, column 1: it is blocked."]["crosses"] == [[1, 1]]
    attacked = "Refuse row 3, column 1: the fixed queen on row 4, column 2 attacks it."
    assert shown[attacked]["lines"] == [[4, 2, 3, 1]]
    assert shown["Refuse row 5, column 2: this column has its fixed queen on row 4."]["lines"] == [[4, 2, 5, 2]]
    banned = "Refuse row 5, column 1: it is on the banned diagonal from row 5, column 1 to row 6, column 2."
    assert shown[banned]["lines"] == [[4.5, 0.5, 6.5, 2.5]]
    assert "Back up past the fixed queen on row 4, column 2. She stays." in shown
    assert not any("rules it out" in status for status in shown)
    assert "Solution 1 of 1: [2, 4, 6, 1, 3, 5]." in shown


def test_a_column_that_the_puzzle_closes_has_its_reasons(open_trace):
    _, closed = open_trace("4 --queen a1 --queen b2 --strategy forward").evaluate(READ_EVERY_STEP)
    assert (
        "its fixed queen cannot stand on row 1, as the fixed queen on row 2, column 2 attacks it." in closed["status"]
    )
    assert closed["lines"] == [[2, 2, 1, 1]]
    _, closed = open_trace("3 --queen a1 --block b3 --strategy fewest").evaluate(READ_EVERY_STEP)
    assert "row 3 is blocked; rows 1 and 2 are attacked by the fixed queen on row 1, column 1." in closed["status"]
    assert (closed["lines"], closed["crosses"]) == ([[1, 1, 1, 2], [1, 1, 2, 2]], [[3, 2]])


def test_a_screen_reader_gets_the_puzzle_and_the_key(open_trace):
    page = open_trace("6 --queen b4 --block a1")
    expect(page.get_by_role("status")).to_contain_text("The puzzle has 1 fixed queen and 1 blocked square.")
    name = "A board of 6 by 6. Fixed queens: row 4, column 2. Blocked squares: row 1, column 1."
    expect(page.get_by_role("img", name=name)).to_be_visible()
    key = page.get_by_role("list", name="Key to the board").aria_snapshot()
    assert "fixed queen" in key and "blocked" in key and "banned" not in key
    page = open_trace("2 --strategy fewest")
    expect(page.get_by_role("img", name="Open squares: 2 in column 1; 2 in column 2.")).to_be_visible()


@pytest.mark.parametrize("strategy", [*STRATEGIES, *LOCAL])
def test_every_colour_is_in_a_key(open_trace, strategy):
    page = open_trace(f"mixed --strategy {strategy}")
    missing = page.evaluate("""() => {
      const look = (shape) => ["fill", "stroke", "opacity"].map((name) => getComputedStyle(shape)[name]).join();
      const looks = (selector) => [...document.querySelectorAll(selector)].map(look);
      const plain = looks("#board .light, #board .dark");
      const [used, scrubber] = [new Set(), document.getElementById("scrubber")];
      for (let step = 0; step <= scrubber.max; step++) {
        scrubber.value = step;
        scrubber.dispatchEvent(new Event("input"));
        for (const found of looks("#board :is(rect, use, line, path), .chart :is(.node, .curve)")) used.add(found);
      }
      return [...used].filter((found) => !plain.includes(found) && !looks(".key svg *").includes(found));
    }""")
    assert missing == []


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_line_of_the_algorithm_lights(open_trace, strategy):
    lit = set()
    for board in ["6 --queen a2", "3 --queen a2"]:
        page = open_trace(f"{board} --strategy {strategy}")
        lit.update(line for seen in page.evaluate(READ_EVERY_STEP) for line in seen["lit"])
    assert lit == {line.strip() for line in page.locator("#algorithm li").all_text_contents()}


def test_the_recursion_can_be_seen(open_trace):
    shown = open_trace("4").evaluate(READ_EVERY_STEP)
    assert shown[8]["status"] == "Place a queen on row 3, column 2, and call search(3)."
    assert (shown[8]["lit"][-1], shown[8]["waiting"]) == ("search(column + 1)", "2 waiting")
    assert [seen["column"] for seen in shown[8:10]] == ["column = 2", "column = 3"]
    # The same queen closes a column, so looking ahead makes no call for her.
    shown = open_trace("4 --strategy forward").evaluate(READ_EVERY_STEP)
    assert shown[4]["status"] == "Place a queen on row 3, column 2."
    assert (len(shown[4]["lit"]), shown[4]["waiting"]) == (1, "1 waiting")


@pytest.mark.parametrize("size", [8, 16])
def test_in_fewest_each_node_holds_its_own_row_and_column(open_trace, run_trace, size):
    args = f"{size} --strategy fewest --limit 100"
    page = open_trace(args)
    page.keyboard.press("End")
    steps = [json.loads(line) for line in run_trace(f"{args} --format jsonl").splitlines()]
    placed = [f"{step['row']},{step['column']}" for step in steps if step["step"] == "place"]
    assert page.locator("#tree text").all_text_contents() == placed
    boxes = "all => all.map((part) => part.getBoundingClientRect().toJSON())"
    nodes, names = (page.eval_on_selector_all(f"#tree {part}", boxes) for part in ["rect", "text"])
    for node, name in zip(nodes, names, strict=True):
        assert node["left"] <= name["left"] and name["right"] <= node["right"]
        beside = [other for other in nodes if other["top"] == node["top"] and other["left"] > node["left"]]
        assert all(other["left"] > node["right"] for other in beside)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_tree_never_takes_a_fixed_queen_back(open_trace, strategy):
    page = open_trace(f"6 --queen a2 --strategy {strategy}")
    page.keyboard.press("End")
    fixed, *others = page.eval_on_selector_all("#tree rect", "all => all.map((node) => getComputedStyle(node).fill)")
    entry = page.locator("#tree-key li", has_text="a fixed queen").locator("rect")
    assert fixed == entry.evaluate("node => getComputedStyle(node).fill") and fixed not in others


@pytest.mark.parametrize("strategy", [*STRATEGIES, *LOCAL])
def test_no_key_has_a_number_that_could_pass_for_a_count(open_trace, strategy):
    keys = open_trace(f"mixed --strategy {strategy}").locator(".key").all_inner_texts()
    assert keys and not any(letter.isdigit() for key in keys for letter in key)
