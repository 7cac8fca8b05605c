//! The race of checkers, in which memory counts too.

use anyhow::{Result, ensure};
use nqueens::{Base, Format, List};

use crate::runner::Runner;

pub fn race(sizes: &[u32], rivals: &[String], runs: u32) -> Result<()> {
    println!("| n | Program | Seconds | Ratio | MiB |\n|--:|---|--:|--:|--:|");
    for &size in sizes {
        let mut listing = tempfile::NamedTempFile::new()?;
        let solutions = List::new(size).write_to(&mut listing, Format::Jsonl, Base::One)?.to_string();
        let ours = Runner::new("nqueens", env!("CARGO_BIN_EXE_nqueens"), "check --complete {file}");
        let all = [Ok(ours)].into_iter().chain(rivals.iter().map(|rival| Runner::rival(rival, size)));
        let runners: Vec<_> = all.map(|runner| Ok(runner?.reading(listing.path()))).collect::<Result<_>>()?;
        let mut best = vec![f64::INFINITY; runners.len()];
        for _ in 0..runs {
            for (runner, best) in runners.iter().zip(&mut best) {
                let (seconds, checked) = runner.first_number()?;
                ensure!(
                    checked == solutions,
                    "n = {size}: {} checked {checked}, not {solutions}",
                    runner.name
                );
                *best = best.min(seconds);
            }
        }
        for (runner, seconds) in runners.iter().zip(&best) {
            let memory = runner.peak_memory()?.map(|mib| mib.to_string()).unwrap_or_default();
            println!("| {size} | {} | {seconds:.3} | {:.2} | {memory} |", runner.name, seconds / best[0]);
        }
    }
    Ok(())
}
