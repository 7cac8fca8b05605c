//! What a caller asks of the making of puzzles.

use std::io::Write;

use super::clues::Clues;
use super::minimal::Minimiser;
use super::random::RandomClues;
use super::repeats::{Fingerprint, Repeats};
use crate::advice::Advice;
use crate::board::Puzzle;
use crate::deduce::Level;
use crate::error::{Error, Refusal, Result};
use crate::format::PuzzleFormat;
use crate::machine::{Outlook, Settings, answer_each, seeded_or_fresh};

/// Makes different puzzles whose queens have exactly one completion. [`Generate`] has the options.
///
/// # Errors
/// As [`Generate::run`].
pub fn generate(size: u32, puzzles: u64) -> Result<Vec<Puzzle>> {
    Generate::new(size).limit(puzzles).run()
}

/// A request for new puzzles.
///
/// Unless it is [`random`](Self::random), a puzzle is *minimal*: it has exactly one solution, and with any clue left
/// out it would have more. No minimal puzzle comes twice. [`limits`](crate::limits) has the largest boards.
///
/// ```
/// use nqueens::{Clues, Generate};
///
/// for puzzle in Generate::new(8).with(Clues::Blocks).limit(3).run()? {
///     assert_eq!(nqueens::count(puzzle)?, 1);
/// }
/// # Ok::<(), nqueens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generate {
    size: u32,
    clues: Clues,
    level: Option<Level>,
    random: Option<u64>,
    min_open: u32,
    unique: bool,
    limit: u64,
    seed: Option<u64>,
    settings: Settings,
}

enum Maker {
    Minimal(Minimiser),
    Random(RandomClues),
}

