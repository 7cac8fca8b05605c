//! Options that several commands share.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens::{By, Format, Settings, Simd};

use crate::output::Output;
use crate::session::Session;

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}

/// A parser that shows the names of `T` in the help and in completions, and leaves their meaning to the library.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + std::str::FromStr<Err = nqueens::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

#[derive(clap::Args)]
pub struct FormatOption {
    /// How to write solutions [default: by the name of --output, or else jsonl]
    #[arg(long, short, ignore_case = true)]
    #[arg(value_parser = one_of::<Format>())]
    pub format: Option<Format>,
}

impl FormatOption {
    /// The format that was asked for, or else the one that the file is named for.
    pub fn choose(&self, output: &Output, session: &Session) -> Format {
        let format = self.format.or(output.named_format()).unwrap_or_default();
        output.compare_name(format, session);
        format
    }
}

#[derive(clap::Args)]
pub struct ByOption {
    /// With `row`, entry i of a solution is the column of the queen in row i
    #[arg(long, default_value = "column", ignore_case = true, value_parser = one_of::<By>())]
    pub by: By,
}

#[derive(clap::Args)]
pub struct Processor {
    /// Search on T threads [default: all cores]
    #[arg(long, short, value_name = "T", allow_negative_numbers = true, help_heading = "Machine")]
    threads: Option<usize>,

    /// The vector instructions to use. They change only the speed
    #[arg(long, default_value = "auto", ignore_case = true, help_heading = "For experts")]
    #[arg(value_parser = one_of::<Simd>())]
    simd: Simd,
}

impl Processor {
    pub fn settings(&self, session: &Session) -> Settings {
        let settings = Settings::new().simd(self.simd).monitor(session.monitor.clone());
        match self.threads {
            Some(threads) => settings.threads(threads),
            None => settings,
        }
    }
}

#[derive(clap::Args)]
pub struct Machine {
    #[command(flatten)]
    processor: Processor,

    /// A memory budget for the whole process, such as 512MiB or 4G
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes, help_heading = "Machine")]
    memory: Option<u64>,
}

impl Machine {
    pub fn settings(&self, session: &Session) -> Settings {
        let settings = self.processor.settings(session);
        match self.memory {
            Some(bytes) => settings.memory(bytes),
            None => settings,
        }
    }
}

fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    text.parse().map(|size: bytesize::ByteSize| size.as_u64()).or(Err("expected a size such as 512MiB or 4G"))
}
