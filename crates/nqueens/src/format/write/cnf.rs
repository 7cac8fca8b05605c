//! A puzzle for a SAT solver, in DIMACS.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};

use crate::board::{Puzzle, Square};
use crate::error::{Error, Result};
use crate::limits::MAX_CNF;

/// Writes a formula whose models are the solutions of a board. Variable (row − 1) × n + column says that
/// the square has a queen.
///
/// # Errors
/// [`Error::TooLarge`] past n = 1000, or [`Error::Io`].
pub fn write_cnf(board: impl Into<Puzzle>, out: impl Write) -> Result<()> {
    let puzzle = board.into();
    puzzle.check_given_size()?;
    let size = puzzle.size();
    if size > MAX_CNF {
        return Err(Error::TooLarge(format!(
            "`cnf` goes up to n = {MAX_CNF}; `solve` decides larger boards"
        )));
    }
    let variable = |square: Square| (square.row - 1) * size + square.column;
    let mut lines = vec![Vec::new(); 2 * size as usize];
    let (mut diagonals, mut closed) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for square in (1..=size).flat_map(|row| (1..=size).map(move |column| Square::new(row, column))) {
        if puzzle.forbids(square) {
            closed.push(variable(square));
            continue;
        }
        lines[square.row as usize - 1].push(variable(square));
        lines[(size + square.column) as usize - 1].push(variable(square));
        square
            .diagonals()
            .into_iter()
            .for_each(|diagonal| diagonals.entry(diagonal).or_default().push(variable(square)));
    }
    let groups = || lines.iter().chain(diagonals.values());
    let pairs: u64 = groups().map(|group| (group.len() * group.len().saturating_sub(1) / 2) as u64).sum();
    let clauses = pairs + (lines.len() + closed.len() + puzzle.queens().len()) as u64;

    let mut out = BufWriter::with_capacity(1 << 16, out);
    writeln!(out, "c N-Queens on a {size} by {size} board")?;
    writeln!(
        out,
        "c variable (row - 1) * {size} + column is true when that square has a queen; both count from 1"
    )?;
    writeln!(out, "p cnf {} {clauses}", size * size)?;
    puzzle.queens().try_for_each(|queen| writeln!(out, "{} 0", variable(queen)))?;
    closed.iter().try_for_each(|square| writeln!(out, "-{square} 0"))?;
    for line in &lines {
        line.iter().try_for_each(|square| write!(out, "{square} "))?;
        writeln!(out, "0")?;
    }
    for group in groups() {
        for (index, first) in group.iter().enumerate() {
            group[index + 1..].iter().try_for_each(|second| writeln!(out, "-{first} -{second} 0"))?;
        }
    }
    Ok(out.flush()?)
}
