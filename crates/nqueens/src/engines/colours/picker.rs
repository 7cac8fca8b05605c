//! Finding solutions by their rank in a unit.
//!
//! Solutions are ranked by the black queens' even rows, then by their even columns, then by their odd columns, and last
//! by the placements of the two colours.
//!
//! We fill a unit's matrices twice. The first time, we add up each matrix row, which tells us the row of each wanted
//! rank. The second time, we walk along those rows to find the cell. So a rank means the same solution however the
//! memory budget cuts the unit into jobs.

use std::sync::Arc;

use super::counter::{Budget, CpuCounter, Product};
use super::job::Job;
use super::lattices::{EVEN, Key, LatticeRow, ODD};
use super::scheme::{BlackRows, BundleUnit, Numbering, Unit};
use super::tuning::UNITS_AT_ONCE;
use super::worker::JobCounter;
use crate::board::members;
use crate::engines::counting::fillings::FillingPairs;
use crate::engines::counting::meter::{Meter, Span};
use crate::engines::counting::units::{Pick, PickedRows, Picker};
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::Backend;

pub(super) struct ColourPicker<B: Backend> {
    backend: B,
    numbering: Arc<Numbering>,
    counter: CpuCounter<B>,
    /// Black's placements in the last cell, and white's.
    placements: [FillingPairs<Key>; 2],
}

/// Where a wanted rank lies within its unit. Each set is named by its index in the family's lists.
struct Cursor {
    even_rows: usize,
    even_columns: usize,
    /// `None` until the walk along the matrix row has found the cell.
    odd_columns: Option<usize>,
    /// The rank, less all solutions that come before this position.
    rank: u128,
}

impl<B: Backend> ColourPicker<B> {
    pub fn new(backend: B, numbering: Arc<Numbering>, budget: Budget) -> Self {
        let counter = CpuCounter::new(backend, numbering.clone(), budget);
        Self { backend, numbering, counter, placements: Default::default() }
    }

