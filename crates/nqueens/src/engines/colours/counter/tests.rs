use proptest::prelude::*;

use super::budget::Budget;
use super::build_side::Form;
use super::kernels::choice::Kernel;
use super::kernels::dense;
use super::matrix::{Layer, Matrix, UNKNOWN};
use super::probe_list::{ProbeBuffer, ProbeList};
use super::product::Product;
use super::tree::buffer::BuildBuffer;
use super::tree::builder::build;
use super::tree::cache::ProbeCache;
use super::tree::join::TreeJoin;
use super::tree::shape::{BUSY_DIAGONALS, Tree};
use super::trie::join::{TrieBuffers, TrieJoin};
use super::trie::shape::Trie;
use super::workspace::Workspace;
use crate::board::{Masks, members};
use crate::engines::colours::backtracking::placements;
use crate::engines::colours::lattices::{BlackLines, Colour, EVEN, MAX_QUEENS, MAX_WIDTH, ODD, colours};
use crate::engines::colours::lists::Lister;
use crate::engines::colours::scheme::{BlackRows, Numbering};
use crate::engines::counting::meter::Meter;
use crate::machine::{MIB, Monitor};
use crate::simd::{Backend, STRIP, Simd, with_byte_backend};
use crate::testing::seeded;

/// Black queens on the largest board, with any number in each lattice.
struct Case {
    black: Colour,
    rows: [u32; 2],
    columns: [Vec<u32>; 2],
}

impl Case {
    /// For each lattice: its queens, how many random sets of columns it gets, and the share of its squares that are
    /// open.
    fn new(seed: u64, queens: [usize; 2], sets: [usize; 2], open_shares: [f64; 2]) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut board = Masks::of(&32.into()).unwrap();
        for (column, open) in board.open.iter_mut().enumerate() {
            *open = (0..32).map(|row| u32::from(random.f64() < open_shares[column % 2]) << row).sum();
        }
        let lines = [EVEN, ODD].map(|parity| Vec::from_iter((parity..32).step_by(2)));
        let [black, _] = colours(&board, &lines, &lines);
        let mut set_of =
            |size: usize| random.choose_multiple(0..MAX_WIDTH, size).into_iter().map(|line| 1 << line).sum();
        let rows = queens.map(&mut set_of);
        let columns = [EVEN, ODD].map(|parity| (0..sets[parity]).map(|_| set_of(queens[parity])).collect());
        Self { black, rows, columns }
    }

    /// The cells by rows, when each placement of the even rows is indexed `copies` times.
    fn cells<B: Backend>(
        &self,
        backend: B,
        method: (Form, Kernel),
        copies: usize,
        budget: Budget,
    ) -> Vec<u16> {
        // The probe list starts in the middle of a panel.
        let first_column = STRIP + 5;
        let (monitor, workspace) = (&Monitor::new(), &mut Workspace::default());
        let [height, width] = self.columns.each_ref().map(Vec::len);
        let matrix = &mut Matrix::default();
        matrix.clear(height.next_multiple_of(STRIP), first_column + width);

        let (build_rows, probe_rows) =
            (self.black.build_side.rows(self.rows[EVEN]), &self.black.probe_side.rows(self.rows[ODD]));
        let [build_lister, probe_lister] = &mut <[Lister; 2]>::default();
        probe_lister.prepare(backend, probe_rows, MAX_WIDTH, budget.part);
        let probe_side = probe_lister.list(backend, &self.columns[ODD], first_column, 1 << 24, monitor);
        let probes = ProbeList::of(probe_side.unwrap());
        match method {
            (Form::Tree, kernel) => {
                let (buffer, tree) = (&mut BuildBuffer::default(), &mut Tree::default());
                build_lister.prepare(backend, &build_rows, MAX_WIDTH, budget.part);
                let build_side =
                    build_lister.list(backend, &self.columns[EVEN], 0, 1 << 24, monitor).unwrap();
                buffer.clear();
                (0..copies).for_each(|_| buffer.add(build_side, 0));
                build(tree, backend, buffer, kernel, &[1; BUSY_DIAGONALS], monitor).unwrap();
                TreeJoin { backend, tree, probe_rows, first_column, matrix, budget, workspace, monitor }
                    .run(probes)
            }
            (Form::Trie, kernel) => {
                let (trie, buffers) = (&mut Trie::default(), &mut TrieBuffers::default());
                trie.start(build_rows, &self.black.probe_squares);
                build_lister.prepare(backend, &trie.rows, MAX_WIDTH, budget.part);
                let build_side =
                    build_lister.list(backend, &self.columns[EVEN], 0, 1 << 24, monitor).unwrap();
                (0..copies).for_each(|_| trie.add(build_side));
                trie.finish(kernel, budget.leaf, monitor).unwrap();
                TrieJoin { backend, trie, first_column, matrix, workspace, buffers, monitor }.run(probes)
            }
        }
        .unwrap();
        let layer = Layer { matrix, first_row: 0 };
        (0..height * width).map(|at| layer.cell(at / width, first_column + at % width)).collect()
    }

    /// Compares both kernels, in a tree and in a trie, with backtracking on every back end, and returns the right
    /// cells.
    fn check(&self, copies: usize, budget: Budget) -> Vec<u64> {
        let cell = |even, odd| {
            placements(&self.black, BlackLines { rows: self.rows, columns: [even, odd] }, &Monitor::new())
                .unwrap()
        };
        let [evens, odds] = &self.columns;
        let exact = Vec::from_iter(
            evens.iter().flat_map(|&even| odds.iter().map(move |&odd| cell(even, odd) * copies as u64)),
        );
        let expected = Vec::from_iter(exact.iter().map(|&cell| u16::try_from(cell).unwrap_or(UNKNOWN)));
        let mut methods =
            vec![(Form::Tree, Kernel::Sparse), (Form::Trie, Kernel::Sparse), (Form::Trie, Kernel::Dense)];
        if members(self.rows[ODD]).count() <= dense::MAX_DENSE_QUEENS {
            methods.push((Form::Tree, Kernel::Dense));
        }
        for simd in Simd::testable() {
            for &method in &methods {
                let cells = with_byte_backend!(simd.backend().unwrap(), backend => self.cells(backend, method, copies, budget));
                assert_eq!(cells, expected, "{simd} {method:?}");
            }
        }
        exact
    }
}