/// Why a round of puzzles ends early.
enum Stop {
    OnlyRepeats,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Generate {
    /// Asks for one minimal puzzle with queens, on a board of this size.
    pub fn new(size: u32) -> Self {
        Self {
            size,
            clues: Clues::Queens,
            level: None,
            random: None,
            min_open: 0,
            unique: false,
            limit: 1,
            seed: None,
            settings: Settings::new(),
        }
    }

    /// Sets the kind of clues.
    pub fn with(self, clues: Clues) -> Self {
        Self { clues, ..self }
    }

    /// Makes only puzzles of this level. With any clue left out, one would have more solutions or a higher level.
    ///
    /// ```
    /// use nqueens::{Generate, Level};
    ///
    /// assert_eq!(nqueens::count(&Generate::new(10).level(Level::Easy).run()?[0])?, 1);
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Gives each puzzle this many random clues, and so any number of solutions. Queens do not attack each other.
    ///
    /// These are the instances of Gent, Jefferson and Nightingale, in CSPLib's problems 79 and 80. They are drawn
    /// independently, so without [`unique`](Self::unique) one may come twice.
    pub fn random(self, clues: u64) -> Self {
        Self { random: Some(clues), ..self }
    }

    /// Makes random blocks and diagonals leave this many squares open in every row and column. The default is 0, and
    /// CSPLib's instances of diagonals have 4.
    pub fn min_open(self, squares: u32) -> Self {
        Self { min_open: squares, ..self }
    }

    /// Leaves out each puzzle that is a rotation or a reflection of an earlier one, or the same.
    ///
    /// ```
    /// let request = nqueens::Generate::new(4).limit(100);
    /// assert_eq!((request.run()?.len(), request.unique(true).run()?.len()), (8, 1));
    /// # Ok::<(), nqueens::Error>(())
    /// ```
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Makes this many puzzles, or fewer if it finds no more that differ.
    pub fn limit(self, puzzles: u64) -> Self {
        Self { limit: puzzles, ..self }
    }

    /// Repeats the puzzles. Within a release a seed gives the same ones under any [`Settings`], and a smaller
    /// [`limit`](Self::limit) gives the first of them.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the threads, vector instructions and monitor.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// All the puzzles at once.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are no such puzzles, or if chance hardly ever finds one. Also if the board is too
    /// large, the settings do not fit the machine, or the work is cancelled.
    pub fn run(&self) -> Result<Vec<Puzzle>> {
        let mut all = Vec::new();
        self.for_each(|puzzle| {
            all.push(puzzle);
            Ok(())
        })?;
        Ok(all)
    }

    /// Hands each puzzle to `take` as soon as it is made. Telling repeats takes about 20 bytes for each.
    ///
    /// # Errors
    /// As [`Self::run`], or the first error of `take`.
    pub fn for_each(&self, mut take: impl FnMut(Puzzle) -> Result<()> + Send) -> Result<()> {
        self.make(&mut take).map(drop)
    }

    /// Writes each puzzle as soon as it is made, with a line end after it. Grids have a blank line between them.
    ///
    /// # Errors
    /// As [`Self::run`]; also if the format cannot hold such puzzles, or writing fails.
    pub fn write_to(&self, out: impl Write + Send, format: PuzzleFormat) -> Result<()> {
        self.write_and_count(out, format).map(drop)
    }

    pub(crate) fn write_and_count(&self, mut out: impl Write + Send, format: PuzzleFormat) -> Result<u64> {
        format.check(self.size, self.clues == Clues::Blocks, self.clues == Clues::Diagonals)?;
        let mut before = "";
        let made = self.make(&mut |puzzle| {
            out.write_all(format!("{before}{}\n", puzzle.to_text(format)?).as_bytes())?;
            before = if format == PuzzleFormat::Grid { "\n" } else { "" };
            Ok(())
        })?;
        out.flush()?;
        Ok(made)
    }

    /// Each round makes as many puzzles as are still wanted, and drops the repeats. Returns how many were taken.
    fn make(&self, take: &mut (dyn FnMut(Puzzle) -> Result<()> + Send)) -> Result<u64> {
        let (maker, monitor) = (self.maker()?, self.settings.resolve()?.monitor);
        monitor.set_outlook(Outlook::Even);
        let settings = self.settings.clone().monitor(monitor.part());
        let make = |mut random: fastrand::Rng, share: &Settings| {
            let resources = share.resolve()?;
            let puzzle = match &maker {
                Maker::Minimal(minimiser) => minimiser.puzzle(&mut random, &resources)?,
                Maker::Random(clues) => clues.puzzle(&mut random, &resources.monitor)?,
            };
            Ok((self.fingerprint(&puzzle), puzzle))
        };
        let (mut random, mut repeats, mut made) = (seeded_or_fresh(self.seed), Repeats::default(), 0);
        while made < self.limit {
            // Each puzzle has numbers of its own, so it does not matter which thread makes it, or in which round.
            let forks = (made..self.limit).map(|_| Ok(random.fork()));
            let round = answer_each(forks, &settings, make, |(fingerprint, puzzle)| {
                if fingerprint.is_none_or(|fingerprint| repeats.is_new(fingerprint)) {
                    take(puzzle)?;
                    made += 1;
                    monitor.set_progress(made as f64 / self.limit as f64);
                }
                if repeats.is_time_to_give_up() { Err(Stop::OnlyRepeats) } else { Ok(()) }
            });
            match round {
                Ok(()) => {}
                Err(Stop::OnlyRepeats) => break,
                Err(Stop::Failed(error)) => return Err(error),
            }
        }
        Ok(made)
    }

    /// `None` if the puzzle may come twice.
    fn fingerprint(&self, puzzle: &Puzzle) -> Option<Fingerprint> {
        match (self.unique, self.random) {
            (true, _) => Some(Fingerprint::up_to_symmetry(puzzle)),
            (false, None) => Some(Fingerprint::of(puzzle)),
            (false, Some(_)) => None,
        }
    }

    pub(crate) fn check_min_open(&self) -> Result<(), Refusal> {
        let Self { size, clues, random, min_open, .. } = *self;
        if min_open > 0 && (random.is_none() || clues == Clues::Queens) {
            let problem = "only random blocks and random diagonals can keep a number of squares open";
            return Err(Error::Invalid(problem.into()).advising(Advice::LeaveOutMinOpen));
        }
        if min_open > size {
            let problem =
                format!("{min_open} squares of each row are to stay open, and a row has only {size}");
            return Err(Error::Invalid(problem).advising(Advice::LowerMinOpen));
        }
        Ok(())
    }

    fn maker(&self) -> Result<Maker> {
        self.check_min_open()?;
        let Self { size, clues, level, random, min_open, .. } = *self;
        Ok(match random {
            Some(_) if level.is_some() => {
                return Err(Error::Invalid(
                    "a level is for puzzles with one solution, and not for random ones".into(),
                ));
            }
            Some(count) => Maker::Random(RandomClues { size, clues, count, min_open }.check()?),
            None => Maker::Minimal(Minimiser::new(size, clues, level, &self.settings.resolve()?)?),
        })
    }
}
