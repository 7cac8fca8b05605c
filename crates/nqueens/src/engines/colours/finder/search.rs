//! Sharing the units of an empty board's count among the threads.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::assembly::{TakeBoards, assemble};
use super::placements::{EvenPlacements, OddPlacements, QUEENS_IN_A_PATH};
use super::term::TermFinder;
use crate::engines::colours::lattices::{EVEN, ODD};
use crate::engines::colours::lists::Lister;
use crate::engines::colours::scheme::{BlackRows, BundleUnit, Family, Numbering};
use crate::engines::listing::boards::MAX_SIZE;
use crate::error::Result;
use crate::machine::{Monitor, lock};
use crate::simd::Backend;

/// A search for one solution of each class, which any number of threads may work on.
pub(crate) struct ClassFinder<B: Backend> {
    backend: B,
    numbering: Numbering,
    /// The families that still have units to do. A finished family is dropped, which frees its placements.
    families: Mutex<VecDeque<Arc<SharedFamily>>>,
}

struct SharedFamily {
    index: usize,
    units_taken: AtomicU64,
    /// The placements for each set of even black rows, and for each set of odd black rows.
    placements: [Vec<OnceLock<(EvenPlacements, OddPlacements)>>; 2],
}

impl SharedFamily {
    fn new(family: &Family) -> Arc<Self> {
        let placements = family.rows.each_ref().map(|sets| sets.iter().map(|_| OnceLock::new()).collect());
        Arc::new(Self { index: family.index, units_taken: AtomicU64::new(0), placements })
    }

    fn next_unit<'a>(&self, family: &'a Family) -> Option<BundleUnit<'a>> {
        let index = self.units_taken.fetch_add(1, Relaxed);
        (index < family.len()).then(|| family.get(index))
    }
}

impl<B: Backend> ClassFinder<B> {
    pub fn new(backend: B, size: usize) -> Self {
        debug_assert!((4..=MAX_SIZE).contains(&size));
        let numbering = Numbering::of(&(size as u32).into(), false).expect("the board is within the limit");
        // A path holds eight queens. Up to n = 18, nine in a lattice would leave the other colour no line, and no
        // solution is all of one colour. So we can skip such a family.
        let fits_paths = |family: &&Family| {
            numbering
                .colours
                .iter()
                .flat_map(|colour| family.queens(colour))
                .all(|queens| queens <= QUEENS_IN_A_PATH)
        };
        let families =
            Mutex::new(numbering.families.iter().filter(fits_paths).map(SharedFamily::new).collect());
        Self { backend, numbering, families }
    }

    /// Takes units until none is left. Over all threads, `take` gets a solution of each class, and more than one of a
    /// few classes.
    pub fn work(&self, monitor: &Monitor, take: &mut TakeBoards<'_, B>) -> Result<()> {
        let (mut lister, mut finder) = (Lister::default(), TermFinder::new(self.backend));
        let first_family = || lock(&self.families).front().cloned();
        while let Some(shared) = first_family() {
            let family = &self.numbering.families[shared.index];
            let mut on_rows = |parity: usize, set: usize| -> Result<&(EvenPlacements, OddPlacements)> {
                let placements = &shared.placements[parity][set];
                if let Some(listed) = placements.get() {
                    return Ok(listed);
                }
                // Another thread may be listing them too. One list is then thrown away, which beats waiting.
                let listed = self.list(family, parity, set, &mut lister, monitor)?;
                Ok(placements.get_or_init(|| listed))
            };
            while let Some(BundleUnit { evens, odd, .. }) = shared.next_unit(family) {
                let terms = family.counted(evens).map(|even| BlackRows { family, even, odd });
                for rows in terms.filter(|rows| rows.has_weight()) {
                    monitor.check()?;
                    let (black_evens, white_odds) = on_rows(EVEN, rows.even)?;
                    let (white_evens, black_odds) = on_rows(ODD, odd)?;
                    let paths = finder.find(rows, [(black_evens, black_odds), (white_evens, white_odds)]);
                    assemble(self.backend, &self.numbering, rows, paths, take);
                }
            }
            lock(&self.families).pop_front_if(|first| first.index == shared.index);
        }
        Ok(())
    }

    /// The placements of the two lattices with rows of this parity, when the black queens take this set of them.
    fn list(
        &self,
        family: &Family,
        parity: usize,
        set: usize,
        lister: &mut Lister,
        monitor: &Monitor,
    ) -> Result<(EvenPlacements, OddPlacements)> {
        let [black, white] = &self.numbering.colours;
        let lattices = if parity == EVEN {
            [&black.build_side, &white.build_side]
        } else {
            [&white.probe_side, &black.probe_side]
        };
        let rows = |column_parity: usize| lattices[column_parity].rows(family.rows[parity][set]);
        // Even rows go with only some sets of columns, and odd rows with any.
        let wanted =
            if parity == EVEN { family.column_sets(set) } else { family.columns.each_ref().map(Vec::len) };
        let sets = |column_parity: usize| {
            lattices[column_parity].columns_of(&family.columns[column_parity][..wanted[column_parity]])
        };

        lister.prepare(self.backend, &rows(EVEN), lattices[EVEN].width, usize::MAX);
        let evens =
            EvenPlacements::new(lister.list(self.backend, &sets(EVEN), 0, usize::MAX, monitor)?, rows(EVEN));
        lister.prepare(self.backend, &rows(ODD), lattices[ODD].width, usize::MAX);
        Ok((evens, OddPlacements::new::<B>(lister.list(self.backend, &sets(ODD), 0, usize::MAX, monitor)?)))
    }
}
