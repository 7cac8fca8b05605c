//! Permutations, and plain versions of what the engines do to them in vectors.

use super::boards::{Boards, MAX_SIZE};
use super::tail::Tail;
use crate::simd::{Backend, MAX_LANES};

/// Some columns as a tail, where `head` has the rows that are left out.
pub fn packed(columns: &[usize], head: &[usize]) -> Tail {
    Tail::from_places(columns.iter().map(|&row| row - head.iter().filter(|&&taken| taken < row).count()))
}

pub fn transposed(rows: &[usize]) -> Vec<usize> {
    (0..rows.len()).map(|row| rows.iter().position(|&other| other == row).unwrap()).collect()
}

pub fn mirrored(rows: &[usize]) -> Vec<usize> {
    rows.iter().rev().copied().collect()
}

/// Each of `all`, changed by `turn`. Byte i of a lane has the solution that the i-th vector of words would.
pub fn side_by_side<B: Backend>(
    backend: B,
    all: &[Vec<usize>],
    turn: fn(&[usize]) -> Vec<usize>,
) -> Boards<B> {
    let (mut boards, all) =
        (Boards::new(backend, all[0].len()), Vec::from_iter(all.iter().map(|rows| turn(rows))));
    for (column, vector) in boards.columns[..all[0].len()].iter_mut().enumerate() {
        let word = |lane: usize| {
            u32::from_le_bytes([0, 1, 2, 3].map(|byte: usize| all[byte * B::LANES + lane][column] as u8))
        };
        *vector = backend.load(&Vec::from_iter((0..B::LANES).map(word)));
    }
    boards
}

/// Seeded lists of permutations of every size. Those of a list begin alike and end alike.
pub fn permutations() -> impl Iterator<Item = Vec<Vec<usize>>> {
    let mut random = fastrand::Rng::with_seed(1);
    (4..=MAX_SIZE).flat_map(|size| [size; 8]).map(move |size| {
        let mut rows = Vec::from_iter(0..size);
        random.shuffle(&mut rows);
        Vec::from_iter((0..4 * MAX_LANES).map(|_| {
            random.shuffle(&mut rows[1..size - 1]);
            rows.clone()
        }))
    })
}
