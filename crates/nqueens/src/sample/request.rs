//! What a caller asks of a sample.

use std::io::{BufWriter, Write};
use std::ops::{ControlFlow, RangeInclusive};

use super::approximate;
use super::by_search::SearchSampler;
use super::by_units::{MAX_PARTS, UnitSampler};
use super::sampler::{Sampler, Take};
use crate::advice::Advice;
use crate::approximate::check_fits_filter;
use crate::board::{Base, By, Group, Puzzle, Remainder, Solution, inverse};
use crate::count::{PuzzleSearch, SharedDevice, check_size_for, engine};
use crate::error::{Refusal, Result};
use crate::format::{Format, Layout};
use crate::machine::{MIB, Resources, Settings, seeded_or_fresh};

/// Solutions are drawn in *rounds*, each of which takes a pass through the sampler. A round has this much memory, or a
/// quarter of what a budget has beyond the needs of the smallest count.
const ROUND_BYTES: RangeInclusive<u64> = MIB / 2..=64 * MIB;
const SMALLEST_COUNT_BYTES: u64 = 8 * MIB;

/// What a draw takes while it waits, besides its solution.
const DRAW_BYTES: u64 = 112;

/// Draws `solutions` solutions of a board, independently and uniformly. [`Sample`] has the options.
///
/// # Errors
/// [`Error::TooLarge`](crate::Error::TooLarge) past the limits of a [`Count`](crate::Count).
pub fn sample(board: impl Into<Puzzle>, solutions: u64) -> Result<Vec<Solution>> {
    Sample::new(board).limit(solutions).run()
}

/// A request for random solutions. Each is exactly as likely as any other, whatever was drawn before, so one may come
/// twice. A board without solutions gives none.
///
/// It begins with a [`Count`](crate::Count), and takes the same boards, unless it is [approximate](Self::approximate).
///
/// ```
/// let drawn = nqueens::Sample::new(12).limit(3).seed(1).run()?;
/// assert!(drawn.len() == 3 && nqueens::check(12, drawn[0].rows())?.is_none());
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sample {
    puzzle: Puzzle,
    limit: u64,
    seed: Option<u64>,
    approximate: bool,
    by: By,
    settings: Settings,
}

impl Sample {
    /// Asks for one solution of a size or a [`Puzzle`].
    pub fn new(board: impl Into<Puzzle>) -> Self {
        Self {
            puzzle: board.into(),
            limit: 1,
            seed: None,
            approximate: false,
            by: By::Column,
            settings: Settings::new(),
        }
    }

    /// Draws this many solutions.
    pub fn limit(self, solutions: u64) -> Self {
        Self { limit: solutions, ..self }
    }

    /// Repeats the draws. Within a release a seed gives the same solutions under any [`Settings`], and a smaller
    /// [`limit`](Self::limit) gives the first of them.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Draws without a count, from a board with up to 10,000 columns without a fixed queen. Each is a true solution,
    /// but they are only nearly uniform and nearly independent. A seed repeats them on one machine.
    ///
    /// ```
    /// let drawn = nqueens::Sample::new(100).approximate(true).limit(3).run()?;
    /// assert!(drawn.len() == 3 && nqueens::check(100, drawn[2].rows())?.is_none());
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn approximate(self, approximate: bool) -> Self {
        Self { approximate, ..self }
    }

    /// Says what the entries of each solution stand for. The queens stand on the same squares either way.
    pub fn by(self, by: By) -> Self {
        Self { by, ..self }
    }

    /// Sets the threads, vector instructions, memory and monitor.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// All the solutions at once.
    ///
    /// # Errors
    /// If the board is too large, the settings do not fit the machine, or the work is cancelled.
    /// [`Error::Inconclusive`](crate::Error::Inconclusive) if the solutions are too rare for an approximate sample.
    pub fn run(&self) -> Result<Vec<Solution>> {
        let mut all = Vec::new();
        self.for_each(|rows| {
            all.push(Solution::new(rows.to_vec()));
            ControlFlow::Continue(())
        })?;
        Ok(all)
    }

    /// Hands the solutions to `take`, until it breaks. Memory does not grow with their number.
    ///
    /// # Errors
    /// As [`Self::run`].
    pub fn for_each(&self, mut take: impl FnMut(&[u32]) -> ControlFlow<()>) -> Result<()> {
        self.draw(&mut |rows| Ok(take(rows)))
    }

    /// Writes the solutions, and returns how many. Writes are large, so `out` needs no buffer.
    ///
    /// # Errors
    /// As [`Self::run`]; also if the board is too large for the format, or writing fails.
    pub fn write_to(&self, out: impl Write, format: Format, base: Base) -> Result<u64> {
        let layout = Layout::new(format, base, self.by, self.puzzle.size())?;
        let (mut out, mut text, mut written) = (BufWriter::with_capacity(1 << 16, out), Vec::new(), 0);
        self.draw(&mut |rows| {
            text.clear();
            layout.push_solution(rows, &mut text);
            if written == 0 {
                text.splice(..layout.between.len(), layout.begin.bytes());
            }
            written += 1;
            out.write_all(&text)?;
            Ok(ControlFlow::Continue(()))
        })?;
        write!(out, "{}{}", if written == 0 { layout.begin } else { "" }, layout.end)?;
        out.flush()?;
        Ok(written)
    }

