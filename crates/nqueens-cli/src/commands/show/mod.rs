mod content;
mod items;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use nqueens::Sheet;
use nqueens::front_end::{Hint, with_advice};

use self::content::Source;
use self::items::{Item, answers_of_lines, puzzles_of_lines};
use crate::answer_file::{AnswerFile, Gap};
use crate::arguments::ByOption;
use crate::each_line::BadLine;
use crate::input::{Constraints, file_of_lines, open, unless_size};
use crate::output::Output;
use crate::puzzle_file::Puzzles;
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
  nqueens generate 8 --limit 6 | nqueens show --columns 2 --caption Homework -o sheet.svg
  nqueens solve homework.txt --each-line | nqueens show --puzzle homework.txt")]
pub struct Args {
    /// Solutions, puzzles, or a size
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The size or puzzle file that the solutions answer. Several puzzles pair up with the lines
    #[arg(long, value_name = "BOARD", allow_negative_numbers = true)]
    puzzle: Option<PathBuf>,

    /// The file has a puzzle on each line, even where a line is bad or looks like a solution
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
        let (name, limit, mut items) = (name_of(&self.file), self.limit as usize, self.items()?);
        let has_more = items.drain(limit.min(items.len())..).len() > 0;
        // The numbers of the boards that have no solution, by the reason, and the bad lines.
        let (mut gaps, mut bad_lines, mut drawn) = (BTreeMap::<_, Vec<_>>::new(), Vec::new(), 0);
        for (item, number) in items.into_iter().zip(1u32..) {
            if let Item::Gap(gap, _) = item {
                let reason = match gap {
                    Gap::NoSolution => "no solution",
                    Gap::Unknown => "not known",
                    Gap::Error => "not answered",
                };
                gaps.entry(reason).or_default().push(number.to_string());
            }
            match self.draw(item, &mut sheet)? {
                Ok(true) => drawn += 1,
                Ok(false) => _ = sheet.skip(),
                Err(bad) => {
                    sheet.skip();
                    bad.report(&name);
                    bad_lines.push(bad.line.to_string());
                }
            }
        }
        let mut notes = Vec::from_iter(
            gaps.iter().map(|(reason, numbers)| format!("{reason}: board {}", numbers.join(", "))),
        );
        if !bad_lines.is_empty() {
            notes.push(format!("left out for an error: line {}", bad_lines.join(", ")));
        }
        let reasons = String::from_iter(notes.iter().map(|note| format!("; {note}")));
        ensure!(drawn > 0, "{name}: there are no puzzles or solutions to show{reasons}");
        if has_more {
            let note = format!("only the first {limit} boards are shown; --limit changes that");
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

    /// One more than the limit, if the file has so many.
    fn items(&self) -> Result<Vec<Item>> {
        let (file, constraints, by, most) =
            (&*self.file, &self.constraints, self.by.by, self.limit as usize + 1);
        if self.each_line {
            return puzzles_of_lines(open(file_of_lines(file)?)?, &name_of(file), constraints, by, most);
        }
        match self
            .puzzle
            .as_ref()
            .map(|board| Puzzles::open(board.as_os_str(), constraints, by))
            .transpose()?
        {
            None => Source { file, constraints, by, stated: None, most }.read(),
            Some(Puzzles::One(puzzle)) => {
                Source { file, constraints, by, stated: Some(&puzzle), most }.read()
            }
            several => answers_of_lines(AnswerFile::new(open(file)?, file, several), constraints, by, most),
        }
    }

    /// Returns whether there was a board to draw. A bad line of a batch spoils only itself.
    fn draw(&self, item: Item, sheet: &mut Sheet) -> Result<Result<bool, BadLine>> {
        match item {
            Item::Bad(bad) => return Ok(Err(bad)),
            Item::Gap(_, None) => return Ok(Ok(false)),
            Item::Puzzle(Some(line), puzzle) => {
                return Ok(sheet
                    .add(&puzzle, None)
                    .map(|_| true)
                    .map_err(|error| BadLine::at(line, error.into())));
            }
            Item::Puzzle(None, puzzle) | Item::Gap(_, Some(puzzle)) => _ = sheet.add(&puzzle, None)?,
            Item::Solution(line, queens, puzzle) => {
                let puzzle = puzzle.map_or_else(|| self.constraints.of_size(queens.size()), Ok)?;
                if let Err(error) = sheet.add(&puzzle, Some(&queens)) {
                    let hint = Hint::about_base(&queens, self.constraints.base).map(describe_hint);
                    bail!("{}: line {line}: {}", name_of(&self.file), with_advice(error, hint));
                }
            }
        }
        Ok(Ok(true))
    }
}

fn has_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|set| !set.is_empty()));
    cfg!(windows) || locale.is_some_and(|locale| locale.to_uppercase().contains("UTF"))
}
