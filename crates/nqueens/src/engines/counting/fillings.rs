//! Listing the placements that the counting engines only count, for a sample.
//!
//! Both engines count the ways to fill two *sides* that share nothing but diagonals: the two lattices of a colour, or
//! the two halves of a board. A side is some lines. Each line takes one queen, and no two queens take the same *place*
//! along their lines.

use std::ops::{BitAnd, BitOr};

use crate::board::{MAX_LINES, members};
use crate::error::Result;
use crate::machine::Monitor;

/// The most lines of a side, and the most places on a line.
pub(crate) const MAX_PLACES: usize = MAX_LINES / 2;

const PLACE_BITS: usize = MAX_PLACES.ilog2() as usize;

/// Some diagonals, as bits.
pub(crate) trait DiagonalBits:
    Copy + Default + Eq + BitAnd<Output = Self> + BitOr<Output = Self>
{
    fn avoids(self, other: Self) -> bool {
        self & other == Self::default()
    }
}

impl DiagonalBits for u64 {}
impl DiagonalBits for u128 {}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KeyedLine<D> {
    /// The places that may take a queen.
    pub open: u32,
    /// The two diagonals of each square.
    pub keys: [D; MAX_PLACES],
}

/// The lines of a side that still need a queen, and as many free places.
#[derive(Clone, Copy)]
pub(crate) struct UnfilledSide<'a, D> {
    pub lines: &'a [KeyedLine<D>],
    pub places: u32,
}

/// The ways to fill one side.
#[derive(Default)]
struct Fillings<D> {
    keys: Vec<D>,
    /// The place of each line's queen, in four bits each. The last line has the lowest bits.
    paths: Vec<u64>,
    lines: usize,
}

impl<D: DiagonalBits> Fillings<D> {
    fn find(&mut self, unfilled: UnfilledSide<'_, D>) {
        debug_assert!(unfilled.lines.len() <= MAX_PLACES);
        self.keys.clear();
        self.paths.clear();
        self.lines = unfilled.lines.len();
        self.extend(unfilled, D::default(), 0);
    }

    fn extend(&mut self, UnfilledSide { lines, places }: UnfilledSide<'_, D>, taken: D, path: u64) {
        let Some((line, lines)) = lines.split_first() else {
            self.keys.push(taken);
            self.paths.push(path);
            return;
        };
        for place in members(line.open & places).filter(|&place| line.keys[place].avoids(taken)) {
            let rest = UnfilledSide { lines, places: places ^ 1 << place };
            self.extend(rest, taken | line.keys[place], path << PLACE_BITS | place as u64);
        }
    }

    fn places(&self, filling: usize) -> impl Iterator<Item = usize> + use<D> {
        let path = self.paths[filling];
        (0..self.lines).rev().map(move |later| (path >> (PLACE_BITS * later)) as usize % MAX_PLACES)
    }
}

/// The ways to fill both sides, numbered from 0.
#[derive(Default)]
pub(crate) struct FillingPairs<D> {
    sides: [Fillings<D>; 2],
    /// For each filling of the first side, the number of its first pair.
    starts: Vec<u64>,
    len: u64,
}

impl<D: DiagonalBits> FillingPairs<D> {
    pub fn find(&mut self, unfilled: [UnfilledSide<'_, D>; 2], monitor: &Monitor) -> Result<()> {
        for (side, unfilled) in self.sides.iter_mut().zip(unfilled) {
            side.find(unfilled);
        }
        self.starts.clear();
        self.len = 0;
        for keys in self.sides[0].keys.chunks(1024) {
            monitor.check()?;
            for &key in keys {
                self.starts.push(self.len);
                self.len += self.sides[1].keys.iter().filter(|other| other.avoids(key)).count() as u64;
            }
        }
        Ok(())
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// For each side, the place on each of its lines.
    pub fn get(&self, number: u64) -> [impl Iterator<Item = usize> + use<D>; 2] {
        let [first, second] = &self.sides;
        let filling = self.starts.partition_point(|&start| start <= number) - 1;
        let mut partners =
            (0..second.keys.len()).filter(|&other| second.keys[other].avoids(first.keys[filling]));
        let partner =
            partners.nth((number - self.starts[filling]) as usize).expect("there are so many pairs");
        [first.places(filling), second.places(partner)]
    }
}
