//! The placements of the four lattices, for the black rows that the finder is working on.

use std::collections::HashMap;

use super::groups::MAX_POSITIONS;
use super::tables::{EvenGroups, MAX_GROUP, OddGroups};
use crate::engines::colours::counter::{ProbeList, Product};
use crate::engines::colours::lattices::{BLACK, EVEN, Lattice, ODD, WHITE};
use crate::engines::colours::lists::{Lister, QUEENS_IN_A_PATH};
use crate::engines::colours::scheme::BlackRows;
use crate::engines::colours::tuning::EVEN_ROWS_AT_ONCE;
use crate::error::{Error, Result};
use crate::machine::Monitor;
use crate::simd::Backend;

/// The memory for each placement of the longest list. The lister needs about half of it, and the cache of the even rows
/// gets a quarter. The last quarter is for the tables: up to 28 bytes in the colour with many placements, and padding.
const BYTES_PER_PLACEMENT: usize = 128;

/// The placements of one colour.
#[derive(Clone, Copy)]
pub(super) struct ColourPlacements<'a, B: Backend> {
    pub evens: &'a EvenGroups,
    pub odds: &'a OddGroups<B>,
    /// The even rows and the odd rows that its queens take.
    pub rows: [u32; 2],
    /// The parity of the columns of its lattice on the even rows, and of that on the odd rows.
    pub column_parities: [usize; 2],
}

/// Keeps the placements of one term for the next terms. Those go through a few sets of even rows for each set of odd
/// rows.
pub(super) struct PlacementCache<B: Backend> {
    backend: B,
    lister: WholeLister,
    /// The most bytes in `evens`.
    room: usize,
    family: usize,
    /// For each set of even rows, the placements of black and of white.
    evens: HashMap<usize, [EvenGroups; 2]>,
    /// The same for the last set of odd rows.
    odd: Option<usize>,
    odds: [OddGroups<B>; 2],
}

impl<B: Backend> PlacementCache<B> {
    pub fn within(backend: B, bytes: usize) -> Self {
        Self {
            backend,
            lister: WholeLister { lister: Lister::default(), most: bytes / BYTES_PER_PLACEMENT },
            room: bytes / 4,
            family: 0,
            evens: HashMap::new(),
            odd: None,
            odds: Default::default(),
        }
    }

    /// The placements of black, and those of white. Fails with [`Error::TooLarge`] if a lattice has too many.
    pub fn get(&mut self, product: &Product<'_>, monitor: &Monitor) -> Result<[ColourPlacements<'_, B>; 2]> {
        let Product { colours, rows, .. } = *product;
        if self.family != rows.family.index {
            (self.family, self.evens, self.odd) = (rows.family.index, HashMap::new(), None);
        }
        if !self.evens.contains_key(&rows.even) {
            self.add_evens(product, monitor)?;
        }
        if self.odd != Some(rows.odd) {
            self.replace_odds(product, monitor)?;
        }
        let evens = &self.evens[&rows.even];
        Ok([BLACK, WHITE].map(|colour| {
            let lattices = [&colours[colour].build_side, &colours[colour].probe_side];
            ColourPlacements {
                evens: &evens[colour],
                odds: &self.odds[colour],
                rows: [EVEN, ODD].map(|parity| lattices[parity].filled_rows(rows.set(parity))),
                column_parities: lattices.map(|lattice| lattice.column_parity),
            }
        }))
    }

    fn add_evens(&mut self, &Product { colours, rows, .. }: &Product<'_>, monitor: &Monitor) -> Result<()> {
        self.evens.retain(|even, _| even / EVEN_ROWS_AT_ONCE == rows.even / EVEN_ROWS_AT_ONCE);
        if self.evens.values().flatten().map(EvenGroups::bytes).sum::<usize>() > self.room {
            self.evens.clear();
        }
        let [black, white] = colours.each_ref().map(|colour| {
            let list = self.lister.list(self.backend, &colour.build_side, EVEN, rows, None, monitor)?;
            Ok::<_, Error>(EvenGroups::new(list, colour.build_side.filled_rows(rows.set(EVEN))))
        });
        self.evens.insert(rows.even, [black?, white?]);
        Ok(())
    }

    fn replace_odds(&mut self, product: &Product<'_>, monitor: &Monitor) -> Result<()> {
        let Product { colours, rows, probe_lists, .. } = *product;
        self.odd = None;
        for ((colour, cached), groups) in colours.iter().zip(probe_lists).zip(&mut self.odds) {
            let list = self.lister.list(self.backend, &colour.probe_side, ODD, rows, cached, monitor)?;
            let has_even_queens = colour.build_side.queens(rows.set(EVEN)) > 0;
            groups.fill(self.backend, list, if has_even_queens { colour.build_side.all_rows() } else { &[] });
        }
        self.odd = Some(rows.odd);
        Ok(())
    }
}

/// Lists all placements of a lattice at once, or none.
struct WholeLister {
    lister: Lister,
    /// The most placements that the memory holds.
    most: usize,
}

impl WholeLister {
    /// The placements of the lattice on the rows with this parity. The counter may have `cached` them.
    fn list<'a, B: Backend>(
        &'a mut self,
        backend: B,
        lattice: &Lattice,
        row_parity: usize,
        rows: BlackRows<'_>,
        cached: Option<ProbeList<'a>>,
        monitor: &Monitor,
    ) -> Result<ProbeList<'a>> {
        let too_large = || Error::TooLarge("a lattice has too many placements for the finder".into());
        if lattice.queens(rows.set(row_parity)) > QUEENS_IN_A_PATH {
            return Err(too_large());
        }
        // Even rows go with only some sets of columns, and odd rows with any.
        let mut sets = &rows.family.columns[lattice.column_parity][..];
        if row_parity == EVEN {
            sets = &sets[..rows.family.column_sets(rows.even)[lattice.column_parity]];
        }
        // Padding adds up to a group to each set.
        let most = self.most.min(MAX_POSITIONS - sets.len() * MAX_GROUP);
        let list = match cached {
            Some(list) => list,
            None => {
                self.lister.prepare(backend, &lattice.rows(rows.set(row_parity)), lattice.width, most);
                ProbeList::of(self.lister.list(backend, &lattice.columns_of(sets), 0, most, monitor)?)
            }
        };
        if list.sets() < sets.len() || list.range().len() > most { Err(too_large()) } else { Ok(list) }
    }
}
