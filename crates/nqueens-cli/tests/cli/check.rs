use serde_json::{Value, json};

use crate::support::{piped, run};

#[test]
fn check_explains() {
    assert_eq!(piped(run("8").answer(), "check -q").answer(), "valid: 92 solutions for n = 8\n");
    assert!(
        piped(run("solve 100000 --seed 1").answer(), "check -q").answer().starts_with("valid: 1 solution")
    );
    for (input, args, expected) in [
        (
            "1 3 0 4 2",
            "--base 0",
            "line 1: the queens on row 1, column 0 and row 4, column 3 share a diagonal",
        ),
        ("1 3 0 2", "", "pass --base 0"),
        ("2 4 1 3", "--base 0", "leave out --base 0"),
        ("2 4 1 3\n\n2 4 1", "", "solution 2, line 3: it is for n = 3"),
        ("2 4 1 3", "--block 2,1", "blocked square"),
        ("2 4 1 3", "--puzzle 5", "the board has n = 5"),
        (
            "2 4 1 3\n2 4 1 3",
            "--complete",
            "missing: [3, 1, 4, 2]\nrepeated: [2, 4, 1, 3]\nnot complete: 1 missing",
        ),
        ("", "--complete --puzzle 4 --json", "\"missing\":\"2\""),
    ] {
        let outcome = piped(input, &format!("check {args}"));
        assert!(outcome.status == 1 && outcome.out.contains(expected), "{outcome:?}");
    }
    let reversed = piped("3 1 4 2\n2 4 1 3", "check -q --complete").answer();
    assert!(reversed.contains("\ncomplete:") && reversed.contains("not in order"));
    assert!(piped("[]", "check --complete --puzzle 3 -q").answer().contains("\ncomplete:"));
    assert!(piped("..*.\n*...\n...*\n.*..", "check --star queen -q").answer().starts_with("valid"));
    piped(run("solve 40").answer(), "check --complete").refused("n = 32");
    piped("hello", "check").refused("no solutions");
}

#[test]
fn check_says_what_it_read_and_left_out() {
    let listing = "Four queens\n-----\n2 4 1 3\n\n3 1 4 2\nTotal: 2\n";
    assert_eq!(piped(listing, "check").err, "read as lists; left out 3 lines: 1-2, 6\n");
    assert_eq!(piped("a2 b4 c1 d3", "check").err, "read as squares; left out no line\n");
    let report: Value = serde_json::from_str(&piped(listing, "check --json --quiet").answer()).unwrap();
    assert_eq!(
        [&report["shape"], &report["left_out"], &report["first_left_out"]],
        [&json!("lists"), &json!("3"), &json!([1, 2, 6])]
    );
    let titled = "title\n2 4 1 3\n".repeat(9);
    assert!(piped(titled, "check").err.ends_with("9 lines: 1, 3, 5, 7, 9, 11, 13, 15 and more\n"));
}

#[test]
fn check_ends_with_what_many_faults_have_in_common() {
    let outcome = piped("4 3 2 1\n".repeat(2021), "check");
    assert!(outcome.out.ends_with("for n = 4\nall 2,021 clash on a rising diagonal\n"), "{outcome:?}");
    assert!(piped("4 3 2 1\n".repeat(11), "check --json").out.contains("\"common\":\"all 11 clash"));
}

#[test]
fn solutions_by_row_are_checked_and_recognised() {
    let puzzle = "8 --block 1,2 --block 5,3";
    let check =
        |listing: &str, options| piped(listing, &format!("check -q --complete --puzzle {puzzle} {options}"));
    let [by_column, by_row] = ["column", "row"].map(|by| run(&format!("list {puzzle} --by {by}")).answer());
    assert!(check(&by_row, "--by row").answer().ends_with("once\nin order\n"));
    assert!(check(&by_row, "").out.ends_with("pass --by row\n"));
    assert!(check(&by_column, "--by row").out.ends_with("leave out --by row\n"));

    let boards = run(&format!("list {puzzle} --by row --format boards")).answer();
    assert!(check(&boards, "--by row").answer().ends_with("once\nin order\n"));
    assert!(check(&boards, "").answer().ends_with("in order when compared row by row; pass --by row\n"));
    assert!(piped("2 4 1 3", "check --queen a3").err.ends_with("pass --by row\n"));
    assert!(piped("2 0 3 1", "check --by row").out.ends_with("pass --base 0\n"));
    assert!(piped("2 4 1 3", "check --by row --complete").out.contains("missing: [3, 1, 4, 2]"));
    assert_eq!(piped("2 0 0 0", "list - --by row").answer(), "[2, 4, 1, 3]\n");
}
