//! The race of readers: one listing in several shapes.

use anyhow::{Context, Result};
use nqueens::{Base, Format, List};

use crate::checkers::{best_times, runners};
use crate::runner::Runner;

pub fn race(sizes: &[u32], rivals: &[String], runs: u32) -> Result<()> {
    println!("| n | Shape | Program | µs each | Ratio |\n|--:|---|---|--:|--:|");
    for &size in sizes {
        let solutions = nqueens::count(size)?;
        for (shape, text) in listings(size)? {
            let file = tempfile::NamedTempFile::new()?;
            std::fs::write(&file, text)?;
            let runners = runners("check {file}", rivals, size, file.path())?;
            let best = best_times(&runners, runs, &solutions.to_string()).context(shape)?;
            for (Runner { name, .. }, seconds) in runners.iter().zip(&best) {
                let each = 1e6 * seconds / solutions as f64;
                println!("| {size} | {shape} | {name} | {each:.2} | {:.2} |", seconds / best[0]);
            }
        }
    }
    Ok(())
}

fn listings(size: u32) -> Result<Vec<(&'static str, String)>> {
    let listing = |format| -> Result<String> {
        let mut text = Vec::new();
        List::new(size).write_to(&mut text, format, Base::One)?;
        Ok(String::from_utf8(text)?)
    };
    let each = |text: &str, end: &str, label: fn(u32) -> String| {
        text.split_inclusive(end).zip(1..).map(|(solution, number)| label(number) + solution).collect()
    };
    let (plain, grid) = (listing(Format::Plain)?, listing(Format::Grid)?);
    Ok(vec![
        ("`2 4 1 3`", plain.clone()),
        ("`Solution 1: 2 4 1 3`", each(&plain, "\n", |number| format!("Solution {number}: "))),
        ("`Found solution 1: 2 4 1 3`", each(&plain, "\n", |number| format!("Found solution {number}: "))),
        ("`grid`", grid.clone()),
        ("`grid`, with titles", each(&grid, "\n\n", |number| format!("Solution {number}\n"))),
        ("`boards`", listing(Format::Boards)?),
    ])
}