#[test]
fn both_kernels_take_any_number_of_queens() {
    for queens in 0..=MAX_QUEENS {
        // Long placements are many, unless most squares are closed.
        let open = (5.5 / queens as f64).min(1.0);
        let many_probing = Case::new(queens as u64, [2, queens], [3, 14], [1.0, open]);
        let many_in_index = Case::new(queens as u64, [queens, 2], [14, 3], [open, 1.0]);
        for case in [many_probing, many_in_index] {
            for (part, leaf) in [(0, 0), (20_000, usize::MAX)] {
                let cells = case.check(1, Budget { part, leaf, ..Budget::within(64 * MIB) });
                assert!(cells.iter().any(|&cell| cell > 0), "{queens}");
            }
        }
    }
}

#[test]
fn an_octet_that_overflows_is_summed_again() {
    // Eight copies of one queen are one octet, so a cell is the sum of one octet.
    let cells = Case::new(1, [1, 7], [3, 3], [1.0, 1.0]).check(8, Budget::within(64 * MIB));
    assert!(cells.iter().any(|&cell| cell > u8::MAX.into()), "{cells:?}");
}

#[test]
fn a_tile_that_overflows_is_counted_again() {
    // With one leaf, a cell is a byte of the tile. Both sides have more sets than a vector has bytes.
    let budget = Budget { leaf: usize::MAX, ..Budget::within(64 * MIB) };
    let cells = Case::new(3, [3, 4], [70, 70], [1.0, 1.0]).check(10, budget);
    let full = cells.iter().filter(|&&cell| cell > u8::MAX.into()).count();
    assert!((100..cells.len() - 100).contains(&full), "{full}");
}

#[test]
fn a_cell_that_overflows_is_unknown() {
    let cells = Case::new(2, [2, 6], [3, 3], [1.0, 1.0]).check(600, Budget::within(64 * MIB));
    assert!(
        cells.iter().any(|&cell| cell > UNKNOWN.into()) && cells.iter().any(|&cell| cell < UNKNOWN.into()),
        "{cells:?}"
    );
}

#[test]
fn products_too_large_for_a_word_are_exact() {
    let numbering = Numbering::of(&16.into(), false).unwrap();
    let rows = BlackRows { family: &numbering.families[1], even: 40, odd: 3 };
    let columns = rows.family.column_sets(rows.even).map(|sets| 0..sets);
    let weights: u128 = (0..41 * 41).map(|at| u128::from(rows.weight([at / 41, at % 41]))).sum();
    // A row of 41 products first passes 32 bits between the second and the third of these.
    for cell in [1, 10_234, 10_400, UNKNOWN - 1] {
        let mut matrix = Matrix::default();
        matrix.clear(3 * STRIP, 41);
        (0..41 * 41).for_each(|at| *matrix.cell_mut(at / 41, at % 41) = cell);
        let layers = [Layer { matrix: &matrix, first_row: 0 }; 2];
        let product = Product {
            probe_lists: [None; 2],
            colours: &numbering.colours,
            rows,
            columns: columns.clone(),
            layers,
            ceiling: UNKNOWN,
            sample_factor: 1.0,
        };
        for simd in Simd::testable() {
            let sum = with_byte_backend!(simd.backend().unwrap(), backend => product.sum(backend, &mut Meter::new(&Monitor::new(), 0.0)));
            assert_eq!(sum.unwrap(), weights * u128::from(cell).pow(2), "{cell} {simd}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(if cfg!(emulated) { 4 } else { 24 }))]

    #[test]
    fn deep_trees_and_tries_agree_with_backtracking(
        seed: u64,
        queens in [0..=5usize, 0..=4usize],
        copies in 1..8usize,
        octet_ceiling in prop_oneof![8..30u8, Just(255)],
        probes in prop_oneof![0..300usize, Just(100_000)],
        leaf in 0..400usize,
    ) {
        let budget = Budget { octet_ceiling, probes, leaf, ..Budget::within(64 * MIB) };
        Case::new(seed, queens, [40, 30], [0.95, 0.9]).check(copies, budget);
    }
}

#[test]
fn a_cache_counts_the_sets_of_a_list_as_well_as_its_placements() {
    let numbering = Numbering::of(&16.into(), false).unwrap();
    let family = &numbering.families[1];
    let is_kept = |sets| {
        let room = 1000 * family.rows[ODD].len();
        ProbeCache::default()
            .get(family, 0, sets, room, |_| Ok(Some(ProbeBuffer::default())))
            .unwrap()
            .is_some()
    };
    assert!(is_kept(10) && !is_kept(3003));
}
