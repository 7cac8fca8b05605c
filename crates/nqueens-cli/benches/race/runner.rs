//! Running and timing one program.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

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

    /// From `NAME=COMMAND`. The command is split as a shell would, and run without one.
    pub fn rival(rival: &str, size: u32) -> Result<Self> {
        let (name, command) = rival.split_once('=').context("--against takes NAME=COMMAND")?;
        let words = shlex::split(&command.replace("{n}", &size.to_string())).unwrap_or_default();
        let (program, args) = words.split_first().with_context(|| format!("{name} has no usable command"))?;
        Ok(Self { name: name.into(), program: program.into(), args: args.to_vec() })
    }

    /// With `file` for the argument `{file}`.
    pub fn reading(mut self, file: &Path) -> Self {
        self.args.iter_mut().filter(|arg| *arg == "{file}").for_each(|arg| *arg = file.display().to_string());
        self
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

    /// The most MiB that a run has in memory, which Linux tells until the process ends.
    pub fn peak_memory(&self) -> Result<Option<u64>> {
        let mut child = self.command().stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let mut peak = None;
        while child.try_wait()?.is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
            peak = peak.max(words.nth(1).and_then(|kib| kib.parse::<u64>().ok()));
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(peak.map(|kib| kib.div_ceil(1024)))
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
