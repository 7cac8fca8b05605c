//! What is said about one size.

use std::process::ExitStatus;
use std::time::Duration;

use serde_json::{Value, json};

use super::program::{Ending, Run};
use crate::terminal::harmless;

/// So many lines of the end of a program's standard error are shown.
const SHOWN_ERROR_LINES: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Right,
    Wrong,
    Unreadable,
    Crashed,
    TimedOut,
    Endless,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Right => "ok",
            Self::Wrong => "wrong",
            Self::Unreadable => "unreadable",
            Self::Crashed => "crash",
            Self::TimedOut => "timeout",
            Self::Endless => "endless",
        }
    }
}

pub struct Verdict {
    pub kind: Kind,
    /// The cause first. It is empty if the answer is right.
    pub explanation: String,
    /// What was found in the output, as an object.
    pub details: Value,
}

impl Verdict {
    pub fn new(kind: Kind, explanation: impl Into<String>) -> Self {
        Self { kind, explanation: explanation.into(), details: json!({}) }
    }

    /// The verdict on a run that did not end well, whatever it has printed.
    pub fn of_bad_ending(run: &Run, timeout: Duration) -> Self {
        let (kind, cause) = match run.ending {
            Ending::Exited(status) => {
                (Kind::Crashed, format!("the program crashed with {}", describe(status)))
            }
            Ending::TimedOut => {
                let waiting =
                    if run.was_held_up { ", some of it while its long output was checked" } else { "" };
                let cause = format!("the program timed out after {} s{waiting}", timeout.as_secs_f64());
                (Kind::TimedOut, format!("{cause}; --timeout allows more"))
            }
            Ending::TooMuchOutput => (
                Kind::Endless,
                "the program printed far more output than any answer needs, and was stopped".into(),
            ),
        };
        Self::new(kind, cause)
    }

    /// A line for the size, and then the explanation. `ours` is `None` if we took longer than the timeout.
    pub fn text(&self, size: u32, run: &Run, ours: Option<Duration>) -> String {
        let (verdict, ours) = (self.kind.name(), ours.map_or("timeout".into(), seconds));
        let theirs = format!("{}{}", if run.was_held_up { "< " } else { "" }, seconds(run.time));
        let mut lines = vec![format!("n = {size:<3} {verdict:<10} {theirs:>10}   nqueens {ours:>10}")];
        if self.kind != Kind::Right {
            lines.push(String::new());
            lines.extend(self.explanation.lines().map(harmless));
            let errors = Vec::from_iter(run.end_of_errors.trim_end().lines());
            lines.extend(errors.first().map(|_| "the end of its standard error:".into()));
            let last = &errors[errors.len().saturating_sub(SHOWN_ERROR_LINES)..];
            lines.extend(last.iter().map(|line| format!("  {}", harmless(line.replace('\t', "    ")))));
        }
        lines.join("\n")
    }

    pub fn json(&self, size: u32, run: &Run, ours: Option<Duration>) -> Value {
        let mut object = json!({
            "n": size,
            "ok": self.kind == Kind::Right,
            "verdict": self.kind.name(),
            "reason": self.explanation.lines().next(),
            "seconds": run.time.as_secs_f64(),
            "nqueens_seconds": ours.map(|time| time.as_secs_f64()),
            "status": if let Ending::Exited(status) = run.ending { status.code() } else { None },
            "stderr": run.end_of_errors,
        });
        for (name, value) in self.details.as_object().into_iter().flatten() {
            if object.get(name).is_none() {
                object[name] = value.clone();
            }
        }
        object
    }
}

/// `exit status 1`, or `signal 11 (SIGSEGV)`.
fn describe(status: ExitStatus) -> String {
    status.to_string().replace(':', "")
}

fn seconds(time: Duration) -> String {
    format!("{:.4} s", time.as_secs_f64())
}
