//! Counting a range of sizes, or a puzzle on each line of a file.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};
use nqueens::front_end::{Advice, SharedDevice, check_request};
use nqueens::limits::{MAX_APPROXIMATED, MAX_EMPTY_BOARD};
use nqueens::{By, Puzzle, Settings};
use serde_json::json;

use super::args::Args;
use super::device::check_device;
use super::reply::Reply;
use crate::answer_lines::AnswerLines;
use crate::each_line::EachLine;
use crate::session::Session;
use crate::status::Status;
use crate::terminal::say;

impl Args {
    /// Each size takes longer than all before it, so they go one at a time.
    pub(super) fn count_sizes(
        &self,
        sizes: RangeInclusive<u32>,
        device: &SharedDevice,
        settings: &Settings,
        session: &Session,
    ) -> Result<Status> {
        ensure!(
            !self.by_square && !self.by_symmetry && !self.estimate && self.checkpoint.is_none(),
            "--by-square, --by-symmetry, --estimate and --checkpoint take one board, and no range of sizes"
        );
        let largest = if self.approximate.is_wanted { MAX_APPROXIMATED } else { MAX_EMPTY_BOARD };
        ensure!(
            *sizes.end() <= largest,
            "a range of sizes goes up to n = {MAX_EMPTY_BOARD}, or to {MAX_APPROXIMATED} with --approximate"
        );
        let puzzles: Vec<_> =
            sizes.map(|size| self.board.constraints.of_size(size)).collect::<Result<_>>()?;
        if puzzles.iter().all(Puzzle::is_unconstrained) {
            check_device(device, self.scheme, session)?;
        }
        let mut status = Status::Answered;
        AnswerLines::write(self.output.open(session)?, self.is_array(), |lines| {
            for puzzle in puzzles {
                let (size, count) = (puzzle.size(), || self.total(puzzle, device, settings));
                session.show_progress();
                let mut reply = if self.approximate.is_wanted {
                    count()
                } else {
                    session.advising_if_slow(Advice::CountApproximately, count)
                }?;
                session.hide_progress();
                if let Some(reason) = &reply.why_unknown {
                    say(format_args!("unknown: n = {size}: {reason}"));
                    status = Status::Unknown;
                }
                reply.text = format!("{size}{}{}", self.separator(), reply.text);
                lines.add(self.format_reply(size, reply).as_bytes())?;
            }
            Ok(())
        })?;
        Ok(status)
    }

    pub(super) fn count_each_line(
        &self,
        device: &SharedDevice,
        settings: &Settings,
        session: &Session,
    ) -> Result<Status> {
        ensure!(device.is_processor(), "--each-line counts on the processor; leave out --device gpu");
        let each_line = EachLine {
            board: &self.board,
            by: By::Column,
            output: &self.output,
            has_objects: self.is_json(),
            is_array: self.is_array(),
        };
        let any_is_unknown = AtomicBool::new(false);
        let status = each_line.answer(settings, session, |line, puzzle, share| {
            let question =
                self.is_json().then(|| json!({ "line": line, "n": puzzle.size(), "unique": self.unique }));
            if !self.approximate.is_wanted {
                check_request::to_count(&puzzle)?;
            }
            let reply = self.total(puzzle, device, share)?;
            if let Some(reason) = &reply.why_unknown {
                say(format_args!("unknown: line {line}: {reason}"));
                any_is_unknown.store(true, Relaxed);
            }
            Ok(match question {
                Some(question) => reply.into_json(question).into(),
                None => reply.text.into(),
            })
        })?;
        Ok(if status == Status::Answered && any_is_unknown.into_inner() { Status::Unknown } else { status })
    }

    fn total(&self, puzzle: Puzzle, device: &SharedDevice, settings: &Settings) -> nqueens::Result<Reply> {
        if self.approximate.is_wanted {
            Reply::or_unknown(self.approximate_total(puzzle, settings))
        } else {
            self.request(puzzle, device, settings).run().map(Reply::total)
        }
    }
}
