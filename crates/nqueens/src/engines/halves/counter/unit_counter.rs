//! Counting one unit on the processor, within a memory budget.

use super::key_stack::KeyList;
use super::keys::KeyLayout;
use super::pairs::{ListPair, PairCounter};
use super::side::Side;
use crate::board::members;
use crate::engines::counting::meter::{Meter, Span};
use crate::engines::halves::scheme::{Cut, JoinUnit, Unit};
use crate::engines::halves::tuning::MAX_SHARED_WIDTH;
use crate::error::Result;
use crate::simd::{AnyBackend, Backend, with_backend};

/// Two sides have two tables each, and a table has two levels while it grows.
const QUARTER_LEVELS: u64 = 8;

/// Whatever the budget, a list stays short enough for 32-bit offsets.
const MAX_RECORDS: u64 = 1 << 26;

/// One thread's tables and stacks, on any back end.
pub(crate) trait UnitCounter {
    fn count(&mut self, unit: Unit<'_>, meter: &mut Meter) -> Result<u128>;
}

/// A counter that stays within about `bytes`.
pub(crate) fn counter(backend: AnyBackend, bytes: u64) -> Box<dyn UnitCounter> {
    with_backend!(backend, backend => Box::new(VectorCounter::new(backend, bytes)))
}

struct VectorCounter<B: Backend> {
    backend: B,
    sides: [Side; 2],
    /// The cut that the tables were built for, if they cover all its rows.
    shared: Option<(Cut, KeyLayout)>,
    may_share: bool,
    pairs: PairCounter<B>,
    most_quarters: usize,
    most_halves: usize,
}

impl<B: Backend> UnitCounter for VectorCounter<B> {
    fn count(&mut self, unit: Unit<'_>, meter: &mut Meter) -> Result<u128> {
        match unit {
            Unit::Join(JoinUnit { cut, left_rows, weight }) => {
                Ok(weight * self.count_piece(cut, [left_rows, cut.rows ^ left_rows], Span::WHOLE, meter)?)
            }
            Unit::HalfTurn(search, first_rows) => search.count(first_rows, meter.monitor()),
        }
    }
}

impl<B: Backend> VectorCounter<B> {
    fn new(backend: B, bytes: u64) -> Self {
        // The keys of both sides may fill half of the wide stack. The other half is for the splits.
        let for_quarters = bytes / 4;
        let for_wide_keys = bytes / 2;
        let for_narrow_keys = bytes / 8;
        let for_each_half = for_wide_keys / 4;
        let records = |bytes: u64, words: u64| (bytes / (4 * words)).clamp(1, MAX_RECORDS) as usize;
        Self {
            backend,
            sides: Default::default(),
            shared: None,
            may_share: true,
            pairs: PairCounter::new(backend, for_wide_keys, for_narrow_keys),
            most_quarters: records(for_quarters / QUARTER_LEVELS, 4),
            most_halves: records(for_each_half, 2),
        }
    }

    /// Counts the solutions of `cut` whose halves use these rows. If the keys do not fit, it fixes one more
    /// queen in every possible way, and counts those pieces.
    fn count_piece(&mut self, cut: &Cut, rows: [u32; 2], span: Span, meter: &mut Meter) -> Result<u128> {
        debug_assert!(rows[0] & rows[1] == 0);
        debug_assert!((0..2).all(|side| rows[side].count_ones() as usize == cut.columns[side].len()));
        meter.check()?;
        let crowded = match self.generate(cut, rows) {
            Ok((halves, longest)) if cut.weighs_long_diagonals => {
                return self.weigh(halves, longest, span, meter);
            }
            Ok(([left, right], _)) => {
                return self.pairs.count_all(&[ListPair::new(&left, &right, 1)], span, meter).map(u128::from);
            }
            Err(Crowded { side }) => side,
        };
        self.may_share = false;
        let choices = |column: usize| cut.board.open[column] & rows[crowded];
        let Some(&column) = cut.columns[crowded].iter().find(|&&column| choices(column).count_ones() != 1)
        else {
            unreachable!("a side with one choice in each column has one key, which always fits");
        };
        let mut total = 0;
        for (row, index) in members(choices(column)).zip(0..) {
            let piece = Cut { board: cut.board.with_queen(row, column), ..cut.clone() };
            let span = span.part(index..index + 1, choices(column).count_ones().into());
            if meter.enters(span) {
                total += self.count_piece(&piece, rows, span, meter)?;
                meter.reach(span);
            }
        }
        Ok(total)
    }

    /// Puts the keys of both halves on the wide stack, and returns them and the bits of the longest diagonals.
    fn generate(&mut self, cut: &Cut, rows: [u32; 2]) -> Result<([KeyList; 2], [u64; 2]), Crowded> {
        let longest = self.build_tables(cut, rows)?;
        let keys = &mut self.pairs.wide.records;
        let mut halves = [0..0, 0..0];
        keys.truncate(0);
        for side in 0..2 {
            let start = keys.len();
            if !self.sides[side].append_keys(self.backend, rows[side], keys, self.most_halves) {
                return Err(Crowded { side });
            }
            halves[side] = start..keys.len();
            if halves[side].is_empty() {
                break;
            }
        }
        Ok((halves, longest))
    }

    fn build_tables(&mut self, cut: &Cut, rows: [u32; 2]) -> Result<[u64; 2], Crowded> {
        if let Some((_, layout)) = self.shared.as_ref().filter(|(built, _)| built == cut) {
            return Ok(layout.longest_bits());
        }
        self.shared = None;
        let layout = KeyLayout::new(cut);
        let longest = layout.longest_bits();
        self.may_share = self.may_share
            && cut.rows.count_ones() as usize <= MAX_SHARED_WIDTH
            && self.build(cut, &layout, [cut.rows; 2]).is_ok();
        if self.may_share {
            self.shared = Some((cut.clone(), layout));
        } else {
            self.build(cut, &layout, rows)?;
        }
        Ok(longest)
    }

    fn build(&mut self, cut: &Cut, layout: &KeyLayout, rows: [u32; 2]) -> Result<(), Crowded> {
        for (side, tables) in self.sides.iter_mut().enumerate() {
            if !tables.build(
                self.backend,
                &cut.board,
                layout,
                &cut.columns[side],
                rows[side],
                self.most_quarters,
            ) {
                return Err(Crowded { side });
            }
        }
        Ok(())
    }

    /// Counts the pairs for a cut that [weighs the longest diagonals](Cut::weighs_long_diagonals). It sorts each side's
    /// keys by which of those two diagonals they hold.
    fn weigh(
        &mut self,
        halves: [KeyList; 2],
        longest: [u64; 2],
        span: Span,
        meter: &mut Meter,
    ) -> Result<u128> {
        let stack = &mut self.pairs.wide;
        let [rising, falling] = longest;
        stack.begin();
        // Keys with both diagonals are dropped. A side's three lists are adjacent, so one range can span several.
        let [[left_neither, left_rising, left_falling], [right_neither, right_rising, right_falling]] =
            halves.map(|keys| {
                [0, rising, falling].map(|held| stack.push_matching(&keys, rising | falling, held))
            });
        let joins = [
            ListPair::new(&(left_neither.start..left_falling.end), &right_neither, 1),
            ListPair::new(&left_neither, &(right_rising.start..right_falling.end), 1),
            ListPair::new(&left_rising, &right_falling, 2),
            ListPair::new(&left_falling, &right_rising, 2),
        ];
        self.pairs.count_all(&joins, span, meter).map(u128::from)
    }
}

/// One side has more quarters or halves than the budget holds.
struct Crowded {
    side: usize,
}
