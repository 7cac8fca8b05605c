use serde_json::{Value, json};

use crate::support::{piped, run};

#[test]
fn check_explains() {
    assert_eq!(piped(run("8").answer(), "check -q").answer(), "valid: 92 solutions for n = 8\n");
    assert!(
        piped(run("solve 100000 --seed 1").answer(), "check -q").answer().starts_with("valid: 1 solution")
    );
    for (input, args, expected) in [
        ("1 3 0 4 2", "--base 0", "the queens on row 1, column 0 and row 4, column 3 share a diagonal"),
        ("1 3 0 2", "", "pass --base 0"),
        ("2 4 1 3", "--base 0", "leave out --base 0"),
        ("2 4 1 3\n\n2 4 1", "", "solution 2, line 3, read as [2, 4, 1]: it is for n = 3"),
        ("2 4 1 3", "--block 2,1", "blocked square"),
        ("2 4 1 3", "--puzzle 5", "the board has n = 5"),
        (
            "2 4 1 3\n2 4 1 3",
            "--complete",
            "1 repeated\nvalid: 2 solutions for n = 4\nmissing: [3, 1, 4, 2]\nrepeated: [2, 4, 1, 3]",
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
    assert_eq!(piped(listing, "check --complete").err, "read as lists; left out 3 lines: 1-2, 6\n");
    assert!(piped("a2 b4 c1 d3", "check").err.starts_with("read as squares\nthe board has 2 solutions;"));
    assert_eq!(piped(run("solve 40").answer(), "check").err, "read as lists\n");
    let report: Value = serde_json::from_str(&piped(listing, "check --json --quiet").answer()).unwrap();
    assert_eq!(
        [&report["shape"], &report["left_out"], &report["first_left_out"]],
        [&json!("lists"), &json!("3"), &json!([1, 2, 6])]
    );
    let titled = "title\n2 4 1 3\n".repeat(9);
    assert!(piped(titled, "check").err.contains("9 lines: 1, 3, 5, 7, 9, 11, 13, 15 and more\n"));
}

#[test]
fn the_cause_comes_first() {
    let listing = |args: &str| run(&format!("list {args} --format plain")).answer();
    let lines = |text: &str, change: fn(&mut Vec<&str>)| {
        let mut lines = Vec::from_iter(text.lines());
        change(&mut lines);
        lines.join("\n")
    };
    for (input, cause) in [
        (listing("8 --base 0"), "count from 0"),
        (listing("8 --limit 46"), "only the mirror half"),
        (listing("7 --limit 17"), "only the mirror half"),
        (listing("7 --limit 23"), "only the mirror half"),
        (run("8 --limit 46 --by row --format grid").answer(), "only the mirror half"),
        (listing("8 --limit 45"), "not complete: 47 missing"),
        (listing("8 --limit 1"), "only the first solution"),
        (lines(&listing("10"), |lines| lines.sort_unstable()), "sorted as text"),
        (lines(&listing("8"), |lines| lines.reverse()), "from the last to the first"),
        (lines(&listing("8"), |lines| lines.swap(0, 1)), "out of order"),
        ("[0, 0, 0, 0]\n".repeat(2), "every list is the same"),
        ("[-1, -1, -1, -1]\n".repeat(2), "every list is empty"),
        ("....\n....\n....\n....\n\n".repeat(2), "every list is empty"),
        (
            "2 4 1 3\n3 1 4 2\n4 3 2 1\n4 3 1 2".into(),
            "a diagonal is missed: all 2 clash on a rising diagonal",
        ),
        ("2 4 1 3\n1 2 3 4\n1 1 1 1".into(), "invalid: 2 of 3"),
    ] {
        let report = piped(&input, "check --complete").out;
        assert!(report.lines().next().unwrap().contains(cause), "no {cause:?} in {report}");
        assert!(report.lines().count() <= 8, "{report}");
        assert!(!report.contains("invalid") || !report.contains("every solution is there"), "{report}");
    }
    assert!(piped("[[], []]", "check --puzzle 4").out.starts_with("every list is empty"));
}

#[test]
fn an_invalid_solution_is_shown_as_it_was_read() {
    let report = piped("5 6 7 4 5 6 7 6", "check").out;
    assert!(
        report.contains("read as [5, 6, 7, 4, 5, 6, 7, 6]: ") && report.ends_with("; 17 attacking pairs\n")
    );
    assert!(
        piped("Q...\nQ...\n...Q\n.Q..", "check").out.contains("read as [(1, 1), (2, 1), (4, 2), (3, 4)]")
    );
    assert!(piped("1 ".repeat(100), "check").out.contains("1, 1, …]: "));
    let many = piped("4 3 2 1\n1 1 1 1\n".repeat(1000), "check --json").out;
    let report: Value = serde_json::from_str(&many).unwrap();
    assert_eq!(report["faults"][9]["attacking_pairs"], 6);
    assert_eq!(report["common"], "of the 2,000, 1,000 clash on a rising diagonal; 1,000 clash in a row");
}

#[test]
fn a_lone_number_must_be_a_count() {
    for (input, status) in [("2 4 1 3\n1", 0), ("2 4 1 3\n2", 0), ("2 4 1 3\n3", 2), ("2 4 1 3\n123", 2)] {
        assert_eq!(piped(input, "check").status, status, "{input}");
    }
    piped("1 5 8 6 3 7 2 4\n8", "check").refused("line 2: 8 stands alone");
    piped("1\n2 4 1 3\n2\n3 1 4 2\n3", "check").refused("line 5: 3 stands alone");
}

#[test]
fn only_stated_sizes_may_differ() {
    assert_eq!(
        piped("n = 4\n2 4 1 3\nn = 5\n1 3 5 2 4", "check -q").answer(),
        "valid: 2 solutions for n = 4, 5\n"
    );
    for input in ["2 4 1 3\n1 3 5 2 4", "n = 4: 2 4 1 3\nn = 5: 2 4 1 3"] {
        assert_eq!(piped(input, "check").status, 1, "{input}");
    }
    piped("n = 5\n2 4 1 3\n1 3 5 2 4", "check").refused("the text says n = 5");
    piped("n = 4: 2 4 1 3\nn = 5: 1 3 5 2 4", "check --complete").refused("several sizes");
}

#[test]
fn solutions_by_row_are_checked_and_recognised() {
    let puzzle = "8 --block 1,2 --block 5,3";
    let check =
        |listing: &str, options| piped(listing, &format!("check -q --complete --puzzle {puzzle} {options}"));
    let [by_column, by_row] = ["column", "row"].map(|by| run(&format!("list {puzzle} --by {by}")).answer());
    assert!(check(&by_row, "--by row").answer().ends_with("once\nin order\n"));
    assert!(check(&by_row, "").out.contains("pass --by row\n"));
    assert!(check(&by_column, "--by row").out.contains("leave out --by row\n"));

    let boards = run(&format!("list {puzzle} --by row --format boards")).answer();
    assert!(check(&boards, "--by row").answer().ends_with("once\nin order\n"));
    assert!(check(&boards, "").answer().contains("in order when compared row by row; pass --by row\n"));
    assert!(piped("2 4 1 3", "check --queen a3").err.ends_with("pass --by row\n"));
    assert!(piped("2 0 3 1", "check --by row").out.contains("pass --base 0\n"));
    assert!(piped("2 4 1 3", "check --by row --complete").out.contains("missing: [3, 1, 4, 2]"));
    assert_eq!(piped("2 0 0 0", "list - --by row").answer(), "[2, 4, 1, 3]\n");
}
