mod content;

use std::path::PathBuf;

use anyhow::{Result, bail};
use nqueens::Sheet;
use nqueens::front_end::Hint;

use self::content::{Content, Source};
use crate::arguments::ByOption;
use crate::input::{Constraints, name_of};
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
        let source = Source {
            file: &self.file,
            constraints: &self.constraints,
            by: self.by.by,
            stated: stated.as_ref(),
        };
        let solutions = match source.read(self.limit as usize + 1)? {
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
}

fn has_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|set| !set.is_empty()));
    cfg!(windows) || locale.is_some_and(|locale| locale.to_uppercase().contains("UTF"))
}
