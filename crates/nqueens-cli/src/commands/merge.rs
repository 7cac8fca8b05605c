use std::path::PathBuf;

use anyhow::Result;
use nqueens::{Merged, Scheme};
use serde_json::{Value, json};

use crate::output::print;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;

/// Print the total of a count that was done in shards
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens merge 1.json 2.json   The total, or the shards to resubmit
  nqueens merge shards          The same for all of shards/*.json
  nqueens merge first second    Two runs must agree, also if their schemes differ")]
pub struct Args {
    /// The shards' checkpoints. A folder stands for the .json files in it
    #[arg(required = true, value_name = "PATH")]
    files: Vec<PathBuf>,

    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let merged = nqueens::merge(&self.files);
        if self.json {
            print(to_json(&merged))?;
        } else if let Some(total) = merged.total {
            print(total)?;
        }
        for (path, problem) in &merged.refused {
            say(format_args!("error: {}: {problem}", path.display()));
        }
        merged.absent.iter().for_each(|path| say(format_args!("no such file: {}", path.display())));
        for (label, shards) in [
            ("missing shard numbers", &merged.missing),
            ("unfinished shard numbers", &merged.unfinished),
            ("resubmit", &resubmit(&merged)),
        ] {
            if !shards.is_empty() {
                say(format_args!("{label}: {}", ranges(shards)));
            }
        }
        report_schemes(&merged, session);
        if merged.confirmed > 0 {
            session.warn(format_args!(
                "{} of {} shards were given twice, and agree",
                merged.confirmed, merged.shards
            ));
        }
        Ok(match merged.total {
            Some(_) => Status::Answered,
            None if merged.refused.is_empty() => Status::Unknown,
            None => Status::Failed,
        })
    }
}

fn report_schemes(merged: &Merged, session: &Session) {
    let Some(scheme) = merged.scheme else { return };
    let Some((second, other)) = merged.other_scheme.as_deref().and_then(|set| Some((set, set.scheme?)))
    else {
        // Left to itself, `count` would give most new shards the other scheme.
        if scheme == Scheme::Halves1 && !resubmit(merged).is_empty() {
            say(format_args!("count those with --scheme {scheme}, as the others were"));
        }
        return;
    };
    if second.total.is_some() {
        session.warn(format_args!("the schemes {scheme} and {other} agree"));
    }
    for (set, scheme) in [(merged, scheme), (second, other)] {
        let lacking = ranges(&resubmit(set));
        if !lacking.is_empty() {
            say(format_args!(
                "the set of {scheme} has {} shards, and lacks number {lacking}; count those with --scheme {scheme}",
                set.shards
            ));
        }
    }
}

fn resubmit(merged: &Merged) -> Vec<u32> {
    let mut shards = [merged.missing.as_slice(), &merged.unfinished].concat();
    shards.sort_unstable();
    shards
}

/// As Slurm's `--array` takes them: `1,4-6`.
fn ranges(sorted: &[u32]) -> String {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    sorted.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}

fn to_json(merged: &Merged) -> Value {
    let refused =
        |(path, problem): &(PathBuf, String)| json!({ "file": path.to_string_lossy(), "problem": problem });
    json!({
        "n": merged.size,
        "unique": merged.unique,
        "count": merged.total.map(|total| total.to_string()),
        "shards": merged.shards,
        "confirmed": merged.confirmed,
        "missing": merged.missing,
        "unfinished": merged.unfinished,
        "resubmit": ranges(&resubmit(merged)),
        "absent": merged.absent.iter().map(|path| path.to_string_lossy()).collect::<Value>(),
        "refused": merged.refused.iter().map(refused).collect::<Value>(),
        "scheme": merged.scheme.map(|scheme| scheme.to_string()),
        "other_scheme": merged.other_scheme.as_deref().map(to_json),
    })
}
