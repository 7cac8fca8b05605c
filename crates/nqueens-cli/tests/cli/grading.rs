//! `check --each-line`.

use serde_json::{Value, json};

use crate::support::{Outcome, piped, run, run_in};

fn grade(answers: impl AsRef<[u8]>, puzzles: &str, options: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("puzzles"), puzzles).unwrap();
    run_in(folder.path(), &format!("check --each-line --puzzle puzzles {options}"), answers)
}

/// The first word of each line, and the status.
fn verdicts(outcome: Outcome) -> (String, i32) {
    (
        Vec::from_iter(outcome.out.lines().map(|line| line.split(':').next().unwrap())).join(" "),
        outcome.status,
    )
}

#[test]
fn each_answer_goes_with_the_puzzle_of_its_line() {
    let puzzles = "2 0 0 0\n1 0 0 0\n3 0 0 0\n";
    for (answers, expected, status) in [
        (&b"2 4 1 3\nnull\n[\".Q..\", \"...Q\", \"Q...\", \"..Q.\"]\n\n"[..], "valid valid valid", 0),
        (b"null\n2 4 1 3\n2 4 1 3", "invalid invalid invalid", 1),
        (b"[2, 4\nno solution\n3 1 4 2", "error valid valid", 2),
        (b"\x01\n\n3 1 4 2", "error error valid", 2),
        (b"# Draft\nAnswer:\nDraft 3 1 4 2, final: 3 1 2 4", "error error invalid", 2),
        (b"2 4 1 3\n{\"id\": 2, \"answer\": null, \"model\": \"m\"}\n3 1 4 2", "valid valid valid", 0),
        (b"2 4 1 3\n{\"answer\": \"I do not know\", \"score\": 0}\n3 1 4 2", "valid error valid", 2),
        (b"2 4 1 3\n\"unknown\"", "valid error error", 2),
        (b"2 4 1 3\n[]\n3 1 4 2\n3 1 4 2", "valid valid valid error", 2),
    ] {
        assert_eq!(
            verdicts(grade(answers, puzzles, "")),
            (expected.into(), status),
            "{}",
            answers.escape_ascii()
        );
    }
    assert_eq!(verdicts(grade("2 4 1 3\n2 4 1 3\n2 4 1 3", "4\n9 9\n4", "")).0, "valid error valid");
}

#[test]
fn comments_and_blank_lines_among_the_puzzles_shift_nothing() {
    let puzzles = "# Sheet 1\n2 0 0 0\n\n3 0 0 0";
    for answers in ["2 4 1 3\n3 1 4 2", "# Sheet 1\n2 4 1 3\n\n3 1 4 2"] {
        assert_eq!(grade(answers, puzzles, "").answer(), "valid\nvalid\n");
    }
}

#[test]
fn one_puzzle_serves_every_line() {
    for puzzle in ["2 0 0 0", "....\nQ...\n....\n....", "letting n = 4\nletting init = [[1,0]]"] {
        assert_eq!(
            verdicts(grade("2 4 1 3\n3 1 4 2\nnull", puzzle, "")),
            ("valid invalid invalid".into(), 1)
        );
    }
    let own_sizes = piped("# Two sizes\n2 4 1 3\n// Five\n1 3 5 2 4\nnull", "check --each-line");
    assert_eq!(verdicts(own_sizes), ("valid valid error".into(), 2));
    piped("", "check --each-line").refused("no answers");
    grade("2 4 1 3", "9 9", "").refused("puzzles: line 1");
}

#[test]
fn our_own_batches_are_valid() {
    let puzzles = run("generate 8 --random 4 --limit 40 --seed 1").answer();
    for format in ["", "--json", "--format csv", "--format boards"] {
        let answers = piped(&puzzles, &format!("solve - --each-line {format}")).answer();
        assert!(answers.contains("null") && answers.contains('[') != format.ends_with("csv"));
        assert_eq!(grade(answers, &puzzles, "").answer(), "valid\n".repeat(40), "{format}");
    }
}

#[test]
fn a_verdict_may_be_an_object() {
    let object: Value =
        serde_json::from_str(&piped("5 6 7 4 5 6 7 6", "check --each-line --json").out).unwrap();
    assert_eq!(
        [&object["line"], &object["verdict"], &object["attacking_pairs"]],
        [&json!(1), &json!("invalid"), &json!(17)]
    );
}
