//! `test`, on programs that are a line of `sh`.

use serde_json::Value;

use crate::support::{Outcome, nqueens, run};

/// In the script, `"$0"` is our own command, and `$1` the size.
fn test(args: &str, script: &str) -> Outcome {
    let mut command = nqueens(&format!("test {args} -- sh -c"));
    Outcome::of(command.args([script, env!("CARGO_BIN_EXE_nqueens"), "{n}"]).output().unwrap())
}

#[track_caller]
fn assert_fails(outcome: Outcome, size: u32, verdict: &str, cause: &str) {
    let (lines, explanation) = outcome.out.split_once("\n\n").unwrap_or_else(|| panic!("{outcome:?}"));
    let last = Vec::from_iter(lines.lines().last().unwrap().split_whitespace());
    assert_eq!((outcome.status, last[2], last[3]), (1, &*size.to_string(), verdict), "{outcome:?}");
    assert!(explanation.contains(cause), "no {cause:?} in {outcome:?}");
}

#[test]
fn a_right_program_passes_however_it_prints() {
    for (args, script) in [
        ("", r#"read n; "$0" $n"#),
        ("", r#""$0" $1 --format json"#),
        ("", r#""$0" count $1; "$0" $1 --format plain"#),
        ("", r#"echo "Solutions for n = $1:"; "$0" $1 --format grid; echo "Total: $("$0" count $1)""#),
        ("", r#"printf 'Enter n: '; "$0" $1 --format plain"#),
        ("--base 0", r#""$0" $1 --base 0 --format csv"#),
        ("--expect count", r#"printf 'Enter n: '; "$0" count $1"#),
        ("--by row", r#""$0" $1 --by row --format boards"#),
        ("--any-order", r#""$0" $1 | sort -r"#),
        ("--expect one", r#""$0" solve $1 --format plain || echo -1"#),
        ("--expect count", r#""$0" count $1"#),
        ("--expect count", r#"echo "$1-queens: found $("$0" count $1) solutions in 4 ms""#),
        ("--expect count", r#"echo $1 "$("$0" count $1)""#),
        ("--expect count", r#"echo "totalNQueens($1) = $("$0" count $1)""#),
        ("--expect count", r#"echo "Solutions: $("$0" count $1)"; echo Nodes: 2057"#),
    ] {
        let lines = test(&format!("1..8 {args}"), script).answer();
        assert!(
            lines.lines().count() == 8 && lines.lines().all(|line| line.contains(" ok ")),
            "{script}: {lines}"
        );
    }
    assert_eq!(test("12 --expect count", "echo Total: 14,200").status, 0);
    assert_eq!(test("4 --expect count", "echo No solution after 2 tries").status, 1);
    assert_eq!(test("2..3 --expect count", "echo No solution").status, 0);
    assert_eq!(test("100 --expect one", r#""$0" solve $1"#).status, 0);
}

#[test]
fn the_smallest_size_that_fails_is_explained() {
    for (args, script, size, verdict, cause) in [
        ("", r#""$0" $1 --base 0"#, 1, "wrong", "pass --base 0"),
        ("", r#""$0" $1 --base 0 --format plain"#, 1, "wrong", "pass --base 0"),
        ("", "echo '[[]]'", 1, "wrong", "every list is empty"),
        ("", "seq -s ' ' $1", 2, "wrong", "a diagonal is missed"),
        ("", r#""$0" $1 --limit 1"#, 4, "wrong", "--expect one"),
        ("", r#""$0" $1 | sort -r"#, 4, "wrong", "--any-order"),
        ("", r#""$0" $1 | LC_ALL=C sort"#, 10, "wrong", "sorted as text"),
        ("", r#""$0" count $1"#, 4, "unreadable", "--expect count"),
        ("", r#""$0" $1; echo 1 x 3"#, 1, "unreadable", "line 2"),
        ("", "true", 1, "wrong", "no solution"),
        ("--expect one", "echo '[]'", 1, "wrong", "no solution"),
        ("--expect count", "echo 1", 2, "wrong", "read as 1, and should be 0"),
        ("--expect count", "echo 7 or 9", 1, "unreadable", "could each be the count"),
        ("--expect count", "echo Expected 1 solution, got 0", 1, "unreadable", "could each be the count"),
        ("--expect count", "echo 'count(1) = 0'", 1, "wrong", "read as 0"),
        ("--expect count", "echo Total: -1", 1, "unreadable", "-1 is no count"),
        ("", "echo No solution for $1", 1, "wrong", "no solution"),
        ("--expect one", "echo Error on line 1", 1, "unreadable", "line 1"),
    ] {
        assert_fails(test(&format!("1..11 {args}"), script), size, verdict, cause);
    }
}

#[test]
fn a_crash_shows_its_status_and_its_last_words() {
    let outcome = test("4", r#""$0" 4; seq 100000 >&2; printf '\033[2J' >&2; exit 3"#);
    assert!(
        outcome.out.ends_with("  100000\n  \\u{1b}[2J\n") && outcome.out.lines().count() < 20,
        "{outcome:?}"
    );
    assert_fails(outcome, 4, "crash", "exit status 3");
    assert_fails(test("4", "kill -SEGV $$"), 4, "crash", "SIGSEGV");
    let object: Value = serde_json::from_str(&test("4 --json", "echo oops >&2; exit 3").out).unwrap();
    assert_eq!(
        (&object["verdict"], &object["status"], &object["stderr"]),
        (&"crash".into(), &3.into(), &"oops\n".into())
    );
}

#[test]
fn endless_output_is_stopped() {
    for script in ["yes", "yes 2 4 1 3", "cat /dev/zero"] {
        assert_fails(test("4 --timeout 100", script), 4, "endless", "far more output");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_that_the_program_starts_outlives_its_run() {
    use crate::support::{signal, wait_until};
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("children");
    // The second child leaves the program's process group.
    let start = format!("sleep 600 & one=$!; setsid sleep 600 & echo $one $! > {}", file.display());
    let children = || std::fs::read_to_string(&file).unwrap_or_default();
    let assert_gone = || {
        let is_gone = |child| !std::path::Path::new("/proc").join(child).exists();
        assert_eq!(children().split_whitespace().filter(|&child| is_gone(child)).count(), 2);
        std::fs::remove_file(&file).unwrap();
    };
    assert_eq!(test("2", &start).status, 0);
    assert_gone();
    assert_fails(test("2 --timeout 2", &format!("{start}; wait")), 2, "timeout", "after 2 s");
    assert_gone();
    let mut running = nqueens("test 2 --timeout 600 -- sh -c").arg(format!("{start}; wait")).spawn().unwrap();
    wait_until(|| children().ends_with('\n'));
    signal(&running, "INT");
    assert_eq!(running.wait().unwrap().code(), Some(130));
    assert_gone();
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_that_the_program_did_not_start_is_spared() {
    use std::process::{Command, Stdio};
    // The command inherits the shell's child, which speaks only after the test.
    let script = r#"(until [ -e "$1" ]; do sleep 0.01; done; echo alive) & exec "$0" test 2 -- true"#;
    let folder = tempfile::tempdir().unwrap();
    let flag = folder.path().join("flag");
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_nqueens")]).arg(&flag).stdout(Stdio::piped());
    let mut running = shell.spawn().unwrap();
    assert!(running.wait().unwrap().success());
    std::fs::write(flag, "").unwrap();
    assert!(std::io::read_to_string(running.stdout.unwrap()).unwrap().ends_with("alive\n"));
}

#[test]
fn no_shell_is_involved() {
    run("test 4 -- 'echo 2 4 1 3'").refused("no shell");
    assert_fails(run("test 4 -- echo '2 4 1 3; exit 0' '$(true)'"), 4, "wrong", "1 missing");
    run("test 4 -- ./no-such-program").refused("cannot start");
    assert!(run("test --help").answer().contains("mine.py {n}\n"));
    run("test 8..4 -- true").refused("smaller one first");
    run("test 1..33 -- true").refused("--expect one");
}
