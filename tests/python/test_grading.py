"""Checking text and drawn boards, and grading many answers."""

import numpy as np
import pytest

import nqueens

BOARDS = [["." * row + "Q" + "." * (5 - row) for row in rows] for rows in nqueens.solutions(6, base=0)]


def test_text_is_read_as_a_file_is():
    assert nqueens.check("Solution 1: 2 4 1 3\nSolution 2: 3 1 4 2", complete=True).solutions == 2
    assert nqueens.check("1 3 0 2", base=0)
    assert "pass base=0" in nqueens.check("1 3 0 2").cause
    assert nqueens.check("no solution", 3) and not nqueens.check("no solution", 4) and not nqueens.check("")
    with pytest.raises(ValueError, match="line 2: cell 1"):
        nqueens.check("2 4 1 3\nl 1 4 2")
    with pytest.raises(ValueError, match="a word for none"):
        nqueens.check("one three two", 3)


def test_leetcode_boards_are_read():
    for boards in BOARDS, iter(BOARDS), np.array(BOARDS), [[list(row) for row in board] for board in BOARDS]:
        verdict = nqueens.check(boards, complete=True)
        assert verdict and verdict.solutions == 4
    assert nqueens.check(BOARDS[0]).solutions == 1 and nqueens.check([["Q"]], 1, complete=True)
    assert nqueens.check(["Q...", ".Q..", "..Q.", "...Q"]).attacking_pairs == 6
    assert "not copied" in nqueens.check([["...."] * 4] * 2, 4).cause


def test_the_cause_comes_first():
    assert nqueens.check(nqueens.array(8)[:46], complete=True).fault.startswith("only the mirror half")
    assert "sorted as text" in nqueens.check(sorted(nqueens.solutions(10), key=str), complete=True).cause
    assert nqueens.check([5, 6, 7, 4, 5, 6, 7, 6]).attacking_pairs == 17


def test_a_bad_answer_spoils_only_itself():
    answers = {
        "valid": [[2, 4, 1, 3], np.array([3, 1, 4, 2]), "It is (2, 4, 1, 3).", nqueens.solve(4, base=0, by="row")],
        "invalid": [[1, 2, 3, 4], None, [], [2, 4, -1, 3], BOARDS[0]],
        "error": ["", "no idea", "\ud800", [2, None, 1, 3], [2.5, 4, 1, 3], object(), {(1, 2): 3}],
    }
    grades = nqueens.check_each((answer for some in answers.values() for answer in some), 4)
    assert [grade.verdict for grade in grades] == [verdict for verdict, some in answers.items() for _ in some]
    assert all(bool(grade) == (grade.verdict == "valid") for grade in grades)


def test_answers_pair_up_with_their_boards():
    puzzles = nqueens.generate(8, random=4, limit=30, seed=1)
    answers = [outcome.solution for outcome in nqueens.solve_each(puzzles)]
    assert None in answers and all(nqueens.check_each(answers, puzzles))
    assert not all(nqueens.check_each(answers, reversed(puzzles)))
    with pytest.raises(ValueError, match="30 answers and 29 boards"):
        nqueens.check_each(answers, puzzles[1:])
    with pytest.raises(TypeError, match="list of answers"):
        nqueens.check_each("2 4 1 3")
