//! Filling the matrix of one colour.

use std::ops::Range;
use std::sync::Arc;

use super::budget::Budget;
use super::keeper::{Form, Keeper, Order};
use super::kernels::choice::Crowd;
use super::listing::Listing;
use super::matrix::{Matrix, UNKNOWN};
use super::stream::{Stream, StreamBuffer};
use super::tree::join::{Join, needed_words};
use super::tree::pool::Pool;
use super::tree::shelf::Shelf;
use super::trie::band::BAND as TRIE_BAND;
use super::trie::descent::{Buffers, Descent};
use super::workspace::Workspace;
use crate::engines::colours::job::Job;
use crate::engines::colours::lattices::ODD;
use crate::engines::colours::lists::Lister;
use crate::engines::colours::scheme::{Family, Numbering};
use crate::engines::counting::meter::Meter;
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::{Backend, STRIP};

/// So many streamed sets go down a tree together, which keeps their panels of the matrix in the cache.
const TREE_BAND: usize = 512;

/// An estimate that times a part of a unit takes so many streamed sets.
const SAMPLED_SETS: usize = 256;

/// What the two colours of a thread take turns with.
pub(super) struct Scratch<B: Backend> {
    lister: Lister,
    pool: Pool,
    workspace: Workspace<B>,
    buffers: Buffers<B>,
}

impl<B: Backend> Default for Scratch<B> {
    fn default() -> Self {
        Self {
            lister: Lister::default(),
            pool: Pool::default(),
            workspace: Workspace::default(),
            buffers: Buffers::default(),
        }
    }
}

pub(super) struct Filler<B: Backend> {
    backend: B,
    numbering: Arc<Numbering>,
    /// 0 for black and 1 for white, which is also the parity of the kept columns.
    colour: usize,
    budget: Budget,
    keeper: Keeper<B>,
    shelf: Shelf,
    pub matrix: Matrix,
}

impl<B: Backend> Filler<B> {
    pub fn new(backend: B, numbering: Arc<Numbering>, colour: usize, budget: Budget) -> Self {
        Self {
            backend,
            numbering,
            colour,
            budget,
            keeper: Keeper::default(),
            shelf: Shelf::default(),
            matrix: Matrix::default(),
        }
    }

    pub fn crowd(&self, family: &Family) -> Crowd {
        Crowd { queens: family.queens(&self.numbering.colours[self.colour]), room: self.numbering.room() }
    }

    /// Keeps this colour's list of a job. Returns false if it has too many placements.
    pub fn keep(&mut self, job: &Job<'_>, scratch: &mut Scratch<B>, monitor: &Monitor) -> Result<bool> {
        let Self { backend, budget, .. } = *self;
        let Scratch { lister, pool, .. } = scratch;
        let (colour, crowd) = (&self.numbering.colours[self.colour], self.crowd(job.family));
        let (lattice, part, piece) = (&colour.kept, budget.part, budget.streamed);
        let listing = Listing { backend, job, lattice, lister, part, piece, monitor };
        self.keeper.keep(Order { listing, traffic: &colour.traffic, crowd, budget }, pool)
    }

    /// Fills the matrix of the job that was kept last, for these odd rows. Returns `None` only if all of it is zero,
    /// and otherwise how many times as many cells it has as were filled: 1, except in an estimate.
    /// The cells of a set whose placements do not fit the budget are [`UNKNOWN`].
    pub fn fill(
        &mut self,
        job: &Job<'_>,
        odd: usize,
        scratch: &mut Scratch<B>,
        meter: &mut Meter,
    ) -> Result<Option<f64>> {
        let width = job.columns[ODD - self.colour].len();
        self.matrix.clear(job.layers().count() * job.layer_height(self.colour), width);
        let Some(form) = self.keeper.form() else {
            debug_assert!(job.halves(self.colour).is_none(), "the matrix has one row");
            (0..width).for_each(|column| *self.matrix.cell_mut(0, column) = UNKNOWN);
            return Ok(Some(1.0));
        };
        let (columns, factor) = meter.sample_of(0..width, SAMPLED_SETS);
        let has_matches =
            meter.scaled(factor, |meter| self.fill_columns(job, odd, form, columns, scratch, meter))?;
        Ok((has_matches || factor > 1.0).then_some(factor))
    }

    fn fill_columns(
        &mut self,
        job: &Job<'_>,
        odd: usize,
        form: Form,
        mut columns: Range<usize>,
        scratch: &mut Scratch<B>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { backend, budget, .. } = *self;
        let Scratch { lister, workspace, buffers, .. } = scratch;
        let (family, kernel) = (job.family, self.keeper.tree.kernel);
        let lattice = &self.numbering.colours[self.colour].streamed;
        let rows = lattice.rows(family.rows[ODD][odd]);
        let all_sets = &family.columns[ODD - self.colour];
        let first_set = job.columns[ODD - self.colour].start;

        let list_all = |most: usize| {
            meter.scaled(1.0 / family.bundles() as f64, |meter| {
                lister.prepare(backend, &rows, lattice.width, budget.part);
                let list = lister.list(
                    backend,
                    &lattice.columns_of(all_sets),
                    0,
                    most.min(budget.streamed),
                    meter.monitor(),
                )?;
                Ok((list.sets() == all_sets.len())
                    .then(|| StreamBuffer::copy_of(Stream::of(list), needed_words(kernel, true))))
            })
        };
        // A list on the shelf numbers its sets from the family's first.
        let shelved = if form == Form::Tree && first_set == 0 {
            self.shelf.get(family, odd, all_sets.len(), budget.shelved, list_all)?
        } else {
            None
        };
        if shelved.is_none() {
            lister.prepare(backend, &rows, lattice.width, budget.part);
        }

        let monitor = meter.monitor();
        let band_width = if form == Form::Tree { TREE_BAND } else { TRIE_BAND };
        let mut has_matches = false;
        while !columns.is_empty() {
            let first_column = columns.start;
            let band = first_column..columns.end.min(first_column / STRIP * STRIP + band_width);
            let stream = match shelved {
                Some(list) => list.narrowed(band),
                None => {
                    let sets = lattice.columns_of(&all_sets[first_set..][band]);
                    Stream::of(lister.list(backend, &sets, first_column, budget.streamed, monitor)?)
                }
            };
            let (tree, trie) = (&self.keeper.tree, &self.keeper.trie);
            let (matrix, streamed_rows) = (&mut self.matrix, &rows);
            has_matches |= match form {
                _ if stream.sets() == 0 => {
                    (0..matrix.height()).for_each(|row| *matrix.cell_mut(row, first_column) = UNKNOWN);
                    true
                }
                Form::Tree => {
                    Join { backend, tree, streamed_rows, first_column, matrix, budget, workspace, monitor }
                        .run(stream)?
                }
                Form::Trie => Descent { backend, trie, first_column, matrix, workspace, buffers, monitor }
                    .run(stream)?,
            };
            columns.start += stream.sets().max(1);
        }
        Ok(has_matches)
    }
}
