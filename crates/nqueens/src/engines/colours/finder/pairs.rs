//! One colour's placements in some cells: the pairs, from its two lattices, that share no diagonal.
//!
//! Cells with the same even columns share one list. Their other lists are put end to end, which fills the vectors.

use crate::engines::colours::counter::{BUSY, PATH, QUIET, Stream};
use crate::engines::colours::lattices::{EVEN, ODD};
use crate::simd::{Backend, MAX_LANES, Records, Vector, lanes_below};

/// A placement of one colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    /// The number of its cell, among those that were asked for.
    pub cell: u32,
    /// In the lattice of the even columns, and in that of the odd ones.
    pub paths: [u32; 2],
}

/// A placement on odd columns goes by a tag: the number of its cell, above its place in its list.
const CELL_SHIFT: u32 = 18;

/// The words of a hit: a tag, the first of some placements on even columns, and a bit for each that it goes with.
const TAG: usize = 0;
const FIRST: usize = 1;
const PARTNERS: usize = 2;

#[derive(Default)]
pub(super) struct PairFinder {
    /// The busy diagonals and the tags of the lists that are end to end.
    odds: Records<2>,
    /// For each set of even columns, where its lists end among those. It is 0 if there are none.
    ends: Vec<usize>,
    hits: Records<3>,
}

impl PairFinder {
    /// Replaces `pairs`. The `lists` are those of the lattices with even and with odd columns, and `cells` has the
    /// places of their sets, in order.
    pub fn find<B: Backend>(
        &mut self,
        backend: B,
        lists: [Stream<'_>; 2],
        cells: &[[usize; 2]],
        pairs: &mut Vec<Pair>,
    ) {
        // A board of 18 has at most 126² cells. This is no `debug_assert!`, since a tag too small would go unnoticed.
        assert!(cells.len() <= 1 << (u32::BITS - CELL_SHIFT) && lists[ODD].range().end <= 1 << CELL_SHIFT);
        self.hits.truncate(0);
        backend.enter(
            #[inline(always)]
            || {
                self.gather(backend, lists[ODD], cells);
                self.compare(backend, lists[EVEN]);
                pairs.clear();
                while self.hits.len() > 0 {
                    self.take_one_of_each(backend, lists, pairs);
                }
            },
        );
    }

    #[inline(always)]
    fn gather<B: Backend>(&mut self, backend: B, list: Stream<'_>, cells: &[[usize; 2]]) {
        let lanes = backend.load(&std::array::from_fn::<_, MAX_LANES, _>(|lane| lane as u32));
        let len = |&[_, odd]: &[usize; 2]| (list.bounds[odd + 1] - list.bounds[odd]) as usize;
        self.odds.truncate(0);
        let mut odds = self.odds.append(cells.iter().map(len).sum());
        self.ends.clear();
        self.ends.resize(cells[cells.len() - 1][EVEN] + 1, 0);
        for (&[even, odd], cell) in cells.iter().zip(0..) {
            let (mut at, end) = (list.bounds[odd], list.bounds[odd + 1]);
            while at < end {
                let busy = backend.load(&list.words[BUSY][at as usize..]);
                let tags = backend.splat(cell << CELL_SHIFT | at) + lanes;
                odds.push_first::<B>([busy, tags], B::LANES.min((end - at) as usize));
                at += B::LANES as u32;
            }
            self.ends[even] = odds.added();
        }
    }

    /// Compares the gathered placements with those on the even columns of their cells, on the busy diagonals.
    #[inline(always)]
    fn compare<B: Backend>(&mut self, backend: B, evens: Stream<'_>) {
        let odds = self.odds.view();
        let mut done = 0;
        for (&end, set) in self.ends.iter().zip(evens.bounds.windows(2)).filter(|&(&end, _)| end > 0) {
            for first in (set[0]..set[1]).step_by(u32::BITS as usize) {
                let keys = &evens.words[BUSY][first as usize..set[1].min(first + u32::BITS) as usize];
                let mut hits = self.hits.append(end - done + B::LANES);
                // Two vectors share the work of going through the keys.
                for at in (done..end).step_by(2 * B::LANES) {
                    let places = [at, end.min(at + B::LANES)];
                    let records = [odds.load(backend, places[0]), odds.load(backend, places[1])];
                    let (mut partners, mut bit) = ([backend.splat(0); 2], backend.splat(1));
                    for &key in keys {
                        for (partners, [busy, _]) in partners.iter_mut().zip(records) {
                            *partners = *partners | bit & ones_where_zero(backend, busy & backend.splat(key));
                        }
                        bit = bit + bit;
                    }
                    for ((partners, [_, tags]), at) in partners.into_iter().zip(records).zip(places) {
                        let has_any = !partners.zero_lanes() & lanes_below::<B>(end - at);
                        hits.push::<B>([tags, backend.splat(first), partners], has_any);
                    }
                }
            }
            done = end;
        }
    }

    /// Takes the first partner out of each hit, and drops the hits that have no more. That needs no branch.
    #[inline(always)]
    fn take_one_of_each<B: Backend>(
        &mut self,
        backend: B,
        [evens, odds]: [Stream<'_>; 2],
        pairs: &mut Vec<Pair>,
    ) {
        let mut len = pairs.len();
        pairs.resize(len + self.hits.len(), Pair::default());
        let [tags, firsts, partners] = [TAG, FIRST, PARTNERS].map(|word| self.hits.word(word));
        for ((&tag, &first), &partners) in tags.iter().zip(firsts).zip(partners) {
            let (even, odd) =
                ((first + partners.trailing_zeros()) as usize, tag as usize % (1 << CELL_SHIFT));
            pairs[len] =
                Pair { cell: tag >> CELL_SHIFT, paths: [evens.words[PATH][even], odds.words[PATH][odd]] };
            len += usize::from(evens.words[QUIET][even] & odds.words[QUIET][odd] == 0);
        }
        pairs.truncate(len);
        self.hits.retain(
            backend,
            #[inline(always)]
            |[tags, firsts, partners]| {
                let others = partners & (partners + backend.splat(u32::MAX));
                ([tags, firsts, others], !others.zero_lanes())
            },
        );
    }
}

#[inline(always)]
fn ones_where_zero<B: Backend>(backend: B, vector: B::Vector) -> B::Vector {
    // 0 or 1, less one.
    vector.min(backend.splat(1)) + backend.splat(u32::MAX)
}
