import json
import pickle
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import nqueens
from nqueens import Puzzle, show, trace


def command(args, given=""):
    line = [sys.executable, "-m", "nqueens", *args.split()]
    return subprocess.run(line, input=given, capture_output=True, text=True, check=True).stdout


def test_a_sheet_is_the_one_that_the_command_draws():
    listed = command("6")
    for boards in nqueens.solutions(6), nqueens.array(6), nqueens.array(6).tolist(), nqueens.solutions(6, by="row"):
        sheet = show(boards, columns=3, caption="<six>", chess=True)
        # By row the same solutions come in another order.
        assert sorted(sheet.svg.splitlines()) == sorted(
            command("show --columns 3 --caption <six> --chess -f svg", listed).splitlines()
        )
    assert show(nqueens.solutions(6)).text == command("show", listed)
    puzzles = nqueens.generate(8, limit=3, seed=1)
    assert show(puzzles)._repr_svg_() == command("show --each-line -f svg", "\n".join(map(Puzzle.to_text, puzzles)))


def test_one_board_needs_no_list():
    puzzle = Puzzle(4, queens=["a2"])
    for one in [2, 4, 1, 3], (2, 4, 1, 3), iter([2, 4, 1, 3]), nqueens.array(4)[0]:
        assert show(one) == show([[2, 4, 1, 3]])
    assert show(4) == show(Puzzle(4)) == show([Puzzle(4)])
    solution = nqueens.solve(puzzle, base=0, by="row")
    assert show(solution) == show(list(solution), puzzle=puzzle, base=0, by="row")
    assert show(solution).svg == solution._repr_svg_()


def test_a_long_iterator_is_cut_and_says_so():
    assert repr(show(nqueens.solutions(16), limit=2)).endswith("only the first 2 boards are shown; limit= changes that")
    assert "first" not in show(nqueens.solutions(4), limit=2).text


def test_a_caption_stays_text():
    caption = "</text><script>alert(1)</script> &amp; ]]>"
    assert ElementTree.fromstring(show(4, caption=caption).svg).findall("{*}text")[-1].text == caption


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: show([]), ValueError, "no boards"),
        (lambda: show("2413"), TypeError, "not str"),
        (lambda: show({1, 2}), TypeError, "not set"),
        (lambda: show([[1], None]), TypeError, "not NoneType"),
        (lambda: show([[2, 4, 1, 3], [1, 3, 0, 2]]), ValueError, "board 2: .* base=0"),
        (lambda: show(201), ValueError, "n = 200"),
        (lambda: show(Puzzle(4), puzzle=4), ValueError, "goes with solutions"),
        (lambda: show(4, columns=0), ValueError, "columns"),
        (lambda: show(4, limit=0), ValueError, "limit"),
        (lambda: show(4, by="junk"), ValueError, "column, row"),
        (lambda: trace(33), ValueError, "n = 32"),
        (lambda: trace(4, strategy="best"), ValueError, "backtracking, forward, fewest"),
        (lambda: trace(4, summary=True, limit=9), TypeError, "no limit"),
        (lambda: trace(4, strategy="annealing", runs=2), TypeError, "summary=True"),
        (lambda: trace(4, summary=True, runs=2), ValueError, "not for backtracking"),
        (lambda: trace(4, seed=2), ValueError, "not for backtracking"),
        (lambda: trace(4, strategy="annealing", summary=True, runs=0), ValueError, "at least 1"),
        (lambda: trace(4, strategy="annealing", seed=-1), ValueError, "negative"),
        (lambda: trace(4, strategy="annealing", sideways=1), ValueError, "for hill-climbing"),
        (lambda: trace(4, strategy="annealing", start="2413"), TypeError, "list of rows"),
        (lambda: trace(4, strategy="annealing", start=[0, 1, 2, 3]), ValueError, "rows count from 1"),
        (lambda: trace(4, progress=print), TypeError, "summary=True"),
    ],
)
def test_bad_arguments_are_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_trace_is_the_one_that_the_command_writes():
    made = trace(Puzzle(6, queens=["b4"]), strategy="fewest", limit=9, base=0)
    args = "trace 6 --queen b4 --strategy fewest --limit 9 --base 0"
    assert (made.html, f"{made}\n", made.is_whole) == (command(f"{args} -f html"), command(args), False)
    assert trace(8).is_whole and str(pickle.loads(pickle.dumps(made))) == str(made)


@pytest.mark.parametrize("strategy", ["hill-climbing", "min-conflicts", "annealing"])
def test_a_local_search_is_the_one_that_the_command_runs(strategy):
    puzzle, args = Puzzle(6, queens=["b4"]), f"trace 6 --queen b4 --strategy {strategy} --seed 7"
    made = trace(puzzle, strategy=strategy, seed=7, start=iter([0, 3, 0, 0, 0, 0]), base=0)
    started = f"{args} --start 0,3,0,0,0,0 --base 0"
    assert (made.html, f"{made}\n") == (command(f"{started} -f html"), command(started))
    runs = trace(puzzle, strategy=strategy, seed=7, summary=True, runs=50, limit=20)
    assert {"n": 6, "strategy": strategy, **vars(runs)} == json.loads(
        command(f"{args} --summary --runs 50 --limit 20 --json")
    )


def test_without_a_seed_the_page_and_the_text_show_the_same_run():
    made = trace(8, strategy="min-conflicts")
    assert str(pickle.loads(pickle.dumps(made))) == str(made) != str(trace(8, strategy="min-conflicts"))
    assert trace(8, strategy="min-conflicts", seed=int(str(made).split()[-1])) == made


def test_the_first_solution_and_sideways_moves():
    assert trace(16, first=True, summary=True).placements == 10_052
    assert str(trace(4, first=True)) + "\n" == command("trace 4 --first")
    assert trace(8, strategy="hill-climbing", sideways=100, seed=1, summary=True, runs=100).solved > 80
    with pytest.raises(ZeroDivisionError):
        trace(1000, strategy="hill-climbing", summary=True, runs=1000, progress=lambda done: 1 / 0)


def test_a_notebook_gets_the_whole_page_in_one_frame():
    made, tags, parser = trace(4), [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append((name, dict(attributes)))
    parser.feed(made._repr_html_())
    [(name, attributes)] = tags
    assert (name, attributes["sandbox"], attributes["srcdoc"]) == ("iframe", "allow-scripts", made.html)


def test_a_summary_has_the_known_placements_and_can_be_stopped():
    summary = trace(8, strategy="fewest", summary=True)
    assert summary == nqueens.Summary([8, 42, 138, 276, 344, 270, 190, 92], 1360, 92)
    with pytest.raises(ZeroDivisionError):
        trace(32, summary=True, progress=lambda done: 1 / 0)
