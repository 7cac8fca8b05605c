//! Where the answer goes. A file appears whole or not at all.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result};
use nqueens::front_end::TemporaryFile;

use crate::overwriting::refuse_same_file;
use crate::pipe;
use crate::pipe::is_closed_pipe;
use crate::session::Session;

/// The extensions that promise a format.
const TELLING_NAMES: &[&str] = &[
    "jsonl", "json", "plain", "csv", "grid", "boards", "bytes", "line", "fen", "html", "svg", "png", "jpg",
    "jpeg", "pdf", "tsv", "gz",
];

#[derive(clap::Args)]
pub struct Output {
    /// Write to FILE, which appears whole or not at all
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }

    /// Refuses to write over any of the files that the command reads.
    pub fn protect_inputs<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        inputs.into_iter().try_for_each(|input| self.protect(input, "input"))
    }

    /// Refuses to write over `file`. `role` says what that is to the command.
    pub fn protect(&self, file: &Path, role: &str) -> Result<()> {
        refuse_same_file(self.path().unwrap_or(Path::new("-")), file, role)
    }

    /// In lower case, and in its usual spelling.
    pub fn extension(&self) -> Option<String> {
        let extension = self.path()?.extension()?.to_string_lossy().to_lowercase();
        Some(match extension.as_str() {
            "ndjson" => "jsonl".into(),
            "htm" => "html".into(),
            _ => extension,
        })
    }

    /// The format whose name is the file's extension.
    pub fn named_format<F: FromStr>(&self) -> Option<F> {
        self.extension()?.parse().ok()
    }

    /// Whether the file's name has one of these `extensions`.
    pub fn is_named(&self, extensions: &[&str]) -> bool {
        self.extension().is_some_and(|extension| extensions.contains(&extension.as_str()))
    }

    /// Warns if the file's name promises another format than this one.
    pub fn compare_name(&self, format: impl Display, session: &Session) {
        let (extension, format) = (self.extension().unwrap_or_default(), format.to_string());
        // A line of JSON is JSON Lines too.
        let is_kind_of_it = matches!((&*format, &*extension), ("boards", "json") | ("json", "jsonl"));
        if self.is_named(TELLING_NAMES) && extension != format && !is_kind_of_it {
            session.warn(format_args!("the file's name suggests {extension}, but its format is {format}"));
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    /// Whether the answer goes to a file that appears only when it is complete.
    pub fn appears_at_the_end(&self) -> bool {
        self.path().is_some_and(|path| TemporaryFile::replaceable_file(path).is_some())
    }

    /// For work whose only result is what it writes, bit by bit. It ends with the reader of a pipe, and shows its
    /// progress until that would mix with the answer.
    pub fn open_for_streaming<'a>(&self, session: &'a Session) -> Result<Destination<'a>> {
        if self.path().is_none() {
            pipe::enlarge();
            session.end_with_reader();
        }
        session.show_progress();
        let destination = self.open(session)?;
        Ok(match destination.sink {
            Sink::Stream(out) if self.is_terminal() => {
                Destination { sink: Sink::Stream(Box::new(AfterProgress { out, session })), ..destination }
            }
            _ => destination,
        })
    }

    /// Dropping the destination without writing leaves a file as it was.
    pub fn open<'a>(&self, session: &'a Session) -> Result<Destination<'a>> {
        let failure =
            format!("cannot write to {}", self.path().unwrap_or(Path::new("standard output")).display());
        let sink = match self.path().map(|path| (path, TemporaryFile::replaceable_file(path))) {
            None => standard_output().map(Sink::Stream),
            Some((path, None)) => {
                File::options().append(true).open(path).map(|file| Sink::Stream(Box::new(file)))
            }
            Some((_, Some(file))) => {
                start_temporary_file(&file, session).map(|temporary| Sink::TemporaryFile(temporary, session))
            }
        };
        Ok(Destination { sink: sink.context(failure.clone())?, failure })
    }
}

pub struct Destination<'a> {
    sink: Sink<'a>,
    failure: String,
}

enum Sink<'a> {
    Stream(Box<dyn Write + Send + 'a>),
    TemporaryFile(TemporaryFile, &'a Session),
}

/// A terminal, on which the answer takes the place of the progress bar.
struct AfterProgress<'a, W> {
    out: W,
    session: &'a Session,
}

impl<W: Write> Write for AfterProgress<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.session.hide_progress();
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Destination<'_> {
    /// Calls `write` with a writer that has no buffer.
    pub fn write<T>(self, write: impl FnOnce(&mut (dyn Write + Send)) -> nqueens::Result<T>) -> Result<T> {
        let failure = &self.failure;
        match self.sink {
            Sink::Stream(out) => Ok(write(&mut Named { out, failure })?),
            Sink::TemporaryFile(mut temporary, session) => {
                let result = write(&mut Named { out: temporary.file(), failure })?;
                publish(temporary, session).context(self.failure)?;
                Ok(result)
            }
        }
    }
}

/// A writer whose errors say where it writes. The work that feeds it may fail with others, which are not its fault.
struct Named<'a, W> {
    out: W,
    failure: &'a str,
}

impl<W> Named<'_, W> {
    fn name(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", self.failure))
    }
}

impl<W: Write> Write for Named<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).map_err(|error| self.name(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(|error| self.name(error))
    }
}

/// If standard output is a file on a server, a full disk may show only when it is closed. Closing a copy tells as much.
pub fn confirm_standard_output() -> Result<()> {
    #[cfg(unix)]
    if let Ok(copy) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        nix::unistd::close(copy).map_err(io::Error::from).context("cannot write to standard output")?;
    }
    Ok(())
}

/// Prints a short answer and a newline on standard output.
pub fn print(answer: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{answer}").context("cannot write to standard output")
}

/// As [`print()`], for a verdict. That still decides the exit status when the reader has gone.
pub fn print_verdict(verdict: impl Display) -> Result<()> {
    print(verdict).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// Standard output without its line buffer, which would search every chunk and split it in two writes.
#[cfg(unix)]
fn standard_output() -> io::Result<Box<dyn Write + Send>> {
    use std::os::fd::AsFd;
    Ok(Box::new(File::from(io::stdout().as_fd().try_clone_to_owned()?)))
}

#[cfg(not(unix))]
fn standard_output() -> io::Result<Box<dyn Write + Send>> {
    Ok(Box::new(io::stdout()))
}

/// A temporary file that a signal removes.
fn start_temporary_file(path: &Path, session: &Session) -> io::Result<TemporaryFile> {
    // Renaming would get around the old file's permissions, so ask for them first.
    if let Err(error) = File::options().write(true).open(path)
        && error.kind() != io::ErrorKind::NotFound
    {
        return Err(error);
    }
    let mut unfinished = session.unfinished_file();
    let temporary = TemporaryFile::new(path)?;
    *unfinished = temporary.path().map(Path::to_owned);
    Ok(temporary)
}

fn publish(temporary: TemporaryFile, session: &Session) -> io::Result<()> {
    let published = temporary.publish();
    // If a signal took the temporary file away, this waits for the process to end, so no error is reported.
    *session.unfinished_file() = None;
    published
}
