//! The race of checkers, in which memory counts too.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use nqueens::{Base, Format, List};

use crate::runner::Runner;

pub fn race(sizes: &[u32], rivals: &[String], runs: u32) -> Result<()> {
    println!("| n | Program | Seconds | Ratio | MiB |\n|--:|---|--:|--:|--:|");
    for &size in sizes {
        let mut listing = tempfile::NamedTempFile::new()?;
        let solutions = List::new(size).write_to(&mut listing, Format::Jsonl, Base::One)?.to_string();
        let runners = runners("check --complete {file}", rivals, size, listing.path())?;
        let best = best_times(&runners, runs, &solutions).with_context(|| format!("n = {size}"))?;
        for (runner, seconds) in runners.iter().zip(&best) {
            let memory = runner.peak_memory()?.map(|mib| mib.to_string()).unwrap_or_default();
            println!("| {size} | {} | {seconds:.3} | {:.2} | {memory} |", runner.name, seconds / best[0]);
        }
    }
    Ok(())
}

/// Our command with these `arguments`, and then the rivals. All of them read the `file`.
pub fn runners(arguments: &str, rivals: &[String], size: u32, file: &Path) -> Result<Vec<Runner>> {
    let ours = Runner::new("nqueens", env!("CARGO_BIN_EXE_nqueens"), arguments);
    let all = [Ok(ours)].into_iter().chain(rivals.iter().map(|rival| Runner::rival(rival, size)));
    all.map(|runner| Ok(runner?.reading(file))).collect()
}

/// The runners take turns. Each must say that it has checked so many `solutions`.
pub fn best_times(runners: &[Runner], runs: u32, solutions: &str) -> Result<Vec<f64>> {
    let mut best = vec![f64::INFINITY; runners.len()];
    for _ in 0..runs {
        for (runner, best) in runners.iter().zip(&mut best) {
            let (seconds, checked) = runner.first_number()?;
            ensure!(checked == solutions, "{} checked {checked}, not {solutions}", runner.name);
            *best = best.min(seconds);
        }
    }
    Ok(best)
}
