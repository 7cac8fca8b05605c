//! Listings of puzzles, and of the start of large boards.

use anyhow::Result;

use crate::runner::Runner;
use crate::time_warm;

/// What follows `list`, and how many solutions that gives.
const LISTINGS: [(&str, u64); 9] = [
    ("17", 95_815_104),
    ("18", 666_090_624),
    ("16 --block a2", 14_202_981),
    ("18 --queen a5", 39_005_536),
    ("20 --queen a1 --queen b3", 26_141_384),
    ("22 --queen a9 --queen b3 --queen c14 --queen d20", 34_446_237),
    ("19 --limit 50000000", 50_000_000),
    ("20 --limit 1000000", 1_000_000),
    ("24 --limit 100000", 100_000),
];

const SETTINGS: [&str; 3] = ["--threads 1", "--threads 2", "--threads 1 --memory 64MiB"];

pub fn race(runs: u32) -> Result<()> {
    println!("| `list` | Seconds | ns a line | MiB | 2 threads | In 64 MiB |\n|---|--:|--:|--:|--:|--:|");
    for (board, solutions) in LISTINGS {
        let program = env!("CARGO_BIN_EXE_nqueens");
        let runners = SETTINGS.map(|settings| {
            Runner::new("nqueens", program, &format!("list {board} --format plain {settings}"))
        });
        let mut best = [f64::INFINITY; SETTINGS.len()];
        for _ in 0..runs {
            for (runner, best) in runners.iter().zip(&mut best) {
                *best = best.min(time_warm(runner)?);
            }
        }
        let [alone, two_threads, small_budget] = best;
        let memory = runners[0].peak_memory()?.map(|mib| mib.to_string()).unwrap_or_default();
        let per_line = alone * 1e9 / solutions as f64;
        println!(
            "| `{board}` | {alone:.2} | {per_line:.0} | {memory} | {two_threads:.2} | {small_budget:.2} |"
        );
    }
    Ok(())
}
