//! Counting one board: exactly, approximately or with a checkpoint.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use nqueens::front_end::{Advice, SharedDevice, check_request};
use nqueens::limits::MAX_DRAWN;
use nqueens::{Checkpoint, Count, Puzzle, Scheme, Settings, heat_map, heat_map_of_shares};

use super::args::Args;
use super::device::{check_device, is_on_card};
use super::estimate::describe_estimate;
use super::reply::Reply;
use crate::session::Session;
use crate::status::Status;

const SAMPLING_TIME: Duration = Duration::from_secs(10);

impl Args {
    pub(super) fn count_one(
        &self,
        puzzle: &Puzzle,
        device: &SharedDevice,
        settings: &Settings,
        session: &Session,
    ) -> Result<Status> {
        let (size, is_drawn) = (puzzle.size(), self.output.is_named(&["svg"]));
        ensure!(!is_drawn || size <= MAX_DRAWN, "a heat map goes up to n = {MAX_DRAWN}");
        if !self.approximate.is_wanted {
            self.check_count(puzzle, device, session)?;
        }
        // Before the count, so that a long one is not lost to a mistyped folder.
        let destination = self.output.open(session)?;
        session.show_progress();
        let mut reply = if self.approximate.is_wanted {
            Reply::or_unknown(self.approximate_one(puzzle, settings, session))?
        } else {
            self.count_exactly(&self.request(puzzle, device, settings), device, settings, session)?
        };
        session.hide_progress();
        let why_unknown = reply.why_unknown.take();
        // An older picture must not stay in the file, and a word is no picture.
        let text =
            if is_drawn && why_unknown.is_some() { String::new() } else { self.format_reply(size, reply) };
        destination.write(|out| Ok(out.write_all(text.as_bytes())?))?;
        why_unknown.map_or(Ok(Status::Answered), |reason| Err(nqueens::Error::Inconclusive(reason).into()))
    }

    /// Refuses what cannot be counted, and warns if it will be counted in another way than was asked for.
    fn check_count(&self, puzzle: &Puzzle, device: &SharedDevice, session: &Session) -> Result<()> {
        check_request::to_count(puzzle)?;
        let scheme = self.scheme_in_force();
        if let Some(stored) = scheme.filter(|&stored| self.scheme.is_some_and(|asked| asked != stored)) {
            session.warn(format_args!("the checkpoint is of the scheme {stored}, and keeps it"));
        }
        // The count itself refuses what a card cannot do.
        if puzzle.is_unconstrained() && !self.by_square {
            check_device(device, scheme, session)?;
        }
        Ok(())
    }

    fn scheme_in_force(&self) -> Option<Scheme> {
        self.checkpoint.as_ref().and_then(|path| Checkpoint::new(path).scheme()).or(self.scheme)
    }

    fn count_exactly(
        &self,
        count: &Count,
        device: &SharedDevice,
        settings: &Settings,
        session: &Session,
    ) -> Result<Reply> {
        if self.estimate {
            let threads = (!is_on_card(device, self.scheme)).then(|| settings.thread_count());
            let estimate = match self.shard {
                Some(shard) => count.estimate_shard(shard, SAMPLING_TIME)?,
                None => count.estimate(SAMPLING_TIME)?,
            };
            return Ok(describe_estimate(estimate, self.shard, threads));
        }
        if let Some(path) = &self.checkpoint {
            return self.resume(count, path, session);
        }
        session.advising_if_slow(Advice::CountApproximately, || {
            Ok(if self.output.is_named(&["svg"]) {
                Reply::without_json(heat_map(&count.by_square()?, self.board.constraints.base)?)
            } else if self.by_square {
                Reply::by_square(&count.by_square()?, self.separator())
            } else if self.by_symmetry {
                Reply::by_symmetry(count.by_symmetry()?, self.separator())
            } else {
                Reply::total(count.run()?)
            })
        })
    }

    fn approximate_one(
        &self,
        puzzle: &Puzzle,
        settings: &Settings,
        session: &Session,
    ) -> nqueens::Result<Reply> {
        if !self.by_square {
            return self.approximate_total(puzzle, settings);
        }
        let (found, shares) = self.approximate.request(puzzle, settings).by_square()?;
        if self.is_json() {
            return Ok(Reply::shares_as_json(found, &shares));
        }
        session.hide_progress();
        session.warn(format_args!("these are approximate shares, and the count is {found}"));
        Ok(match self.output.is_named(&["svg"]) {
            true => Reply::without_json(heat_map_of_shares(&shares, self.board.constraints.base)?),
            false => Reply::shares(&shares, self.separator()),
        })
    }

    fn resume(&self, count: &Count, path: &Path, session: &Session) -> Result<Reply> {
        let checkpoint = self.checkpoint_at(path);
        Ok(match (self.shard, session.cancelling_on_signal(|| count.resume(&checkpoint))?) {
            (None, Some(total)) => Reply::total(total),
            (shard, _) => Reply::finished_shard(shard, path),
        })
    }
}
