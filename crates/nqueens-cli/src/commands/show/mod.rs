mod content;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use nqueens::Sheet;
use nqueens::front_end::Hint;

use self::content::{Content, Source};
use crate::arguments::ByOption;
use crate::input::{Constraints, file_of_lines, name_of, open, unless_size};
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;
use crate::wording::advice;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
}

/// Draw solutions or puzzles, in the terminal or as SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nqueens 6 | nqueens show
  nqueens 8 --unique | nqueens show --output twelve.svg
  nqueens show 8 --queen b4 --queen d5 --chess
  nqueens generate 8 --limit 6 | nqueens show --each-line --columns 2 --caption Homework -o sheet.svg")]
pub struct Args {
    /// Solutions, a puzzle file, or a size
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The size or puzzle file that the solutions answer
    #[arg(long, value_name = "BOARD", allow_negative_numbers = true)]
    puzzle: Option<PathBuf>,

    /// The file has a puzzle on each line
    #[arg(long, conflicts_with = "puzzle")]
    each_line: bool,

    /// How to draw [default: by the name of --output, or else text]
    #[arg(long, short, ignore_case = true)]
    format: Option<Format>,

    /// Put K boards in a row
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    columns: Option<u32>,

    /// Write a line of text under the boards
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,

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

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        self.output
            .spare_inputs([&*self.file].into_iter().chain(self.puzzle.as_deref().and_then(unless_size)))?;
        let format = self.format(session)?;
        let destination = self.output.open(session)?;
        let sheet = self.sheet()?;
        let picture = match format {
            Format::Svg => sheet.to_svg(),
            Format::Text => self.text_of(&sheet, session),
        };
        destination.write(|out| Ok(out.write_all(picture.as_bytes())?))?;
        Ok(Status::Answered)
    }

    fn format(&self, session: &Session) -> Result<Format> {
        Ok(match (self.format, self.output.extension().as_deref()) {
            (None | Some(Format::Text), Some(other @ "html"))
            | (_, Some(other @ ("png" | "jpg" | "jpeg" | "pdf"))) => {
                bail!("`show` writes .svg or text, not .{other}")
            }
            (Some(Format::Text), Some("svg")) => {
                self.output.warn_of_name("text", session);
                Format::Text
            }
            (Some(format), _) => format,
            (None, Some("svg")) => Format::Svg,
            (None, _) => Format::Text,
        })
    }

    fn text_of(&self, sheet: &Sheet, session: &Session) -> String {
        let terminal = console::Term::stdout().size_checked().filter(|_| self.output.is_terminal());
        let Some((_, width)) = terminal else { return self.in_characters(sheet, 80) };
        let text = self.in_characters(sheet, width.into());
        if text.lines().next().is_some_and(|first| console::measure_text_width(first) > width.into()) {
            session.hint("this is wider than the terminal; --output FILE.svg makes a picture");
        }
        text
    }

    fn in_characters(&self, sheet: &Sheet, width: usize) -> String {
        if self.output.is_terminal() && console::colors_enabled() && has_unicode() {
            sheet.to_coloured_text(width)
        } else {
            sheet.to_text(width)
        }
    }

    fn sheet(&self) -> Result<Sheet> {
        let mut sheet = Sheet::new().base(self.constraints.base).chess(self.chess);
        if let Some(boards) = self.columns {
            sheet = sheet.columns(boards as usize);
        }
        if let Some(text) = &self.caption {
            sheet = sheet.caption(text);
        }
        let has_more =
            if self.each_line { self.add_each_line(&mut sheet)? } else { self.add_file(&mut sheet)? };
        if has_more {
            let note = format!("only the first {} boards are shown; --limit changes that", self.limit);
            if self.output.path().is_some() {
                say(&note);
            }
            sheet = sheet.footnote(&note);
        }
        Ok(sheet)
    }

    /// Adds solutions or one puzzle, and returns whether the limit left any out.
    fn add_file(&self, sheet: &mut Sheet) -> Result<bool> {
        let stated = self
            .puzzle
            .as_ref()
            .map(|board| self.constraints.load(board.as_os_str(), self.by.by))
            .transpose()?;
        let source = Source {
            file: &self.file,
            constraints: &self.constraints,
            by: self.by.by,
            stated: stated.as_ref(),
        };
        let solutions = match source.read(self.limit as usize + 1)? {
            Content::Solutions(solutions) => solutions,
            Content::Puzzle(puzzle) => {
                sheet.add(&puzzle, None)?;
                return Ok(false);
            }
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
        Ok(solutions.len() > self.limit as usize)
    }

    /// As [`Self::add_file`], with a puzzle from each line.
    fn add_each_line(&self, sheet: &mut Sheet) -> Result<bool> {
        let name = name_of(&self.file);
        let input = open(file_of_lines(&self.file)?)?;
        let mut puzzles = self.constraints.reader(self.by.by).each_line(input).peekable();
        ensure!(puzzles.peek().is_some(), "{name}: there are no puzzles to show");
        for read in puzzles.by_ref().take(self.limit as usize) {
            let (line, puzzle) = read.context(name.clone())?;
            let added = self.constraints.add_squares(puzzle).and_then(|puzzle| Ok(sheet.add(&puzzle, None)?));
            added.with_context(|| format!("{name}: line {line}"))?;
        }
        Ok(puzzles.next().transpose().context(name)?.is_some())
    }
}

fn has_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|set| !set.is_empty()));
    cfg!(windows) || locale.is_some_and(|locale| locale.to_uppercase().contains("UTF"))
}
