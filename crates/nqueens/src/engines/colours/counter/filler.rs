//! Filling the matrix of one colour.

use std::ops::Range;
use std::sync::Arc;

use super::budget::Budget;
use super::build_lister::BuildLister;
use super::build_side::{BuildRequest, BuildSide, Form};
use super::kernels::choice::Density;
use super::matrix::{Matrix, UNKNOWN};
use super::probe_list::{ProbeBuffer, ProbeList};
use super::tree::buffer::BuildBuffer;
use super::tree::cache::ProbeCache;
use super::tree::join::{TreeJoin, needed_words};
use crate::engines::colours::tuning::{SAMPLED_SETS, TREE_BAND, TRIE_BAND};

use super::trie::join::{TrieBuffers, TrieJoin};
use super::workspace::Workspace;
use crate::engines::colours::job::Job;
use crate::engines::colours::lattices::{ODD, build_parity, probe_parity};
use crate::engines::colours::lists::{BUSY, Lister, PATH, QUIET, REST};
use crate::engines::colours::scheme::{Family, Numbering};
use crate::engines::counting::meter::Meter;
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::{Backend, STRIP};

/// Memory that the two colours of a thread use in turns.
pub(super) struct Scratch<B: Backend> {
    lister: Lister,
    buffer: BuildBuffer,
    workspace: Workspace<B>,
    buffers: TrieBuffers<B>,
}

impl<B: Backend> Default for Scratch<B> {
    fn default() -> Self {
        Self {
            lister: Lister::default(),
            buffer: BuildBuffer::default(),
            workspace: Workspace::default(),
            buffers: TrieBuffers::default(),
        }
    }
}

pub(super) struct MatrixFiller<B: Backend> {
    backend: B,
    numbering: Arc<Numbering>,
    /// `BLACK` or `WHITE`.
    colour: usize,
    budget: Budget,
    build_side: BuildSide<B>,
    pub cache: ProbeCache,
    pub matrix: Matrix,
}

impl<B: Backend> MatrixFiller<B> {
    pub fn new(backend: B, numbering: Arc<Numbering>, colour: usize, budget: Budget) -> Self {
        Self {
            backend,
            numbering,
            colour,
            budget,
            build_side: BuildSide::default(),
            cache: ProbeCache::default(),
            matrix: Matrix::default(),
        }
    }

    pub fn density(&self, family: &Family) -> Density {
        Density {
            queens: family.queens(&self.numbering.colours[self.colour]),
            all_queens: self.numbering.width(),
        }
    }

    /// Builds the index of this colour's build side. Returns false if there are too many placements.
    pub fn build_index(
        &mut self,
        job: &Job<'_>,
        scratch: &mut Scratch<B>,
        monitor: &Monitor,
    ) -> Result<bool> {
        let Self { backend, budget, .. } = *self;
        let Scratch { lister, buffer, .. } = scratch;
        let (colour, density) = (&self.numbering.colours[self.colour], self.density(job.family));
        let (lattice, part, piece) = (&colour.build_side, budget.part, budget.probes);
        let build_lister = BuildLister { backend, job, lattice, lister, part, piece, monitor };
        self.build_side.build_index(
            BuildRequest { build_lister, probe_squares: &colour.probe_squares, density, budget },
            buffer,
        )
    }

    /// Fills the matrix of the job that was built last, for these odd rows. If the placements of a set do not fit the
    /// budget, its cells become [`UNKNOWN`].
    ///
    /// Returns `None` only if the whole matrix is zero. Otherwise it returns the number of cells divided by the number
    /// that were filled. That is 1, except in an estimate, which fills only a sample.
    pub fn fill(
        &mut self,
        job: &Job<'_>,
        odd: usize,
        scratch: &mut Scratch<B>,
        meter: &mut Meter,
    ) -> Result<Option<f64>> {
        let width = job.columns[probe_parity(self.colour)].len();
        self.matrix.clear(job.layers().count() * job.layer_height(build_parity(self.colour)), width);
        let Some(form) = self.build_side.form() else {
            debug_assert!(job.halves(build_parity(self.colour)).is_none(), "the matrix has one row");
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
        let (family, kernel) = (job.family, self.build_side.tree.kernel);
        let lattice = &self.numbering.colours[self.colour].probe_side;
        let rows = lattice.rows(family.rows[ODD][odd]);
        let all_sets = &family.columns[probe_parity(self.colour)];
        let first_set = job.columns[probe_parity(self.colour)].start;

        let list_all = |most: usize| {
            meter.scaled(1.0 / family.bundles() as f64, |meter| {
                lister.prepare(backend, &rows, lattice.width, budget.part);
                let list = lister.list(
                    backend,
                    &lattice.columns_of(all_sets),
                    0,
                    most.min(budget.probes),
                    meter.monitor(),
                )?;
                let words = if budget.caches_all_words {
                    &[BUSY, QUIET, PATH, REST]
                } else {
                    needed_words(kernel, true)
                };
                Ok((list.sets() == all_sets.len()).then(|| ProbeBuffer::copy_of(ProbeList::of(list), words)))
            })
        };
        // A cached list numbers its sets from the first set of the family, so it suits only a job that starts there.
        let cached = if form == Form::Tree && first_set == 0 {
            self.cache.get(family, odd, all_sets.len(), budget.cached, list_all)?
        } else {
            None
        };
        if cached.is_none() {
            lister.prepare(backend, &rows, lattice.width, budget.part);
        }

        let monitor = meter.monitor();
        let band_width = if form == Form::Tree { TREE_BAND } else { TRIE_BAND };
        let mut has_matches = false;
        while !columns.is_empty() {
            let first_column = columns.start;
            let band = first_column..columns.end.min(first_column / STRIP * STRIP + band_width);
            let probes = match cached {
                Some(list) => list.narrowed(band),
                None => {
                    let sets = lattice.columns_of(&all_sets[first_set..][band]);
                    ProbeList::of(lister.list(backend, &sets, first_column, budget.probes, monitor)?)
                }
            };
            let (tree, trie) = (&self.build_side.tree, &self.build_side.trie);
            let (matrix, probe_rows) = (&mut self.matrix, &rows);
            has_matches |= match form {
                _ if probes.sets() == 0 => {
                    (0..matrix.height()).for_each(|row| *matrix.cell_mut(row, first_column) = UNKNOWN);
                    true
                }
                Form::Tree => {
                    TreeJoin { backend, tree, probe_rows, first_column, matrix, budget, workspace, monitor }
                        .run(probes)?
                }
                Form::Trie => {
                    if const { !B::HAS_VECTOR_INSTRUCTIONS && !cfg!(test) } {
                        unreachable!("without vector instructions, only a test makes a budget with tries");
                    }
                    TrieJoin { backend, trie, first_column, matrix, workspace, buffers, monitor }
                        .run(probes)?
                }
            };
            columns.start += probes.sets().max(1);
        }
        Ok(has_matches)
    }
}
