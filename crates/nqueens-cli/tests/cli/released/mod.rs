//! Each release's transcript of commands is played again. A script that was written against it must keep working.

use std::ffi::OsString;

use serde_json::{Value, json};

use crate::support::shell;

/// A command with the output and the status that it had.
struct Recorded<'a> {
    command: &'a str,
    out: &'a str,
    status: i32,
}

fn parse(transcript: &str) -> Vec<Recorded<'_>> {
    let entries = transcript.split("\n$ ").skip(1).map(|entry| {
        let (command, rest) = entry.split_once('\n').unwrap();
        let (out, rest) = rest.split_once("[status ").unwrap();
        let (status, _) = rest.split_once(']').unwrap();
        Recorded { command, out, status: status.parse().unwrap() }
    });
    entries.collect()
}

/// Whether `now` is `then`, except that objects may have gained fields.
fn extends(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(name, then)| now.get(name).is_some_and(|now| extends(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| extends(now, then))
        }
        _ => now == then,
    }
}

/// Only the one object of `--json` may grow. All other output is the same to the byte.
fn is_compatible(now: &str, then: &str) -> bool {
    match (serde_json::from_str(now), serde_json::from_str(then)) {
        (Ok(object), Ok(recorded @ Value::Object(_))) => {
            extends(&object, &recorded) && now.lines().count() == then.lines().count()
        }
        _ => now == then,
    }
}

#[test]
fn the_transcript_of_0_1_0_holds() {
    let transcript = parse(include_str!("0.1.0.txt"));
    assert!(transcript.len() > 100);
    let folder = tempfile::tempdir().unwrap();
    for Recorded { command, out, status } in transcript {
        let now = shell(folder.path(), command);
        assert!(now.status == status && is_compatible(&now.out, out), "{command}\n{out}is now {now:#?}");
    }
}

#[test]
fn an_object_may_gain_fields_and_nothing_else() {
    let then = json!({ "n": 4, "faults": [{ "line": 1 }] }).to_string();
    let allows = |now: Value| is_compatible(&now.to_string(), &then);
    assert!(allows(json!({ "n": 4, "new": true, "faults": [{ "line": 1, "cell": 2 }] })));
    assert!(!allows(json!({ "n": "4", "faults": [{ "line": 1 }] })));
    assert!(!allows(json!({ "n": 4, "faults": [] })));
    assert!(!allows(json!({ "faults": [{ "line": 1 }] })));
    assert!(!is_compatible("[2,4,1,3]\n", "[2, 4, 1, 3]\n"));
}

/// The one public item of this crate's library. Calling it would take over the test's signals.
const _: fn(Vec<OsString>) -> u8 = nqueens_cli::run;
const _: fn([&'static str; 2]) -> u8 = nqueens_cli::run;
