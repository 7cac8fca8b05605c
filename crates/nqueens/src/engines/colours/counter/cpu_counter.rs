//! Counting jobs on the processor, for one set of odd rows after another.

use std::sync::Arc;

use super::budget::Budget;
use super::filler::{MatrixFiller, Scratch};
use super::kernels::choice::Kernel;
use super::matrix::Layer;
use super::product::Product;
use crate::engines::colours::job::Job;
use crate::engines::colours::lattices::{BLACK, WHITE, build_parity};
use crate::engines::colours::scheme::{BlackRows, Numbering};
use crate::engines::colours::worker::JobCounter;
use crate::engines::counting::meter::{Meter, Span};
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::Backend;

/// One thread's indexes and matrices.
pub(crate) struct CpuCounter<B: Backend> {
    backend: B,
    numbering: Arc<Numbering>,
    budget: Budget,
    fillers: [MatrixFiller<B>; 2],
    scratch: Scratch<B>,
}

impl<B: Backend> CpuCounter<B> {
    pub fn new(backend: B, numbering: Arc<Numbering>, budget: Budget) -> Self {
        let fillers =
            [BLACK, WHITE].map(|colour| MatrixFiller::new(backend, numbering.clone(), colour, budget));
        Self { backend, numbering, budget, fillers, scratch: Scratch::default() }
    }

    /// Fills both matrices of the job that was built last, for these odd rows, and calls `visit` with the product of
    /// each layer. It may leave out products that are zero.
    pub fn visit_products(
        &mut self,
        job: &Job<'_>,
        odd: usize,
        meter: &mut Meter,
        visit: &mut dyn FnMut(&Product<'_>, &mut Meter) -> Result<()>,
    ) -> Result<()> {
        meter.check()?;
        if odd >= job.family.odd_row_sets(&job.evens) {
            return Ok(());
        }
        // The colour with many queens often has no placement at all. Filling it first may spare us the other colour.
        let black_kernel = self.fillers[BLACK].density(job.family).kernel_in_tree(self.budget);
        let order = if black_kernel == Kernel::Sparse { [BLACK, WHITE] } else { [WHITE, BLACK] };
        let mut sample_factor = 1.0;
        for colour in order {
            let Some(factor) = self.fillers[colour].fill(job, odd, &mut self.scratch, meter)? else {
                return Ok(());
            };
            sample_factor *= factor;
        }
        let probe_lists = self.fillers.each_ref().map(|filler| filler.cache.peek(job.family, odd));
        for (layer, even) in job.layers().enumerate() {
            let rows = BlackRows { family: job.family, even, odd };
            if !rows.has_weight() {
                continue;
            }
            let layers = [BLACK, WHITE].map(|colour| Layer {
                matrix: &self.fillers[colour].matrix,
                first_row: layer * job.layer_height(build_parity(colour)),
            });
            let (colours, ceiling) = (&self.numbering.colours, self.budget.cell_ceiling);
            let columns = job.columns_of(even);
            let product = Product { colours, rows, columns, layers, probe_lists, ceiling, sample_factor };
            visit(&product, meter)?;
        }
        Ok(())
    }
}

impl<B: Backend> JobCounter for CpuCounter<B> {
    fn numbering(&self) -> &Arc<Numbering> {
        &self.numbering
    }

    fn most_cells(&self) -> usize {
        self.budget.cells
    }

    fn build_index(&mut self, job: &Job<'_>, colour: usize, monitor: &Monitor) -> Result<bool> {
        self.fillers[colour].build_index(job, &mut self.scratch, monitor)
    }

    fn count_built(&mut self, job: &Job<'_>, odds: &[usize], span: Span, meter: &mut Meter) -> Result<u128> {
        let (backend, mut total) = (self.backend, 0);
        for (&odd, done) in odds.iter().zip(1..) {
            self.visit_products(job, odd, meter, &mut |product, meter| {
                product.sum(backend, meter).map(|sum| total += sum)
            })?;
            meter.reach(span.part(0..done, odds.len() as u64));
        }
        Ok(total)
    }
}
