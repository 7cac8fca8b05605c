use anyhow::Result;
use nqueens::{Adapter, Settings, Simd};
use serde_json::json;

use crate::output::print;
use crate::status::Status;

/// Print the version and what this machine offers
#[derive(clap::Args)]
#[command(after_help = "Example:\n  nqueens info --json")]
pub struct Args {
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let version = env!("CARGO_PKG_VERSION");
        let threads = Settings::new().thread_count();
        let simd: Vec<_> = Simd::available().iter().map(Simd::to_string).collect();
        let adapters = nqueens::adapters();
        if self.json {
            let describe =
                |gpu: &Adapter| json!({ "name": gpu.name, "api": gpu.api, "software": gpu.is_software });
            let gpus = adapters.ok().map(|adapters| adapters.iter().map(describe).collect::<Vec<_>>());
            print(
                json!({ "version": version, "threads": threads, "simd": simd[0], "simd_available": simd, "gpus": gpus }),
            )?;
            return Ok(Status::Answered);
        }
        print(format_args!("version  {version}"))?;
        print(format_args!("threads  {threads}"))?;
        print(format_args!("simd     {} (available: {})", simd[0], simd.join(", ")))?;
        match adapters {
            Err(error) => print(format_args!("gpu      {error}"))?,
            Ok(adapters) if adapters.is_empty() => print("gpu      no adapter")?,
            Ok(adapters) => (1..)
                .zip(adapters)
                .try_for_each(|(number, gpu)| print(format_args!("gpu {number:<4} {gpu}")))?,
        }
        Ok(Status::Answered)
    }
}
