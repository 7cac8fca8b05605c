mod content;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use nqueens::Sheet;
use nqueens::front_end::Hint;

use self::content::{Content, Source};
use crate::arguments::ByOption;
use crate::each_line::{BadLine, work_on_line};
use crate::input::{Constraints, file_of_lines, open, unless_size};
use crate::output::Output;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;
use crate::wording::{describe_hint, name_of};

#[derive(Clone, Copy, clap::ValueEnum)]
enum PictureFormat {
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
    format: Option<PictureFormat>,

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

/// What a file has, and its picture has not.
#[derive(Default)]
struct LeftOut {
    bad_lines: Vec<u64>,
    /// Whether there are boards past the limit.
    has_more: bool,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        // Without such a file it is a size.
        let file = Some(&*self.file).filter(|file| *file == "-" || file.exists());
        self.output.protect_inputs(file.into_iter().chain(self.puzzle.as_deref().and_then(unless_size)))?;
        let format = self.format()?;
        self.output.compare_name(if matches!(format, PictureFormat::Svg) { "svg" } else { "text" }, session);
        let destination = self.output.open(session)?;
        let (sheet, status) = self.sheet()?;
        let picture = match format {
            PictureFormat::Svg => sheet.to_svg(),
            PictureFormat::Text => self.text_of(&sheet, session),
        };
        destination.write(|out| Ok(out.write_all(picture.as_bytes())?))?;
        Ok(status)
    }

    fn format(&self) -> Result<PictureFormat> {
        Ok(match (self.format, self.output.extension().as_deref()) {
            (None | Some(PictureFormat::Text), Some(other @ "html"))
            | (_, Some(other @ ("png" | "jpg" | "jpeg" | "pdf"))) => {
                bail!("`show` writes .svg or text, not .{other}")
            }
            (Some(format), _) => format,
            (None, Some("svg")) => PictureFormat::Svg,
            (None, _) => PictureFormat::Text,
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

    fn sheet(&self) -> Result<(Sheet, Status)> {
        let mut sheet = Sheet::new().base(self.constraints.base).chess(self.chess);
        if let Some(boards) = self.columns {
            sheet = sheet.columns(boards as usize);
        }
        if let Some(text) = &self.caption {
            sheet = sheet.caption(text);
        }
        let LeftOut { bad_lines, has_more } =
            if self.each_line { self.add_each_line(&mut sheet)? } else { self.add_file(&mut sheet)? };
        let mut notes = Vec::new();
        if !bad_lines.is_empty() {
            let lines = Vec::from_iter(bad_lines.iter().map(u64::to_string));
            notes.push(format!("left out for an error: line {}", lines.join(", ")));
        }
        if has_more {
            let note = format!("only the first {} boards are shown; --limit changes that", self.limit);
            if self.output.path().is_some() {
                say(&note);
            }
            notes.push(note);
        }
        if !notes.is_empty() {
            sheet = sheet.footnote(&notes.join("; "));
        }
        Ok((sheet, if bad_lines.is_empty() { Status::Answered } else { Status::Failed }))
    }

    /// Adds solutions or one puzzle.
    fn add_file(&self, sheet: &mut Sheet) -> Result<LeftOut> {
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
                return Ok(LeftOut::default());
            }
        };
        for (line, placement) in solutions.iter().take(self.limit as usize) {
            let puzzle = stated.clone().map_or_else(|| self.constraints.of_size(placement.size()), Ok)?;
            if let Err(error) = sheet.add(&puzzle, Some(placement)) {
                let hint = Hint::about_base(placement, self.constraints.base)
                    .map(|hint| format!("; {}", describe_hint(hint)))
                    .unwrap_or_default();
                bail!("{}: line {line}: {error}{hint}", name_of(&self.file));
            }
        }
        Ok(LeftOut { bad_lines: Vec::new(), has_more: solutions.len() > self.limit as usize })
    }

    /// Adds the puzzle of each line, and names the bad lines.
    fn add_each_line(&self, sheet: &mut Sheet) -> Result<LeftOut> {
        let name = name_of(&self.file);
        let mut puzzles = self.constraints.reader(self.by.by).each_line(open(file_of_lines(&self.file)?)?);
        let (mut drawn, mut bad_lines) = (0, Vec::new());
        for read in puzzles.by_ref().take(self.limit as usize) {
            let read = BadLine::of_read(read, &name)?;
            match work_on_line(read, &self.constraints, |_, puzzle| Ok(sheet.add(&puzzle, None)?)) {
                Ok(_) => drawn += 1,
                Err(bad) => {
                    bad.report(&name);
                    bad_lines.push(bad.line);
                }
            }
        }
        ensure!(drawn > 0, "{name}: there are no puzzles to show");
        Ok(LeftOut { bad_lines, has_more: puzzles.next().is_some() })
    }
}

fn has_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|set| !set.is_empty()));
    cfg!(windows) || locale.is_some_and(|locale| locale.to_uppercase().contains("UTF"))
}
