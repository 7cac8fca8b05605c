use super::pairs::{LABEL, POSITIONS, PairFinder, Pairs, position};
use super::placements::ColourPlacements;
use super::tables::{EVEN_GROUP, EvenGroups, MAX_GROUP, OddGroups};
use crate::board::Masks;
use crate::engines::colours::counter::ProbeList;
use crate::engines::colours::lattices::{Colour, EVEN, ODD, colours};
use crate::engines::colours::lists::{BUSY, Lister, PATH, QUEENS_IN_A_PATH, QUIET};
use crate::machine::{Draws, Monitor};
use crate::simd::{Backend, Simd, with_backend};

const SIZE: usize = 24;

/// More sets on the odd rows than a block of tables has groups.
const SETS: [usize; 2] = [3, 35];

/// A pair's cell, and its two paths.
type Pair = (u32, [u32; 2]);

/// The black squares of a board, with random rows and sets of columns for so many queens in each lattice.
struct Case {
    black: Colour,
    rows: [u32; 2],
    columns: [Vec<u32>; 2],
}

impl Case {
    fn new(queens: [usize; 2]) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut board = Masks::of(&(SIZE as u32).into()).unwrap();
        for (column, open) in board.open[..SIZE].iter_mut().enumerate() {
            // Long placements are many, unless some squares are closed.
            let open_share = 5.3 / queens[column % 2] as f64;
            *open = (0..SIZE).map(|row| u32::from(random.f64() < open_share) << row).sum();
        }
        let lines = [EVEN, ODD].map(|parity| Vec::from_iter((parity..SIZE).step_by(2)));
        let [black, _] = colours(&board, &lines, &lines);
        let mut set_of = |len| {
            let mut lines = Vec::from_iter(0..SIZE / 2);
            random.permute(&mut lines);
            lines[..len].iter().map(|line| 1 << line).sum()
        };
        let rows = queens.map(&mut set_of);
        let columns = [EVEN, ODD].map(|parity| (0..SETS[parity]).map(|_| set_of(queens[parity])).collect());
        Self { black, rows, columns }
    }

    /// Returns the number of pairs, and the length of each lattice's longest set.
    fn check<B: Backend>(&self, backend: B) -> (usize, [usize; 2]) {
        let rows = self.black.rows(self.rows);
        let mut listers = <[Lister; 2]>::default();
        let lists = Vec::from_iter(listers.iter_mut().zip([EVEN, ODD]).map(|(lister, parity)| {
            lister.prepare(backend, &rows[parity], SIZE / 2, 1 << 16);
            ProbeList::of(lister.list(backend, &self.columns[parity], 0, 1 << 16, &Monitor::new()).unwrap())
        }));
        let cells = Vec::from_iter(
            (0..SETS[EVEN] * SETS[ODD]).map(|at| (at % SETS[EVEN] + ((at / SETS[EVEN]) << 16)) as u32),
        );

        let (evens, mut odds) = (EvenGroups::new(lists[EVEN], self.rows[EVEN]), OddGroups::default());
        odds.fill(
            backend,
            lists[ODD],
            if rows[EVEN].is_empty() { &[] } else { self.black.build_side.all_rows() },
        );
        let colour =
            ColourPlacements { evens: &evens, odds: &odds, rows: self.rows, column_parities: [EVEN, ODD] };
        let mut pairs = Pairs::default();
        PairFinder::new(backend).find(colour, bytemuck::cast_slice(&cells), &cells, &mut pairs);
        let paths =
            |&at: &u32| [evens.groups.paths[position(at, EVEN)], odds.groups.paths[position(at, ODD)]];
        let mut found =
            Vec::from_iter(pairs.word(LABEL).iter().copied().zip(pairs.word(POSITIONS).iter().map(paths)));

        let mut expected =
            Vec::from_iter(cells.iter().flat_map(|&cell| pairs_one_by_one(lists[EVEN], lists[ODD], cell)));
        found.sort_unstable();
        expected.sort_unstable();
        assert!(found == expected, "{:?} in {} lanes", self.rows, B::LANES);
        let longest =
            |parity: usize| lists[parity].bounds.windows(2).map(|set| set[1] - set[0]).max().unwrap();
        (found.len(), [EVEN, ODD].map(|parity| longest(parity) as usize))
    }
}

fn pairs_one_by_one(evens: ProbeList<'_>, odds: ProbeList<'_>, cell: u32) -> Vec<Pair> {
    let on_set = |list: ProbeList<'_>, set: u32| list.narrowed(set as usize..set as usize + 1).range();
    let mut pairs = Vec::new();
    for even in on_set(evens, cell & 0xffff) {
        for odd in on_set(odds, cell >> 16) {
            if [BUSY, QUIET].iter().all(|&word| evens.words[word][even] & odds.words[word][odd] == 0) {
                pairs.push((cell, [evens.words[PATH][even], odds.words[PATH][odd]]));
            }
        }
    }
    pairs
}

#[test]
fn the_tables_find_the_pairs_of_any_number_of_queens() {
    let some = (0..=QUEENS_IN_A_PATH).flat_map(|queens| [[queens, 2], [2, queens]]);
    for queens in some.chain([[0, 0], [6, 6]]) {
        let case = Case::new(queens);
        for simd in Simd::testable() {
            let (pairs, longest) = with_backend!(simd.backend().unwrap(), backend => case.check(backend));
            assert!(pairs > 0, "{queens:?}");
            if queens == [6, 6] {
                assert!(longest[EVEN] > 2 * EVEN_GROUP && longest[ODD] > 2 * MAX_GROUP, "{longest:?}");
            }
        }
    }
}
