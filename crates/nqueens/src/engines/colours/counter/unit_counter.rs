//! Counting jobs on the processor, for one set of odd rows after another.

use std::sync::Arc;

use super::budget::Budget;
use super::filler::{Filler, Scratch};
use super::kernels::choice::Kernel;
use super::matrix::Layer;
use super::product::Product;
use crate::engines::colours::job::Job;
use crate::engines::colours::lattices::{EVEN, ODD};
use crate::engines::colours::scheme::{BlackRows, Numbering};
use crate::engines::colours::worker::JobCounter;
use crate::engines::counting::meter::{Meter, Span};
use crate::error::Result;
use crate::machine::Monitor;
use crate::simd::Backend;

/// One thread's kept lists and matrices.
pub(crate) struct UnitCounter<B: Backend> {
    backend: B,
    numbering: Arc<Numbering>,
    budget: Budget,
    fillers: [Filler<B>; 2],
    scratch: Scratch<B>,
}

impl<B: Backend> UnitCounter<B> {
    pub fn new(backend: B, numbering: Arc<Numbering>, budget: Budget) -> Self {
        let fillers = [0, 1].map(|colour| Filler::new(backend, numbering.clone(), colour, budget));
        Self { backend, numbering, budget, fillers, scratch: Scratch::default() }
    }

    /// Fills the matrices of the job that was kept last, for these odd rows, and has `visit` look at each layer's. It
    /// may leave out those that have no solutions.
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
        // A crowded colour often has no placement at all, which spares the other.
        let order =
            if self.fillers[0].crowd(job.family).kernel_in_tree() == Kernel::Rare { [0, 1] } else { [1, 0] };
        let mut thinning = 1.0;
        for colour in order {
            let Some(factor) = self.fillers[colour].fill(job, odd, &mut self.scratch, meter)? else {
                return Ok(());
            };
            thinning *= factor;
        }
        for (layer, even) in job.layers().enumerate() {
            let rows = BlackRows { family: job.family, even, odd };
            if !rows.has_weight() {
                continue;
            }
            let layers = [EVEN, ODD].map(|parity| Layer {
                matrix: &self.fillers[parity].matrix,
                first_row: layer * job.layer_height(parity),
            });
            let (colours, ceiling) = (&self.numbering.colours, self.budget.cell_ceiling);
            let product = Product { colours, rows, columns: job.columns_of(even), layers, ceiling, thinning };
            visit(&product, meter)?;
        }
        Ok(())
    }
}

impl<B: Backend> JobCounter for UnitCounter<B> {
    fn numbering(&self) -> &Arc<Numbering> {
        &self.numbering
    }

    fn most_cells(&self) -> usize {
        self.budget.cells
    }

    fn keep(&mut self, job: &Job<'_>, colour: usize, monitor: &Monitor) -> Result<bool> {
        self.fillers[colour].keep(job, &mut self.scratch, monitor)
    }

    fn count_kept(&mut self, job: &Job<'_>, odds: &[usize], span: Span, meter: &mut Meter) -> Result<u128> {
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
