//! `--each-line`, and `solve --json`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{nqueens, piped, run, run_in};

/// A puzzle that no search here decides.
fn endless() -> String {
    let every_other = Vec::from_iter((1..598).step_by(2).map(|diagonal| format!("[{diagonal},1]")));
    format!("n = 300; diags = [{}]", every_other.join(","))
}

/// With the seconds left out.
fn objects(lines: &str) -> Vec<Value> {
    let object = |line| {
        let mut object: Value = serde_json::from_str(line).unwrap();
        assert!(object.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
        object
    };
    lines.lines().map(object).collect()
}

#[test]
fn answers_are_those_of_single_calls_and_in_order() {
    let puzzles = run("generate 12 --random 5 --limit 40 --seed 1").answer();
    let alone = |command| {
        let answers = puzzles.lines().map(|puzzle| piped(puzzle, command).out);
        answers.map(|answer| if answer.is_empty() { "null\n".into() } else { answer }).collect::<String>()
    };
    for command in ["count -", "solve - --by row --base 0 --format csv --block a1"] {
        let expected = alone(command);
        assert!(expected.lines().any(|line| line == "0" || line == "null") && expected.contains('1'));
        for threads in [1, 7] {
            assert_eq!(
                piped(&puzzles, &format!("{command} --each-line --threads {threads}")).answer(),
                expected
            );
        }
    }
}

#[test]
fn an_unknown_answer_and_no_other_changes_the_status() {
    assert_eq!(piped("3\n\n# none\n1\n", "solve - --each-line").answer(), "null\n[1]\n");
    assert_eq!(piped("", "solve - --each-line").answer(), "");
    let outcome = piped(format!("{}\n1\n", endless()), "solve - --each-line --timeout 0.05");
    assert_eq!((outcome.status, &*outcome.out), (3, "\"unknown\"\n[1]\n"));
}

#[test]
fn a_bad_line_is_named_and_the_batch_goes_on() {
    for (bad, cause) in [
        ("n = 8; init = [[9,9]]", "off the 8×8"),
        ("200", "at most 128"),
        ("1", "--block b2"),
        ("8\0 8\x07", "binary"),
        ("\x1b[1m8", "colour"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let lines = ["8", "", "4", bad, "6", bad].join(end);
            let outcome = piped(lines, "count - --each-line --block b2 --threads 3");
            assert_eq!((outcome.status, &*outcome.out), (2, "76\n2\n\"error\"\n4\n\"error\"\n"));
            let errors = Vec::from_iter(outcome.err.lines());
            assert!(errors.len() == 2 && errors.iter().all(|error| error.contains(cause)), "{outcome:?}");
            assert!(
                errors[0].starts_with("error: standard input: line 4: ") && errors[1].contains("line 6: ")
            );
        }
    }
}

#[test]
fn a_file_keeps_the_answers_around_a_bad_line() {
    let folder = tempfile::tempdir().unwrap();
    let answers = |args| {
        run_in(folder.path(), &format!("{args} --each-line -o answers"), "4\nfour\n100000\n")
            .refused("line 2");
        std::fs::read_to_string(folder.path().join("answers")).unwrap()
    };
    assert_eq!(
        answers("solve - --timeout 0 --seed 1").lines().skip(1).collect::<String>(),
        r#""error""unknown""#
    );
    let bad: Value = serde_json::from_str(answers("solve - --json").lines().nth(1).unwrap()).unwrap();
    assert!(bad["line"] == 2 && bad["verdict"] == "error" && bad["reason"].is_string(), "{bad}");
}

#[test]
fn options_that_do_not_go_with_it_are_refused() {
    piped(run("generate 8 --limit 2").answer(), "count -").refused("use --each-line");
    run("count 8 --each-line").refused("takes a file");
    run("count nonesuch --each-line").refused("cannot read nonesuch");
    run("count . --each-line").refused(if cfg!(windows) { "cannot read .: " } else { ".: Is a directory" });
    run("count - --each-line --checkpoint a").refused("--checkpoint");
    run("count - --each-line --device gpu").refused("on the processor");
    run("solve - --each-line --format grid").refused("the format grid");
    run("solve 8 --json --format plain").refused("--format");
}

#[test]
fn another_program_gets_each_answer_or_error_before_it_asks_again() {
    for threads in [1, 3] {
        let mut command = nqueens(&format!("count - --each-line --threads {threads}"));
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut questions, answers) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut answers = BufReader::new(answers).lines();
        for (question, answer) in [("2 0 0 0\n", "1"), ("40\n", "\"error\""), ("8\n", "92")] {
            questions.write_all(question.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        drop(questions);
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}

#[test]
fn json_has_the_verdict_and_its_cost() {
    let yes = json!({ "n": 4, "verdict": "yes", "solution": [1, 3, 0, 2], "reason": null, "nodes": 0 });
    assert_eq!(objects(&run("solve 4 --json --base 0").answer()), [yes]);
    let no = run("solve 8 --json --queen a1 --queen b2");
    assert!(
        no.status == 1
            && no.err.is_empty()
            && objects(&no.out)[0]["reason"].as_str().unwrap().contains("diagonal")
    );
    let unknown = piped(endless(), "solve - --json --timeout 0.01");
    assert_eq!((unknown.status, &objects(&unknown.out)[0]["verdict"]), (3, &json!("unknown")));

    let each = objects(&piped("\n3\n0\n", "solve - --each-line --json").answer());
    assert!(
        each[0]["line"] == 2 && each[0]["verdict"] == "no" && each[0]["nodes"].as_u64() > Some(0),
        "{each:?}"
    );
    assert_eq!(each[1]["solution"], json!([]));
    assert_eq!(
        piped("8", "count - --each-line --json --unique").answer(),
        "{\"line\":1,\"n\":8,\"unique\":true,\"count\":\"12\"}\n"
    );
}
