use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use nqueens::front_end::Hint;
use nqueens::{Base, By, Placement, Puzzle, Shape, Sheet, Square};

use crate::arguments::ByOption;
use crate::input::{Constraints, name_of, open};
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;
use crate::wording::advice;

/// Draw solutions or a puzzle, in the terminal or as SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens 6 | nqueens show
  nqueens 8 --unique | nqueens show --output twelve.svg
  nqueens show 8 --queen b4 --queen d5 --chess")]
pub struct Args {
    /// Solutions, a puzzle file, or a size
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The size or puzzle file that the solutions answer
    #[arg(long, value_name = "BOARD", allow_negative_numbers = true)]
    puzzle: Option<PathBuf>,

    /// Put row 1 at the bottom, and letters on the columns
    #[arg(long)]
    chess: bool,

    /// Draw at most K boards
    #[arg(long, value_name = "K", default_value_t = 100, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,

    #[command(flatten)]
    by: ByOption,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    constraints: Constraints,
}

enum Content {
    /// Each with its line. One more than the limit, if there are that many.
    Solutions(Vec<(u64, Placement)>),
    Puzzle(Puzzle),
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        let sheet = self.sheet()?;
        let terminal = console::Term::stdout();
        let width = terminal
            .size_checked()
            .filter(|_| self.output.is_terminal())
            .map_or(80, |(_, columns)| columns.into());
        let picture = match self.output.extension().as_deref() {
            Some("svg") => sheet.to_svg(),
            Some(other @ ("png" | "jpg" | "jpeg" | "pdf" | "html")) => {
                bail!("`show` writes .svg or text, not .{other}")
            }
            _ if self.output.is_terminal() && console::colors_enabled() && has_unicode() => {
                sheet.to_coloured_text(width)
            }
            _ => sheet.to_text(width),
        };
        self.output.open(session)?.write(|out| Ok(out.write_all(picture.as_bytes())?))?;
        Ok(Status::Answered)
    }

    fn sheet(&self) -> Result<Sheet> {
        let mut sheet = Sheet::new().base(self.constraints.base).chess(self.chess);
        let stated = self
            .puzzle
            .as_ref()
            .map(|board| self.constraints.load(board.as_os_str(), self.by.by))
            .transpose()?;
        let solutions = match self.read(stated.as_ref())? {
            Content::Solutions(solutions) => solutions,
            Content::Puzzle(puzzle) => return Ok(sheet.add(&puzzle, None)?.clone()),
        };
        for (line, placement) in solutions.iter().take(self.limit as usize) {
            let puzzle = stated.clone().map_or_else(|| self.constraints.of_size(placement.size()), Ok)?;
            if let Err(error) = sheet.add(&puzzle, Some(placement)) {
                let hint = Hint::about_base(placement, self.constraints.base)
                    .map(|hint| format!("; {}", advice(hint)))
                    .unwrap_or_default();
                bail!("{}: line {line}: {error}{hint}", name_of(&self.file));
            }
        }
        if solutions.len() > self.limit as usize {
            let note = format!("only the first {} boards are shown; --limit changes that", self.limit);
            if self.output.path().is_some() {
                say(&note);
            }
            sheet = sheet.footnote(&note);
        }
        Ok(sheet)
    }

    /// Solutions come first. What is no list of full boards gets a second reading, as a puzzle.
    fn read(&self, stated: Option<&Puzzle>) -> Result<Content> {
        let (base, by) = (self.constraints.base, self.by.by);
        if self.file != *"-" && !self.file.exists() {
            let board = self.constraints.load(self.file.as_os_str(), by)?;
            ensure!(
                stated.is_none(),
                "--puzzle goes with a file of solutions, and {} is a size",
                board.size()
            );
            return Ok(Content::Puzzle(board));
        }
        let mut input = Recorder { input: open(&self.file)?, seen: Vec::new() };
        let mut reader = self.constraints.placements(&mut input, by, stated);
        let solutions = reader.by_ref().take(self.limit as usize + 1).collect::<nqueens::Result<Vec<_>>>();
        let shape = reader.reading().shape;
        let may_be_a_puzzle = match (solutions.as_deref(), shape) {
            (Ok([(_, first), ..]), Some(Shape::Lists))
                if base == Base::One && counts_from_zero(first, by) =>
            {
                bail!(
                    "{}: if these rows count from 0, pass --base 0; if a 0 is an empty column, write _",
                    name_of(&self.file)
                )
            }
            (Ok([(_, only)]), Some(Shape::Lists)) => {
                let has_other_base =
                    only.size() > 1 && Hint::about_base(only, base) == Some(Hint::Base(Base::One));
                !is_full(only) && !has_other_base
            }
            (Ok([_, _, ..]), _) => false,
            _ => true,
        };
        if may_be_a_puzzle && stated.is_none() {
            let puzzle = self.constraints.read(input.seen.as_slice().chain(input.input), &self.file, by);
            match (puzzle, solutions.as_deref()) {
                // A full board is a solution, unless its queens are the `x` of blocked squares.
                (Ok(puzzle), Ok([(_, only)]))
                    if shape == Some(Shape::Boards)
                        && is_full(only)
                        && only.queens().iter().all(|&queen| is_fixed(&puzzle, queen)) => {}
                (Ok(puzzle), _) => return Ok(Content::Puzzle(puzzle)),
                (Err(error), Err(first)) => bail!("{error:#} (as a puzzle); {first} (as solutions)"),
                (Err(error), Ok([])) => return Err(error.context("there are no solutions to show")),
                (Err(_), Ok(_)) => {}
            }
        }
        match solutions.with_context(|| name_of(&self.file))? {
            solutions if solutions.is_empty() => {
                bail!("{}: there are no solutions to show", name_of(&self.file))
            }
            solutions => Ok(Content::Solutions(solutions)),
        }
    }
}

fn is_full(placement: &Placement) -> bool {
    let lines = 1..=placement.size();
    let on_board =
        placement.queens().iter().filter(|queen| lines.contains(&queen.row) && lines.contains(&queen.column));
    on_board.count() == placement.size() as usize
}

fn is_fixed(puzzle: &Puzzle, square: Square) -> bool {
    puzzle.queens().any(|queen| queen == square)
}

/// Whether the list has each number from 0 once.
fn counts_from_zero(placement: &Placement, by: By) -> bool {
    let entry = |queen: &Square| if by == By::Column { queen.row } else { queen.column };
    let mut rows: Vec<_> = placement.queens().iter().map(entry).collect();
    rows.sort_unstable();
    rows.len() > 1 && rows.into_iter().eq(0..placement.size())
}

fn has_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|set| !set.is_empty()));
    cfg!(windows) || locale.is_some_and(|locale| locale.to_uppercase().contains("UTF"))
}

/// Keeps what it reads, since a pipe cannot be read twice.
struct Recorder<R> {
    input: R,
    seen: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&len| self.seen.extend_from_slice(&buffer[..len]))
    }
}
