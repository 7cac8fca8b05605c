use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use nqueens::{Base, Placement, Puzzle, Sheet};

use crate::input::{Constraints, base_hint, name_of, open};
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;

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
        let stated =
            self.puzzle.as_ref().map(|board| self.constraints.load(board.as_os_str())).transpose()?;
        let solutions = match self.read()? {
            Content::Solutions(solutions) => solutions,
            Content::Puzzle(puzzle) => return Ok(sheet.add(&puzzle, None)?.clone()),
        };
        for (line, placement) in solutions.iter().take(self.limit as usize) {
            let puzzle = stated.clone().map_or_else(|| self.constraints.of_size(placement.size()), Ok)?;
            if let Err(error) = sheet.add(&puzzle, Some(placement)) {
                let hint = base_hint(placement, self.constraints.base)
                    .map(|hint| format!("; {hint}"))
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
    fn read(&self) -> Result<Content> {
        if self.file != *"-" && !self.file.exists() {
            return self.constraints.load(self.file.as_os_str()).map(Content::Puzzle);
        }
        let mut input = Recorder { input: open(&self.file)?, seen: Vec::new() };
        let entries = self.constraints.placements(&mut input).take(self.limit as usize + 1);
        let solutions = entries.collect::<nqueens::Result<Vec<_>>>();
        let may_be_a_puzzle = match solutions.as_deref() {
            Ok([(_, first), ..]) if self.constraints.base == Base::One && counts_from_zero(first) => {
                bail!(
                    "{}: if these rows count from 0, pass --base 0; if a 0 is an empty column, write _",
                    name_of(&self.file)
                )
            }
            Ok([(_, only)])
                if self.constraints.base == Base::Zero
                    && only.size() > 1
                    && base_hint(only, Base::Zero).is_some() =>
            {
                false
            }
            Ok([(_, only)]) => !is_full(only),
            Ok(entries) => entries.is_empty(),
            Err(_) => true,
        };
        if may_be_a_puzzle && self.puzzle.is_none() {
            match (self.constraints.read(input.seen.as_slice().chain(input.input), &self.file), &solutions) {
                (Ok(puzzle), _) => return Ok(Content::Puzzle(puzzle)),
                (Err(error), Err(first)) => bail!("{error:#} (as a puzzle); {first} (as solutions)"),
                (Err(error), Ok(entries)) if entries.is_empty() => {
                    return Err(error.context("there are no solutions to show"));
                }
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
    let on_board = placement.queens().iter().filter(|queen| (1..=placement.size()).contains(&queen.row));
    on_board.count() == placement.size() as usize
}

/// Whether it has each row from 0 once.
fn counts_from_zero(placement: &Placement) -> bool {
    let mut rows: Vec<_> = placement.queens().iter().map(|queen| queen.row).collect();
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
