//! Finding the placements of one colour in some cells. Each is a *pair*: a placement on the even rows and a placement
//! on the odd rows that share no diagonal.
//!
//! ```text
//! for each cell:
//!     for each group on the even rows, and each group on the odd rows, of that cell:        # one *test*
//!         matches = the AND of a look-up for each queen on the even rows
//!         for each bit of matches: output the two placements that it stands for
//! ```
//!
//! The processor could not predict the lengths of the inner loops. So we first write down all tests, then run them all,
//! and then take all their bits apart. None of those three steps branches on a single cell.

use super::groups::Groups;
use super::placements::ColourPlacements;
use super::tables::{EVEN_GROUP, QUEENS_IN_A_PATH, odd_group};
use crate::engines::colours::counter::{Cell, OCTET};
use crate::engines::colours::lattices::{EVEN, MAX_WIDTH, ODD};
use crate::simd::{Backend, MAX_LANES, Records, STRIP, Vector, kernel, lanes_below};

/// A pair is a record of three words. A test has the first two, and the positions in it are those of its groups.
///
/// ```text
///   POSITIONS   │ of the placement on the odd rows │ of the placement on the even rows │    16 bits each
///   LABEL       │ the word that the caller gave with the cell                          │
///   MATCHES     │ a lane of the test's result, while it is being taken apart           │
/// ```
pub(super) type Pairs = Records<3>;
pub(super) const POSITIONS: usize = 0;
pub(super) const LABEL: usize = 1;
const MATCHES: usize = 2;

/// Where `POSITIONS` has the lattice on the rows of this parity.
const fn shift(row_parity: usize) -> u32 {
    u16::BITS * row_parity as u32
}

#[inline(always)]
pub(super) fn position(positions: u32, row_parity: usize) -> usize {
    usize::from((positions >> shift(row_parity)) as u16)
}

/// The memory for finding pairs.
#[derive(Default)]
pub(super) struct PairFinder {
    tests: Records<2>,
}

impl PairFinder {
    /// Overwrites `pairs` with those of `cells`, in no order. Each cell has its label.
    pub fn find<B: Backend>(
        &mut self,
        backend: B,
        colour: ColourPlacements<'_, B>,
        (cells, labels): (&[Cell], &[u32]),
        pairs: &mut Pairs,
    ) {
        kernel!(backend, || self.write_tests(colour, cells, labels));
        pairs.truncate(0);
        match colour.evens.rows.len() {
            4 => self.run_tests::<B, 4>(backend, colour, pairs),
            5 => self.run_tests::<B, 5>(backend, colour, pairs),
            _ => self.run_tests::<B, QUEENS_IN_A_PATH>(backend, colour, pairs),
        }
        kernel!(backend, || take_apart(backend, pairs));
    }

    #[inline(always)]
    fn write_tests<B: Backend>(&mut self, colour: ColourPlacements<'_, B>, cells: &[Cell], labels: &[u32]) {
        let (evens, odds) = (&colour.evens.groups, &colour.odds.groups);
        self.tests.truncate(0);
        let mut tests = self.tests.extend(cells.len() * evens.most_in_a_set * odds.most_in_a_set + 1);
        for (positions, cell) in tests[POSITIONS].iter_mut().zip(cells) {
            let (even, odd) = (cell.set(colour.column_parities[EVEN]), cell.set(colour.column_parities[ODD]));
            *positions = ((even * EVEN_GROUP) << shift(EVEN) | (odd * odd_group::<B>()) << shift(ODD)) as u32;
        }
        tests[LABEL][..cells.len()].copy_from_slice(labels);
        let len = add_further_groups(&mut tests, cells.len(), ODD, odds, odd_group::<B>());
        let len = add_further_groups(&mut tests, len, EVEN, evens, EVEN_GROUP);
        self.tests.truncate(len);
    }

    /// Adds a record for each lane of a result that has any match.
    fn run_tests<B: Backend, const QUEENS: usize>(
        &self,
        backend: B,
        ColourPlacements { evens, odds, .. }: ColourPlacements<'_, B>,
        pairs: &mut Pairs,
    ) {
        kernel!(backend, move || {
            let rows: [usize; QUEENS] = std::array::from_fn(|queen| evens.rows[queen] % MAX_WIDTH);
            let columns = evens.columns.as_chunks::<QUEENS>().0;
            let (tables, tables_in_a_group) = (&odds.tables[..], odds.tables_in_a_group);
            let lane_starts = backend.load(&std::array::from_fn::<_, MAX_LANES, _>(first_of_lane));
            let mut pairs = pairs.append(self.tests.len() * B::LANES);
            for (&positions, &label) in self.tests.word(POSITIONS).iter().zip(self.tests.word(LABEL)) {
                let columns = &columns[position(positions, EVEN) / EVEN_GROUP];
                let first_table = position(positions, ODD) / odd_group::<B>() * tables_in_a_group;
                let tables = &tables[first_table..first_table + MAX_WIDTH];
                let mut matches = backend.splat(u32::MAX);
                for queen in 0..QUEENS {
                    matches = matches & tables[rows[queen]].shuffle_bytes(&columns[queen]);
                }
                let record = [backend.splat(positions) + lane_starts, backend.splat(label), matches];
                pairs.push_few::<B>(record, matches.zero_lanes() ^ lanes_below::<B>(B::LANES));
            }
        });
    }
}

/// Takes `len` tests of the first groups of one lattice, and adds a copy for each further group of their sets. Returns
/// how many tests there are then.
#[inline(always)]
fn add_further_groups(
    [positions, labels]: &mut [&mut [u32]; 2],
    mut len: usize,
    row_parity: usize,
    groups: &Groups,
    group_len: usize,
) -> usize {
    let mut newest = 0..len;
    for _ in 1..groups.most_in_a_set {
        for test in newest.clone() {
            let own = position(positions[test], row_parity);
            let next = usize::from(groups.next[own / group_len]);
            // If there is no next group, the following copy overwrites this one.
            positions[len] = positions[test] ^ ((own ^ next) as u32) << shift(row_parity);
            labels[len] = labels[test];
            len += usize::from(next != 0);
        }
        newest = newest.end..len;
    }
    len
}

/// The positions of the pair that the lowest bit of a lane stands for, counted from the starts of their groups. Each
/// strip of a result is for an octet on the odd rows, and each byte of it for a placement on the even rows.
fn first_of_lane(lane: usize) -> u32 {
    let first_byte = lane * size_of::<u32>();
    ((first_byte % STRIP) << shift(EVEN) | (first_byte / STRIP * OCTET) << shift(ODD)) as u32
}

/// Copies each record for each of its matches, and moves the positions of the copy on to that match.
#[inline(always)]
fn take_apart<B: Backend>(backend: B, pairs: &mut Pairs) {
    pairs.copy_for_each_bit(backend, MATCHES, 0);
    let len = pairs.len();
    pairs.pad();
    let [positions, matches] = pairs.words_mut([POSITIONS, MATCHES], 0);
    for (positions, matches) in positions.chunks_exact_mut(B::LANES).zip(matches.chunks_exact(B::LANES)) {
        // Adding all ones subtracts 1, which sets just the bits below the lowest match.
        let (matches, ones) = (backend.load(matches), backend.splat(u32::MAX));
        let bit = ((matches + ones) & (matches ^ ones)).count_ones();
        let (even, odd) = (bit >> OCTET.ilog2(), bit & backend.splat(OCTET as u32 - 1));
        (backend.load(positions) + (even << shift(EVEN)) + (odd << shift(ODD))).store(positions);
    }
    pairs.truncate(len);
}
