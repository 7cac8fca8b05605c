//! Running and timing one program.

use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub struct Runner {
    pub name: String,
    program: PathBuf,
    args: Vec<String>,
}

impl Runner {
    pub fn new(name: &str, program: impl Into<PathBuf>, args: &str) -> Self {
        Self { name: name.into(), program: program.into(), args: args.split(' ').map(Into::into).collect() }
    }

    /// `command` is split as a shell would, and run without one.
    pub fn from_command(name: &str, command: &str) -> Result<Self> {
        let words = shlex::split(command).unwrap_or_default();
        let (program, args) = words.split_first().with_context(|| format!("{name} has no usable command"))?;
        Ok(Self { name: name.into(), program: program.into(), args: args.to_vec() })
    }

    /// Seconds for a run whose output is thrown away.
    pub fn time(&self) -> Result<f64> {
        let start = Instant::now();
        self.succeeded(self.command().stdout(Stdio::null()).status())?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// The MD5 of a run's output.
    pub fn digest(&self) -> Result<String> {
        let mut child = self.command().stdout(Stdio::piped()).spawn()?;
        let mut digest = md5::Context::new();
        std::io::copy(child.stdout.as_mut().context("no output")?, &mut digest)?;
        self.succeeded(child.wait())?;
        Ok(format!("{:x}", digest.finalize()))
    }

    /// Seconds for a run, and the first number that it printed.
    pub fn first_number(&self) -> Result<(f64, String)> {
        let start = Instant::now();
        let output = self.command().output().with_context(|| format!("cannot run {}", self.name))?;
        let seconds = start.elapsed().as_secs_f64();
        self.succeeded(Ok(output.status))?;
        let text = String::from_utf8_lossy(&output.stdout);
        let number = text.split_whitespace().find(|word| word.parse::<u128>().is_ok());
        Ok((seconds, number.with_context(|| format!("{} printed no number", self.name))?.into()))
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        // Cargo starts a benchmark in its crate; paths should mean what they did in the user's shell.
        command.args(&self.args).current_dir(std::env::var_os("PWD").unwrap_or(".".into()));
        command
    }

    fn succeeded(&self, status: std::io::Result<ExitStatus>) -> Result<()> {
        let status = status.with_context(|| format!("cannot run {}", self.name))?;
        ensure!(status.success(), "{} ended with {status}", self.name);
        Ok(())
    }
}
