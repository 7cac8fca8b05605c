//! One run of the user's program, within limits on its time and its output.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, Read, Take, Write};
use std::process::{ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{Builder, Scope, ScopedJoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use nqueens::front_end::thread_refused;

use crate::input::Input;
use crate::process_tree::ProcessTree;
use crate::session::Session;

/// So much output is collected before any is looked at. The checking then takes nothing from the program's time.
const COLLECTED_BYTES: u64 = 64 << 20;

/// So much of the end of its standard error is kept.
const KEPT_ERROR_BYTES: usize = 4096;

pub struct Program<'a> {
    /// Its name and its arguments.
    pub words: &'a [OsString],
    pub timeout: Duration,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    TooMuchOutput,
}

pub struct Run {
    pub ending: Ending,
    pub time: Duration,
    /// Whether it printed so much that it had to wait for the checking.
    pub was_held_up: bool,
    pub end_of_errors: String,
}

impl Program<'_> {
    /// Runs it on a size, and hands up to `most_bytes` of its output to `read`. That returns `None` if it has had too
    /// much.
    pub fn run<T>(
        &self,
        size: u32,
        most_bytes: u64,
        session: &Session,
        read: impl FnOnce(Input<'_>) -> Option<T>,
    ) -> Result<(Run, Option<T>)> {
        let mut running = session.running_program();
        let (mut child, tree, start) =
            ProcessTree::spawn(&mut self.command(size)).map_err(|error| self.not_started(&error))?;
        *running = Some(tree);
        drop(running);
        // A program need not read its input.
        let _ = child.stdin.take().map(|mut input| input.write_all(format!("{size}\n").as_bytes()));
        let (output, errors) =
            child.stdout.take().zip(child.stderr.take()).context("the program has no pipes")?;
        let outcome = std::thread::scope(|scope| {
            let (is_running, exited) = mpsc::channel::<()>();
            let exit = spawn(scope, tree, move || {
                let _is_running = is_running;
                (child.wait(), start.elapsed())
            })?;
            // The pipes close only when the last of its children has ended too.
            let timer = spawn(scope, tree, move || {
                let has_timed_out = exited.recv_timeout(self.timeout) == Err(RecvTimeoutError::Timeout);
                tree.kill();
                has_timed_out
            })?;
            let errors = spawn(scope, tree, move || end_of(errors))?;
            let mut output = output.take(most_bytes);
            let read = read_output(&mut output, read);
            let was_held_up = most_bytes - output.limit() > COLLECTED_BYTES;
            if !matches!(read, Ok(Some(_))) {
                tree.kill();
            }
            let ((status, time), has_timed_out, read) = (join(exit)?, join(timer)?, read?);
            let ending = match read {
                None => Ending::TooMuchOutput,
                Some(_) if has_timed_out => Ending::TimedOut,
                Some(_) => Ending::Exited(status?),
            };
            Ok((Run { ending, time, was_held_up, end_of_errors: join(errors)? }, read))
        });
        *session.running_program() = None;
        outcome
    }

    fn command(&self, size: u32) -> Command {
        let with_size = |word: &OsString| {
            word.to_str().map_or(word.clone(), |text| text.replace("{n}", &size.to_string()).into())
        };
        let mut command = Command::new(with_size(&self.words[0]));
        command.args(self.words[1..].iter().map(with_size));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn not_started(&self, error: &io::Error) -> anyhow::Error {
        let name = self.words[0].to_string_lossy();
        let advice = match error.kind() {
            io::ErrorKind::NotFound if std::path::Path::new(&*name).is_file() && !name.contains('/') => {
                format!("; for the file in this folder, write ./{name}")
            }
            io::ErrorKind::NotFound if name.contains(' ') => {
                "; no shell is involved, so leave out the quotes".into()
            }
            io::ErrorKind::NotFound => String::new(),
            _ => format!("; a script needs its interpreter, as in `-- python3 {name}`"),
        };
        anyhow!("cannot start {name}: {error}{advice}")
    }
}

/// What `read` leaves is read too, so that the program can come to its own end.
fn read_output<T>(
    output: &mut Take<ChildStdout>,
    read: impl FnOnce(Input<'_>) -> Option<T>,
) -> io::Result<Option<T>> {
    let mut start = Vec::new();
    output.by_ref().take(COLLECTED_BYTES).read_to_end(&mut start)?;
    if output.limit() == 0 {
        return Ok(None);
    }
    let Some(value) = read(Box::new(start.as_slice().chain(&mut *output))) else { return Ok(None) };
    io::copy(output, &mut io::sink())?;
    Ok((output.limit() > 0).then_some(value))
}

fn end_of(mut stream: impl Read) -> String {
    let (mut end, mut buffer) = (VecDeque::new(), [0; KEPT_ERROR_BYTES]);
    while let Ok(len @ 1..) = stream.read(&mut buffer) {
        end.extend(&buffer[..len]);
        end.drain(..end.len().saturating_sub(KEPT_ERROR_BYTES));
    }
    String::from_utf8_lossy(end.make_contiguous()).into()
}

/// Without one of its threads, the run cannot be watched, and so it is ended.
fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    tree: ProcessTree,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<ScopedJoinHandle<'scope, T>> {
    Ok(Builder::new().spawn_scoped(scope, work).inspect_err(|_| tree.kill()).map_err(thread_refused)?)
}

fn join<T>(thread: ScopedJoinHandle<'_, T>) -> Result<T> {
    thread.join().map_err(|_| anyhow!("a thread that watches the program has failed"))
}