    /// Calls `visit` for every product of these units, with the index of its unit in `units`.
    fn visit(
        &mut self,
        units: &[BundleUnit<'_>],
        meter: &mut Meter,
        visit: &mut dyn FnMut(usize, &Product<'_>, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        let mut done = 0;
        for run in units.chunk_by(BundleUnit::shares_bundle) {
            let whole = Job::whole(run[0].family, run[0].evens.clone());
            let span = Span::of_units(done..done + run.len());
            self.counter.visit_parts(&whole, 1.0, span, meter, &mut |counter, job, span, meter| {
                for (index, unit) in run.iter().enumerate() {
                    let mut visit =
                        |product: &Product<'_>, meter: &mut Meter| visit(done + index, product, meter);
                    counter.visit_products(job, unit.odd, meter, &mut visit)?;
                    meter.reach(span.part(0..index as u64 + 1, run.len() as u64));
                }
                Ok(())
            })?;
            done += run.len();
        }
        Ok(())
    }

    /// Finds the cell of each pick. `picks` has a list for each unit.
    fn locate(
        &mut self,
        units: &[BundleUnit<'_>],
        picks: &[&[Pick]],
        meter: &mut Meter,
    ) -> Result<Vec<Vec<Cursor>>> {
        let backend = self.backend;
        let mut rows = Vec::from_iter(units.iter().map(RowSums::new));
        self.visit(units, meter, &mut |unit, product, meter| {
            product.add_up(backend, meter, |columns, sum| rows[unit].add(product.rows.even, columns, sum))
        })?;
        let mut cursors = Vec::from_iter(rows.iter().zip(picks).map(|(rows, picks)| rows.cursors(picks)));
        self.visit(units, meter, &mut |unit, product, meter| {
            cursors[unit].iter_mut().try_for_each(|cursor| cursor.walk(product, meter))
        })?;
        Ok(cursors)
    }
}

impl<B: Backend> Picker for ColourPicker<B> {
    fn sums(&mut self, numbers: &[u64], meter: &mut Meter) -> Result<Vec<u128>> {
        let (backend, numbering) = (self.backend, self.numbering.clone());
        let units = Vec::from_iter(numbers.iter().map(|&number| unit(&numbering, number)));
        let mut sums = vec![0; units.len()];
        self.visit(&units, meter, &mut |unit, product, meter| {
            product.sum(backend, meter).map(|sum| sums[unit] += sum)
        })?;
        Ok(sums)
    }

    fn solutions(&mut self, picks: &[Pick], monitor: &Monitor) -> Result<Vec<PickedRows>> {
        let (numbering, mut solutions) = (self.numbering.clone(), Vec::with_capacity(picks.len()));
        for picks in Vec::from_iter(picks.chunk_by(|a, b| a.unit == b.unit)).chunks(UNITS_AT_ONCE) {
            let units = Vec::from_iter(picks.iter().map(|picks| unit(&numbering, picks[0].unit)));
            let all_cursors = self.locate(&units, picks, &mut Meter::new(monitor, 0.0))?;
            for (&BundleUnit { family, odd, .. }, cursors) in units.iter().zip(all_cursors) {
                for cursors in cursors.chunk_by(|a, b| a.even_rows == b.even_rows) {
                    let rows = BlackRows { family, even: cursors[0].even_rows, odd };
                    add_solutions(&numbering, &mut self.placements, rows, cursors, &mut solutions, monitor)?;
                }
            }
        }
        Ok(solutions)
    }
}

/// Adds a solution for each cursor. All of the cursors have the same black `rows`, and have found their cells.
fn add_solutions(
    numbering: &Numbering,
    placements: &mut [FillingPairs<Key>; 2],
    rows: BlackRows<'_>,
    cursors: &[Cursor],
    solutions: &mut Vec<PickedRows>,
    monitor: &Monitor,
) -> Result<()> {
    let black_rows = rows.sets([0, 0]).rows;
    let lattice_rows: [[Vec<LatticeRow>; 2]; 2] =
        numbering.colours.each_ref().map(|colour| colour.rows(black_rows));
    for in_cell in cursors.chunk_by(|a, b| a.columns() == b.columns()) {
        let cell = in_cell[0].columns();
        for ((colour, lattice_rows), pairs) in
            numbering.colours.iter().zip(&lattice_rows).zip(&mut *placements)
        {
            pairs.find(colour.unfilled(lattice_rows, rows.sets(cell).columns), monitor)?;
        }
        let [black, white] = &*placements;
        for cursor in in_cell {
            // Each pair of a black and a white placement owns as many ranks as the cell's weight.
            let (number, whites) = (cursor.rank / u128::from(rows.weight(cell)), u128::from(white.len()));
            let paths = [black.get((number / whites) as u64), white.get((number % whites) as u64)];
            solutions.push(assemble(numbering, black_rows, paths));
        }
    }
    Ok(())
}

fn unit(numbering: &Numbering, number: u64) -> BundleUnit<'_> {
    match numbering.get(number) {
        Unit::Colours(unit) => unit,
        Unit::HalfTurn(..) => unreachable!("only a count of classes has these"),
    }
}

/// The weighted solutions of a unit, for each set of even rows and of even columns.
struct RowSums {
    first_rows: usize,
    column_sets: usize,
    sums: Vec<u128>,
}

impl RowSums {
    fn new(unit: &BundleUnit<'_>) -> Self {
        let column_sets = unit.family.columns[EVEN].len();
        Self { first_rows: unit.evens.start, column_sets, sums: vec![0; unit.evens.len() * column_sets] }
    }

    fn add(&mut self, even_rows: usize, even_columns: usize, sum: u128) {
        self.sums[(even_rows - self.first_rows) * self.column_sets + even_columns] += sum;
    }

    /// A cursor at the start of its row for each pick.
    fn cursors(&self, picks: &[Pick]) -> Vec<Cursor> {
        let (mut row, mut before) = (0, 0);
        let cursor = |pick: &Pick| {
            while pick.rank - before >= self.sums[row] {
                before += self.sums[row];
                row += 1;
            }
            let (even_rows, even_columns) =
                (self.first_rows + row / self.column_sets, row % self.column_sets);
            Cursor { even_rows, even_columns, odd_columns: None, rank: pick.rank - before }
        };
        picks.iter().map(cursor).collect()
    }
}

impl Cursor {
    /// Moves along the cursor's matrix row, as far as that row lies in this product.
    fn walk(&mut self, product: &Product<'_>, meter: &mut Meter) -> Result<()> {
        let is_here =
            product.rows.even == self.even_rows && product.columns[EVEN].contains(&self.even_columns);
        if !is_here || self.odd_columns.is_some() {
            return Ok(());
        }
        for odd_columns in product.columns[ODD].clone() {
            let Some(rest) = self.rank.checked_sub(product.cell([self.even_columns, odd_columns], meter)?)
            else {
                self.odd_columns = Some(odd_columns);
                break;
            };
            self.rank = rest;
        }
        Ok(())
    }

    fn columns(&self) -> [usize; 2] {
        [self.even_columns, self.odd_columns.expect("the cells of a row add up to its sum")]
    }
}

/// Puts the queens on a board. Each colour has a path for its even rows, and one for its odd rows.
fn assemble(
    numbering: &Numbering,
    black_rows: [u32; 2],
    paths: [[impl Iterator<Item = usize>; 2]; 2],
) -> PickedRows {
    let mut solution = PickedRows::default();
    for (colour, [build_side, probe_side]) in numbering.colours.iter().zip(paths) {
        for (parity, lattice, path) in
            [(EVEN, &colour.build_side, build_side), (ODD, &colour.probe_side, probe_side)]
        {
            for (row, column) in members(lattice.filled_rows(black_rows[parity])).zip(path) {
                solution[numbering.columns[lattice.column_parity][column]] =
                    numbering.rows[parity][row] as u8;
            }
        }
    }
    solution
}
