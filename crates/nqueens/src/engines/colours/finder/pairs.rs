//! Finding the placements of one colour in some cells. Each is a *pair*: a placement of each of the colour's two
//! lattices, where the two share no diagonal.
//!
//! ```text
//! for each cell:
//!     for each placement b of the second lattice in that cell:      # a vector of them at a time
//!         for each placement a of the first lattice in that cell:
//!             if a and b share no diagonal: a is a partner of b
//!         if b has any partner: write a record for b
//! ```
//!
//! The optimisations:
//!
//! 1. Test the same number of placements of the first lattice in every cell, and ignore the results past the end of
//!    the cell. The processor could not predict a loop whose length varies.
//! 2. Test only the first word of the keys, which has the 32 busiest diagonals, unless the two lattices also share one
//!    of the other, *quiet* diagonals.
//!
//! A record has a bit for each of up to 32 placements of the first lattice:
//!
//! ```text
//!   PARTNERS      │ bit i: placement start + i is a partner of b      │
//!   TAG           │ number of the cell      │ start                   │    16 bits each
//!   SECOND_PATH   │ the path of b                                     │
//! ```

use super::placements::{PlacementView, Placements, SLACK, SetRange};
use crate::engines::colours::counter::Cell;
use crate::engines::colours::lists::{BUSY, PATH, QUIET};
use crate::simd::{Appender, Backend, Records, Vector, kernel, lanes_below};

pub(super) const PARTNERS: usize = 0;
pub(super) const TAG: usize = 1;
pub(super) const SECOND_PATH: usize = 2;

/// Where a tag has the number of its cell.
pub(super) const CELL_SHIFT: u32 = 16;

/// The most partners in a record.
const MAX_PARTNERS: usize = u32::BITS as usize;
const _: () = assert!(MAX_PARTNERS <= SLACK);

/// The inner loop tests this many placements in a step.
const STEP: usize = 4;

/// The pairs of one colour.
#[derive(Default)]
pub(super) struct Pairs {
    pub records: Records<3>,
    /// The records of cell i are those in `bounds[i]..bounds[i + 1]`.
    pub bounds: Vec<u32>,
    /// No cell has more records.
    pub longest: usize,
}

impl Pairs {
    /// Overwrites the pairs with those of `cells`.
    pub fn find<B: Backend>(&mut self, backend: B, [first, second]: [&Placements; 2], cells: &[Cell]) {
        self.longest = second.longest * first.longest.div_ceil(MAX_PARTNERS);
        self.bounds.resize(cells.len() + 1, 0);
        self.records.truncate(0);
        if first.quiet & second.quiet == 0 {
            kernel!(backend, || self.add_cells::<B, false>(backend, [first, second], cells));
        } else {
            kernel!(backend, || self.add_cells::<B, true>(backend, [first, second], cells));
        }
    }

    #[inline(always)]
    fn add_cells<B: Backend, const HAS_QUIET: bool>(
        &mut self,
        backend: B,
        [first, second]: [&Placements; 2],
        cells: &[Cell],
    ) {
        let mut records = self.records.append(cells.len() * self.longest);
        let steps = first.longest.min(MAX_PARTNERS).div_ceil(STEP);
        let (first, second) = (first.view(), second.view());
        for ((&cell, bound), number) in cells.iter().zip(&mut self.bounds[1..]).zip(0..) {
            let (mut rest, seconds) = (Some(first.of_cell(cell)), second.of_cell(cell));
            while let Some(firsts) = rest {
                add_records::<B, HAS_QUIET>(
                    backend,
                    [(first, firsts), (second, seconds)],
                    steps,
                    number,
                    &mut records,
                );
                rest = firsts.after(MAX_PARTNERS);
            }
            *bound = records.added() as u32;
        }
    }
}

/// Tests up to 32 placements of the first lattice against some of the second.
#[inline(always)]
fn add_records<B: Backend, const HAS_QUIET: bool>(
    backend: B,
    [(first, firsts), (second, seconds)]: [(PlacementView<'_>, SetRange); 2],
    steps: usize,
    cell_number: u32,
    records: &mut Appender<'_, 3>,
) {
    let (tested, present) = (first.window(firsts.start), backend.splat(firsts.bits));
    let tag = backend.splat(cell_number << CELL_SHIFT | u32::from(firsts.start));
    let (mut at, mut left) = (seconds.start, usize::from(seconds.len));
    loop {
        let [busy, quiet, paths] = second.window(at);
        let key = [backend.load(busy), backend.load(quiet)];
        let partners = present & partners::<B, HAS_QUIET>(backend, key, tested, steps);
        let keep = lanes_below::<B>(left) & !partners.zero_lanes();
        // The tag is the same in all lanes, and so needs no compressing.
        let record = [partners, tag, backend.load(paths)];
        records.push_mapped::<B>(record, keep, |word, kept| if word == TAG { tag } else { kept });
        if left <= B::LANES {
            return;
        }
        (at, left) = (at + B::LANES as u16, left - B::LANES);
    }
}

/// For the key in each lane, a bit for each of the first `steps` × [`STEP`] other keys that shares no diagonal
/// with it.
#[inline(always)]
fn partners<B: Backend, const HAS_QUIET: bool>(
    backend: B,
    key: [B::Vector; 2],
    [busy, quiet, _]: [&[u32; SLACK]; 3],
    steps: usize,
) -> B::Vector {
    let mut partners = backend.splat(0);
    // The loop has a constant length, so that the compiler unrolls it.
    for step in 0..MAX_PARTNERS / STEP {
        for at in STEP * step..STEP * (step + 1) {
            let mut shared = key[BUSY] & backend.splat(busy[at]);
            if HAS_QUIET {
                shared = shared | key[QUIET] & backend.splat(quiet[at]);
            }
            partners = partners | shared.where_zero(backend.splat(1 << at));
        }
        if step + 1 >= steps {
            break;
        }
    }
    partners
}

/// Takes the records from `from` on, whose first words must be `PARTNERS` and `TAG`, and copies each once for each of
/// its partners. In each copy, it replaces the word `PARTNERS` with the path of that partner.
#[inline(always)]
pub(super) fn expand<B: Backend, const WORDS: usize>(
    backend: B,
    first: &Placements,
    records: &mut Records<WORDS>,
    from: usize,
) {
    records.copy_for_each_bit(backend, PARTNERS, from);
    let ([partners, tags], paths) = (records.words_mut([PARTNERS, TAG], from), first.view().words[PATH]);
    for (partners, &tag) in partners.iter_mut().zip(&*tags) {
        *partners = paths[usize::from(tag as u16) + partners.trailing_zeros() as usize];
    }
}
