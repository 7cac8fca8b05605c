use anyhow::Result;
use nqueens::{Settings, Simd};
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
        let (version, threads) = (env!("CARGO_PKG_VERSION"), Settings::new().thread_count());
        let simd: Vec<_> = Simd::available().iter().map(Simd::to_string).collect();
        if self.json {
            print(
                json!({ "version": version, "threads": threads, "simd": simd[0], "simd_available": simd }),
            )?;
        } else {
            print(format_args!("version  {version}"))?;
            print(format_args!("threads  {threads}"))?;
            print(format_args!("simd     {} (available: {})", simd[0], simd.join(", ")))?;
        }
        Ok(Status::Answered)
    }
}
