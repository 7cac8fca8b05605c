mod approximate;
mod args;
mod device;
mod estimate;
mod one_board;
mod reply;
mod several_boards;

use anyhow::{Result, bail};
use nqueens::front_end::{SharedDevice, prepare_checkpoint};
use nqueens::{Checkpoint, Device, Settings};

pub use self::args::Args;
use crate::session::Session;
use crate::status::Status;

impl Args {
    pub fn run(self, session: &Session) -> Result<Status> {
        if let Some(path) = self.checkpoint.as_ref().filter(|_| self.prepare) {
            let count = self.request(self.board.puzzle()?, &SharedDevice::default(), &Settings::new());
            prepare_checkpoint(&count, &self.checkpoint_at(path))?;
            return Ok(Status::Answered);
        }
        self.output.protect_inputs(self.board.path())?;
        if let Some(checkpoint) = &self.checkpoint {
            self.output.protect(checkpoint, "checkpoint")?;
        }
        let (device, settings) = (SharedDevice::new(self.device()?), self.machine.settings(session));
        self.check_output(session)?;
        if self.checkpoint.is_none() && self.output.path().is_none() {
            session.end_with_reader();
        }
        if self.each_line {
            return self.count_each_line(&device, &settings, session);
        }
        if let Some(sizes) = self.board.sizes()? {
            self.count_sizes(sizes, &device, &settings, session)
        } else {
            self.count_one(&self.board.puzzle()?, &device, &settings, session)
        }
    }

    fn check_output(&self, session: &Session) -> Result<()> {
        if let Some(path) = self.output.path().filter(|path| Checkpoint::new(path).scheme().is_some()) {
            bail!("the output would overwrite a checkpoint, {}; name another file", path.display());
        }
        let has_several_answers = self.each_line || self.board.sizes()?.is_some();
        let format = match self.output.extension().as_deref() {
            Some("svg") if self.by_square && !self.json => "svg",
            Some(kind @ ("svg" | "png" | "jpg" | "jpeg" | "pdf" | "html")) => {
                bail!(
                    "`count` writes text, and no .{kind}; only --by-square draws, into .svg and without --json"
                )
            }
            _ if self.json && has_several_answers => "jsonl",
            _ if self.is_json() => "json",
            Some("csv") if !self.estimate && self.shard.is_none() => "csv",
            _ => "text",
        };
        self.output.compare_name(format, session);
        Ok(())
    }

    fn device(&self) -> Result<Device> {
        Ok(match (self.device.as_str(), &self.adapter) {
            ("cpu", None) => Device::Cpu,
            ("cpu", Some(_)) => bail!("--adapter needs --device gpu"),
            _ if self.approximate.is_wanted => {
                bail!("--approximate runs on the processor; leave out --device gpu")
            }
            (_, Some(adapter)) => Device::Adapter(adapter.clone()),
            (_, None) => Device::Gpu,
        })
    }
}
