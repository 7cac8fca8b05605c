//! The weighted dot product of the two matrices.

use std::ops::Range;

use super::matrix::{Layer, RowSums, multiply};
use super::probe_list::ProbeList;
use crate::engines::colours::backtracking;
use crate::engines::colours::lattices::{Colour, EVEN, ODD};
use crate::engines::colours::scheme::BlackRows;
use crate::engines::counting::meter::Meter;
use crate::error::Result;
use crate::simd::{Backend, STRIP, kernel};

/// The solutions with given black rows, over a rectangle of black columns.
pub(crate) struct Product<'a> {
    pub colours: &'a [Colour; 2],
    pub rows: BlackRows<'a>,
    /// The indexes of the sets of even columns, and of odd ones.
    pub columns: [Range<usize>; 2],
    /// Black has a row for each set of even columns, and white for each set of odd ones.
    pub layers: [Layer<'a>; 2],
    /// The placements of each colour on the odd rows, if the counter has cached them.
    pub probe_lists: [Option<ProbeList<'a>>; 2],
    /// A cell that has reached this is not trusted.
    pub ceiling: u16,
    /// An estimate fills only some cells. This is the number of cells divided by the number that both matrices have
    /// filled.
    pub sample_factor: f64,
}

impl Product<'_> {
    pub fn sum<B: Backend>(&self, backend: B, meter: &mut Meter) -> Result<u128> {
        let mut total = 0;
        self.add_up(backend, meter, |_, part| total += part)?;
        Ok(total)
    }

    /// Gives `add` the weighted solutions of each set of even columns, in one or more parts.
    pub fn add_up<B: Backend>(
        &self,
        backend: B,
        meter: &mut Meter,
        mut add: impl FnMut(usize, u128),
    ) -> Result<()> {
        let [even_columns, odd_columns] = &self.columns;
        let [black, white] = self.layers;
        let first_tied = self.rows.untied_odd_columns().clamp(odd_columns.start, odd_columns.end);
        for first in even_columns.clone().step_by(STRIP) {
            let strip = first..even_columns.end.min(first + STRIP);
            let RowSums { untied, tied, largest } = kernel!(backend, || multiply(
                black,
                white,
                first - even_columns.start,
                first_tied - odd_columns.start..odd_columns.len()
            ));
            let may_have_wrapped = u64::from(largest).pow(2) * odd_columns.len() as u64 > u32::MAX.into();
            if largest >= self.ceiling || may_have_wrapped {
                for odd in odd_columns.clone() {
                    for even in strip.clone() {
                        add(even, self.cell([even, odd], meter)?);
                    }
                }
                continue;
            }
            // Within the untied columns, and within the tied columns, all cells of a row have the same weight.
            let mut weigh = |odd: usize, solutions: [u32; STRIP]| {
                for (even, solutions) in strip.clone().zip(solutions) {
                    add(even, (u64::from(self.rows.weight([even, odd])) * u64::from(solutions)).into());
                }
            };
            weigh(odd_columns.start, untied);
            if first_tied < odd_columns.end {
                weigh(first_tied, tied);
            }
        }
        Ok(())
    }

    /// The weighted solutions of one cell, in 128 bits. If a colour's cell is not trusted, it is counted again by
    /// backtracking.
    pub fn cell(&self, [even, odd]: [usize; 2], meter: &mut Meter) -> Result<u128> {
        let [black, white] = self.layers;
        let (row, column) = (even - self.columns[EVEN].start, odd - self.columns[ODD].start);
        let cells = [black.cell(row, column), white.cell(column, row)];
        if cells.contains(&0) {
            return Ok(0);
        }
        let mut exact = |colour: usize| {
            if cells[colour] < self.ceiling {
                return Ok(cells[colour].into());
            }
            let black = self.rows.sets([even, odd]);
            meter.scaled(self.sample_factor, |meter| {
                backtracking::placements(&self.colours[colour], black, meter.monitor())
            })
        };
        Ok(u128::from(self.rows.weight([even, odd])) * u128::from(exact(0)?) * u128::from(exact(1)?))
    }
}