    pub(crate) fn check_size(&self) -> Result<(), Refusal> {
        if self.approximate {
            return Ok(check_fits_filter(&self.puzzle, "an approximate sample")?);
        }
        check_size_for(&self.puzzle, "`sample`", Advice::SampleApproximately)
    }

    fn draw(&self, take: &mut dyn FnMut(&[u32]) -> Result<ControlFlow<()>>) -> Result<()> {
        self.check_size()?;
        let resources = self.settings.resolve()?.holding(&self.puzzle);
        let take = &mut |rows: Vec<u32>| take(&if self.by == By::Row { inverse(&rows) } else { rows });
        if self.approximate {
            approximate::draw(&self.puzzle, self.limit, seeded_or_fresh(self.seed), resources, take)
        } else {
            self.draw_exactly(resources, take)
        }
    }

    fn draw_exactly(&self, mut resources: Resources, take: Take<'_>) -> Result<()> {
        let puzzle = &self.puzzle;
        let Some(remainder) = Remainder::of(puzzle).filter(|_| self.limit > 0) else { return Ok(()) };
        let draw_bytes = DRAW_BYTES + remainder.width() as u64;
        let spare =
            resources.memory.unwrap_or(u64::MAX).saturating_sub(resources.overhead + SMALLEST_COUNT_BYTES);
        let round = self.limit.min((spare / 4).clamp(*ROUND_BYTES.start(), *ROUND_BYTES.end()) / draw_bytes);
        // No count has more units than there are sets of free rows.
        let parts = MAX_PARTS.min(2u64.saturating_pow(remainder.width() as u32));
        resources.overhead += round * draw_bytes + parts * size_of::<u128>() as u64;

        let mut drawing =
            Drawing { request: self, remainder: &remainder, resources: &resources, round, take };
        if !puzzle.is_unconstrained()
            && let Some(search) = PuzzleSearch::of(puzzle, &resources)?
            && drawing.try_sampler(&mut SearchSampler::new(search))?
        {
            return Ok(());
        }
        let engine = engine(puzzle, None, &SharedDevice::default(), &resources)?;
        drawing.try_sampler(&mut UnitSampler::new(&*engine, &remainder, MAX_PARTS)).map(drop)
    }
}

struct Drawing<'a> {
    request: &'a Sample,
    remainder: &'a Remainder,
    resources: &'a Resources,
    /// The most draws in a round.
    round: u64,
    take: Take<'a>,
}

impl Drawing<'_> {
    /// Returns false, with nothing drawn, if another sampler looks quicker.
    fn try_sampler(&mut self, sampler: &mut dyn Sampler) -> Result<bool> {
        let Sample { ref puzzle, limit, seed, .. } = *self.request;
        let counting = 1.0 / (1.0 + sampler.cost(self.round as usize) * limit as f64 / self.round as f64);
        let progress_after = |drawn: u64| counting + (1.0 - counting) * drawn as f64 / limit as f64;
        let Some(total) = sampler.count_ranks(&self.resources.stage(0.0..counting))? else {
            return Ok(false);
        };

        let group = if puzzle.is_unconstrained() { Group::of(puzzle) } else { Group::default() };
        let (mut random, mut image, mut drawn) = (seeded_or_fresh(seed), Vec::new(), 0);
        while drawn < limit && total > 0 {
            let len = self.round.min(limit - drawn);
            let draws =
                Vec::from_iter((0..len).map(|_| (random.u128(..total), random.u8(..group.order() as u8))));
            let stage = self.resources.stage(progress_after(drawn)..progress_after(drawn + len));
            let (solutions, places) = in_any_order(sampler, draws.iter().map(|&(rank, _)| rank), &stage)?;
            for ((_, symmetry), place) in draws.into_iter().zip(places) {
                self.resources.monitor.check()?;
                let width = self.remainder.width();
                let mut rows = self.remainder.complete(&solutions[place * width..][..width]);
                // The last number stands for the identity.
                if let Some(symmetry) = group.besides_identity().get(usize::from(symmetry)) {
                    symmetry.apply_to_rows(&rows, &mut image);
                    std::mem::swap(&mut rows, &mut image);
                }
                if (self.take)(rows)?.is_break() {
                    return Ok(true);
                }
            }
            drawn += len;
        }
        self.resources.monitor.set_progress(1.0);
        Ok(true)
    }
}

/// Draws each of the ranks once. It returns the solutions, and for each rank the place of its solution among them.
fn in_any_order(
    sampler: &dyn Sampler,
    ranks: impl Iterator<Item = u128>,
    resources: &Resources,
) -> Result<(Vec<u8>, Vec<usize>)> {
    let mut numbered = Vec::from_iter(ranks.zip(0..));
    numbered.sort_unstable_by_key(|&(rank, _)| rank);
    let (mut distinct, mut places) = (Vec::new(), vec![0; numbered.len()]);
    for (rank, number) in numbered {
        if distinct.last() != Some(&rank) {
            distinct.push(rank);
        }
        places[number] = distinct.len() - 1;
    }
    Ok((sampler.draw(&distinct, resources)?, places))
}
