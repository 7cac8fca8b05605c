//! The two searches that most people write first.

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;

use anyhow::Result;
use nqueens::reference::{self, Step};

use crate::Job;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Baseline {
    /// The library's reference search.
    Reference,
    /// Backtracking with a word each for the rows and the two diagonals.
    Bitmask,
}

impl Baseline {
    pub fn run(self, job: Job, size: u32) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
        let mut count = 0u64;
        let mut line = Vec::new();
        let mut found = |rows: &[u32]| {
            count += 1;
            if job == Job::List {
                line.clear();
                for &row in rows {
                    if row > 9 {
                        line.push(b'0' + row as u8 / 10);
                    }
                    line.extend([b'0' + row as u8 % 10, b' ']);
                }
                line.pop();
                line.push(b'\n');
                out.write_all(&line).expect("the race reads or discards all output");
            }
        };
        match self {
            Self::Bitmask => bitmask(&mut vec![0; size as usize], 0, [!0 << size, 0, 0], &mut found),
            Self::Reference => reference::search(&size.into(), |step, rows| {
                if step == Step::Solution {
                    found(rows);
                }
                ControlFlow::Continue(())
            })?,
        }
        if job == Job::Count {
            writeln!(out, "{count}")?;
        }
        Ok(out.flush()?)
    }
}

fn bitmask(rows: &mut [u32], column: usize, [taken, down, up]: [u32; 3], found: &mut impl FnMut(&[u32])) {
    if column == rows.len() {
        return found(rows);
    }
    let mut open = !(taken | down | up);
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        rows[column] = queen.trailing_zeros() + 1;
        bitmask(rows, column + 1, [taken | queen, (down | queen) << 1, (up | queen) >> 1], found);
    }
}
