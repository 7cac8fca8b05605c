//! Finding the placements of one colour in some cells. Each is a *pair*: a placement on the even rows and a placement
//! on the odd rows that share no diagonal.
//!
//! ```text
//! for each cell:
//!     for each group on the even rows, and each group on the odd rows, of that cell:        # one *comparison*
//!         matches = the AND of a look-up for each queen on the even rows
//!         for each bit of matches: output the two placements that it stands for
//! ```
//!
//! The processor could not predict the lengths of the inner loops. So we first write down all comparisons, then make
//! them, and then take all their bits apart. None of those steps branches on a single cell.
//!
//! The matches of a comparison are one vector:
//!
//! ```text
//!   strip    │ odd placements 0 to 7                │ odd placements 8 to 15               │ …
//!   byte     │ even 0 │ even 1 │    …     │ even 15 │ even 0 │ even 1 │    …     │ even 15 │
//!   bit        one for each of the strip's eight odd placements
//! ```

use super::groups::LatticeGroups;
use super::placements::ColourPlacements;
use super::tables::{EVEN_GROUP, LOOK_UPS, odd_group};
use crate::engines::colours::counter::{Cell, OCTET};
use crate::engines::colours::lattices::{EVEN, MAX_WIDTH, ODD};
use crate::engines::colours::tuning::COMPARISONS_AT_ONCE;
use crate::simd::{Backend, MAX_LANES, Records, STRIP, Vector, kernel, lanes_below};

/// A pair is a record of three words:
///
/// ```text
///   POSITIONS   │ of the placement on the odd rows │ of the placement on the even rows │    16 bits each
///   LABEL       │ the word that the caller gave with the cell                          │
///   MATCHES     │ one lane of the matches, while they are being taken apart            │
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
pub(super) struct PairFinder<B: Backend> {
    backend: B,
    /// Each has the `POSITIONS` at which its two groups start, and a `LABEL`.
    comparisons: Records<2>,
    matches: Vec<B::Vector>,
}

impl<B: Backend> PairFinder<B> {
    pub fn new(backend: B) -> Self {
        Self {
            backend,
            comparisons: Records::default(),
            matches: vec![backend.splat(0); COMPARISONS_AT_ONCE],
        }
    }

    /// Overwrites `pairs` with those of `cells`, in no order. Each cell has its label.
    pub fn find(
        &mut self,
        colour: ColourPlacements<'_, B>,
        cells: &[Cell],
        labels: &[u32],
        pairs: &mut Pairs,
    ) {
        let backend = self.backend;
        kernel!(backend, || self.write_comparisons(colour, cells, labels));
        let compare = match colour.evens.rows.len() {
            queens if queens == LOOK_UPS[0] => compare::<B, { LOOK_UPS[0] }>,
            queens if queens == LOOK_UPS[1] => compare::<B, { LOOK_UPS[1] }>,
            _ => compare::<B, { LOOK_UPS[2] }>,
        };
        pairs.truncate(0);
        let [positions, labels] =
            [POSITIONS, LABEL].map(|word| self.comparisons.word(word).chunks(COMPARISONS_AT_ONCE));
        for (positions, labels) in positions.zip(labels) {
            // As one loop, these two take a quarter longer.
            compare(backend, colour, positions, &mut self.matches);
            add_lanes(backend, positions, labels, &self.matches, pairs);
        }
        kernel!(backend, || take_apart(backend, pairs));
    }

    #[inline(always)]
    fn write_comparisons(&mut self, colour: ColourPlacements<'_, B>, cells: &[Cell], labels: &[u32]) {
        let (evens, odds) = (&colour.evens.groups, &colour.odds.groups);
        self.comparisons.truncate(0);
        // `add_further_groups` writes one past the end.
        let mut all = self.comparisons.extend(cells.len() * evens.most_in_a_set * odds.most_in_a_set + 1);
        for (positions, cell) in all[POSITIONS].iter_mut().zip(cells) {
            let even = cell.set(colour.column_parities[EVEN]) * EVEN_GROUP;
            let odd = cell.set(colour.column_parities[ODD]) * odd_group::<B>();
            *positions = (even << shift(EVEN) | odd << shift(ODD)) as u32;
        }
        all[LABEL][..cells.len()].copy_from_slice(labels);
        let len = add_further_groups(&mut all, cells.len(), ODD, odds, odd_group::<B>());
        let len = add_further_groups(&mut all, len, EVEN, evens, EVEN_GROUP);
        self.comparisons.truncate(len);
    }
}

/// Takes `len` comparisons, which have the first groups of one lattice. Adds a copy of each for every further group of
/// its set, and returns how many there are then.
#[inline(always)]
fn add_further_groups(
    [positions, labels]: &mut [&mut [u32]; 2],
    mut len: usize,
    row_parity: usize,
    groups: &LatticeGroups,
    group_len: usize,
) -> usize {
    let other_lattice = !(u32::from(u16::MAX) << shift(row_parity));
    let mut newest = 0..len;
    for _ in 1..groups.most_in_a_set {
        for at in newest.clone() {
            let next = groups.next[position(positions[at], row_parity) / group_len];
            // If there is no next group, the following copy overwrites this one.
            positions[len] = positions[at] & other_lattice | u32::from(next) << shift(row_parity);
            labels[len] = labels[at];
            len += usize::from(next != 0);
        }
        newest = newest.end..len;
    }
    len
}

/// Writes the matches of the groups at each of the `positions`.
fn compare<B: Backend, const QUEENS: usize>(
    backend: B,
    ColourPlacements { evens, odds, .. }: ColourPlacements<'_, B>,
    positions: &[u32],
    matches: &mut [B::Vector],
) {
    kernel!(backend, move || {
        // Each row is below `MAX_WIDTH`, and saying so spares a bounds check for each queen.
        let rows: [usize; QUEENS] = std::array::from_fn(|queen| evens.rows[queen] % MAX_WIDTH);
        let columns = evens.columns.as_chunks::<QUEENS>().0;
        let (tables, tables_in_a_group) = (&odds.tables[..], odds.tables_in_a_group);
        for (&positions, matches) in positions.iter().zip(matches) {
            let columns = &columns[position(positions, EVEN) / EVEN_GROUP];
            let first_table = position(positions, ODD) / odd_group::<B>() * tables_in_a_group;
            let tables = &tables[first_table..first_table + MAX_WIDTH];
            let mut safe = backend.splat(u32::MAX);
            for queen in 0..QUEENS {
                safe = safe & tables[rows[queen]].shuffle_bytes(&columns[queen]);
            }
            *matches = safe;
        }
    });
}

/// Adds a record for each lane that has any match. Its positions are those of the lane's lowest bit.
fn add_lanes<B: Backend>(
    backend: B,
    positions: &[u32],
    labels: &[u32],
    matches: &[B::Vector],
    pairs: &mut Pairs,
) {
    kernel!(backend, move || {
        let lowest_bits = backend.load(&std::array::from_fn::<_, MAX_LANES, _>(|lane| {
            let byte = lane * size_of::<u32>();
            ((byte % STRIP) << shift(EVEN) | (byte / STRIP * OCTET) << shift(ODD)) as u32
        }));
        let mut pairs = pairs.append(positions.len() * B::LANES);
        for ((&positions, &label), &matches) in positions.iter().zip(labels).zip(matches) {
            let record = [backend.splat(positions) + lowest_bits, backend.splat(label), matches];
            pairs.push_few::<B>(record, matches.zero_lanes() ^ lanes_below::<B>(B::LANES));
        }
    });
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
