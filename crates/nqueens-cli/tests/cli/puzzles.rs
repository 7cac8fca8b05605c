use std::path::{Path, PathBuf};

use crate::support::{piped, run, run_in};

#[test]
fn known_cases() {
    for (input, board, total, first) in [
        ("", "8 --queen 1,1", 4, "1 5 8 6 3 7 2 4"),
        ("", "8 --queen 2,5", 8, "1 7 5 8 2 4 6 3"),
        ("", "8 --queen 8,8", 4, "4 7 5 2 6 1 3 8"),
        ("", "8 --queen b4 --queen D5", 2, "6 4 1 5 8 2 7 3"),
        ("", "8 --block 1,4 --block 6,5 --block 4,8", 50, "1 6 8 3 7 4 2 5"),
        ("", "8 --block 0,3 --block 5,4 --block 3,7 --base 0", 50, "0 5 7 2 6 3 1 4"),
        ("2 0 0 0 4 0 0 0", "-", 1, "2 6 1 7 4 8 3 5"),
        ("8/8/8/8/1Q6/8/8/8", "- --queen d5", 2, "6 4 1 5 8 2 7 3"),
    ] {
        assert_eq!(piped(input, &format!("count {board}")).answer(), format!("{total}\n"), "{board}");
        let all = piped(input, &format!("list {board} --format plain")).answer();
        assert_eq!((all.lines().count(), all.lines().next()), (total, Some(first)));
        assert!(all.contains(&piped(input, &format!("solve {board} --format plain")).answer()));
    }
}

#[test]
fn solve_has_three_answers() {
    assert_eq!(run("solve 4").answer(), "[2, 4, 1, 3]\n");
    assert_eq!(run("solve 4 --format json").answer(), "[[2, 4, 1, 3]]\n");
    assert_eq!(run("solve 4 --format grid").answer(), "..Q.\nQ...\n...Q\n.Q..\n");
    assert_eq!(run("solve 4 --by row").answer(), "[3, 1, 4, 2]\n");
    assert_eq!(run("solve 4 --by row -f boards").answer(), "[[\"..Q.\", \"Q...\", \"...Q\", \".Q..\"]]\n");
    assert_eq!(run("solve 3 --format boards").out, "[]\n");
    let no = run("solve 8 --queen 0,0 --queen 2,2 --base 0 --format json");
    assert_eq!((no.status, &*no.out), (1, "[]\n"));
    assert_eq!(no.err, "no solution: the queens on row 0, column 0 and row 2, column 2 share a diagonal\n");
    assert_eq!(run("count 8 --queen a1 --queen c3").answer(), "0\n");
    let unknown = run("solve 100000 --seed 1 --timeout 0");
    assert!(unknown.status == 3 && unknown.out.is_empty() && unknown.err.starts_with("unknown"));
}

#[test]
fn bad_boards_get_one_message() {
    for (args, cause) in [
        ("count 8 --queen i1", "--queen i1: that square is off the 8×8 board"),
        ("count 8 --block 8,0 --base 0", "count from 0"),
        ("count 8 --queen 4", "b4 or ROW,COLUMN"),
        ("count 8 --diagonals 2", "--diagonals"),
        ("count 33", "n = 32"),
        ("count 130 --queen a1", "128 columns"),
        ("solve 1000000001", "1000000000"),
        ("solve 100000001 --seed 1", "100000000"),
        ("solve 1000001 --queen a1", "1000000"),
        ("solve 256 --format bytes", "255"),
        // It has no solution, so only a check before the search can refuse it.
        ("solve 5000 --queen 1,1 --queen 2,2 --format grid", "4096"),
        ("solve 8 --timeout -1", "seconds"),
        ("cnf 1001", "1000"),
    ] {
        run(args).refused(cause);
    }
    piped("....\n...\n", "solve -").refused("standard input: line 2:");
}

#[test]
#[ignore = "needs NQUEENS_CSPLIB, a folder of CSPLib's instances with their verdicts in answers.tsv"]
fn csplib_verdicts() {
    let folder = PathBuf::from(std::env::var_os("NQUEENS_CSPLIB").expect("NQUEENS_CSPLIB is not set"));
    let answers = std::fs::read_to_string(folder.join("answers.tsv")).unwrap();
    let instances: Vec<_> = answers.lines().skip(1).collect();
    assert!(!instances.is_empty(), "answers.tsv lists no instance");
    for instance in instances {
        let [file, _size, diagonals, solvable] = instance.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{instance}")
        };
        let board = if diagonals == "-" { file.into() } else { format!("{file} --diagonals {diagonals}") };
        let solved = run_in(&folder, &format!("solve {board}"), "");
        assert_eq!(solved.status, if solvable == "yes" { 0 } else { 1 }, "{board}");
        if solvable == "yes" {
            let verdict = run_in(&folder, &format!("check -q --puzzle {board}"), solved.out).answer();
            assert!(verdict.starts_with("valid"), "{board}");
        }
    }
}

#[test]
#[ignore = "needs cadical"]
fn cadical_agrees_with_our_verdicts() {
    let mut verdicts = [0; 2];
    for (size, step) in (4..=12).flat_map(|size| [3, 5, 7].map(|step| (size, step))) {
        let blocked = (0..size * size).filter(|square| (square * square + square / size) % step < step / 3);
        let options: String =
            blocked.map(|square| format!(" --block {},{}", square / size + 1, square % size + 1)).collect();
        let board = format!("{size} --queen 2,{}{options}", step % size + 1);
        let formula = run_in(Path::new("."), &format!("cnf {board}"), "").answer();
        let theirs = assert_cmd::Command::new("cadical").write_stdin(formula).output().unwrap().status.code();
        let ours = run(&format!("solve {board}")).status;
        assert_eq!(theirs, Some([10, 20][ours as usize]), "{board}");
        verdicts[ours as usize] += 1;
    }
    assert!(verdicts.iter().all(|&seen| seen >= 3), "{verdicts:?}");
}

#[test]
fn a_solution_completes_to_itself_under_any_reading() {
    for size in [1, 4, 8] {
        for reading in ["--base 0", "--base 0 --by row", "--base 1"] {
            let solution = run(&format!("solve {size} {reading}")).answer();
            for command in ["solve -", "list -", "solve - --each-line"] {
                assert_eq!(piped(&solution, &format!("{command} {reading}")).answer(), solution);
            }
        }
    }
}

#[test]
fn a_partial_solution_follows_the_base() {
    for partial in ["1 . . .", "_ _ 0 _", "[-1, 3, -1, -1]", "4\n-1 -1 0 -1", "4\n_ _ _ 2", "4\n. 3 . ."] {
        assert_eq!(piped(partial, "list - --base 0").answer(), "[1, 3, 0, 2]\n", "{partial}");
    }
    assert_eq!(piped("-1 -1 -1 -1", "count - --base 0").answer(), "2\n");
    assert_eq!(piped("1 -1 -1 -1", "show --base 0").answer(), run("show 4 --queen a2 --base 0").answer());
    piped("2 0 0 0", "solve - --base 0").refused("if rows count from 1, leave out --base 0");
    piped("2 4 1 3", "solve - --base 0").refused("not a number from 0 to 3, or -1");
    piped("2 -1 -1 -1", "solve -").refused("not a number from 1 to 4, or 0");
}
