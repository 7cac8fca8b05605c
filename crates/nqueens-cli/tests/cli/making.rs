//! `sample` and `generate`.

use crate::support::{piped, run};

#[test]
fn a_seed_repeats_the_output_at_any_thread_count() {
    for command in
        ["sample 14", "sample 10 --queen b4", "generate 10", "generate 20 --with diagonals --random 9"]
    {
        let output = |options: &str| run(&format!("{command} --limit 20 {options}")).answer();
        assert_eq!(output("--seed 1 --threads 1"), output("--seed 1 --threads 5"));
        assert_ne!(output(""), output(""));
        assert_eq!(output("").lines().count(), 20);
        assert_eq!(run(command).answer().lines().count(), 1);
    }
}

#[test]
fn samples_are_solutions_in_every_format() {
    for options in ["-f jsonl", "-f json", "-f plain", "-f csv", "-f grid", "-f boards"] {
        for reading in ["--queen b1", "--queen b1 --by row --base 0"] {
            let drawn = run(&format!("sample 9 --limit 3 {options} {reading}")).answer();
            assert_eq!(
                piped(drawn, &format!("check --quiet {reading}")).answer(),
                "valid: 3 solutions for n = 9\n"
            );
        }
    }
}

#[test]
fn a_board_without_solutions_has_no_sample() {
    let outcome = run("sample 3 --format json");
    assert!(
        outcome.status == 1 && outcome.out == "[]\n" && outcome.err.contains("no solution"),
        "{outcome:?}"
    );
    assert_eq!(run("sample 3 --limit 0").answer(), "");
    run("sample 33 --format json").refused("`sample` goes up to n = 32");
}

#[test]
fn generated_puzzles_are_read_back() {
    for options in [
        "",
        "--format fen",
        "--with blocks",
        "--with diagonals",
        "--level easy",
        "--level HARD --with blocks",
    ] {
        let puzzles = run(&format!("generate 9 --limit 3 {options}")).answer();
        assert_eq!(piped(puzzles, "count - --each-line").answer(), "1\n1\n1\n");
    }
    assert_eq!(piped(run("generate 9 --with blocks --format grid").answer(), "count -").answer(), "1\n");
}

#[test]
fn puzzles_that_cannot_be_made_are_refused() {
    run("generate 3").refused("no solution");
    run("generate 6 --with diagonals").refused("no puzzle with diagonals");
    run("generate 1000").refused("goes up to");
    run("generate 8 --random 9").refused("at most 8 queens");
    run("generate 8 --min-open 4").refused("leave out --min-open");
    run("generate 8 --with diagonals --format grid").refused("no banned diagonals");
    run("generate 4 --level hard").refused("found no hard puzzle");
    run("generate 8 --level easy --random 2").refused("cannot be used with");
    run("generate eight").refused("invalid");
}

#[test]
fn it_says_how_many_different_puzzles_it_made() {
    for (options, made) in [("", 8), ("--unique", 1)] {
        let outcome = run(&format!("generate 4 --limit 20 --quiet {options}"));
        let different = std::collections::BTreeSet::from_iter(outcome.out.lines());
        assert_eq!((outcome.status, outcome.out.lines().count(), different.len()), (0, made, made));
        assert!(outcome.err.starts_with(&format!("made only {made} of 20 puzzles")), "{outcome:?}");
    }
}
