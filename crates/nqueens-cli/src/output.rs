//! Where the answer goes. A file appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::session::Session;

#[derive(clap::Args, Default)]
pub struct Output {
    /// Write to FILE, which appears whole or not at all
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }

    pub fn is_terminal(&self) -> bool {
        self.path().is_none() && io::stdout().is_terminal()
    }

    /// Calls `write` with the destination, which has no buffer.
    pub fn write<T>(
        &self,
        session: &Session,
        write: impl FnOnce(&mut dyn Write) -> nqueens::Result<T>,
    ) -> Result<T> {
        let Some(path) = self.path() else {
            return explain(
                standard_output().map_err(Into::into).and_then(|mut out| write(&mut out)),
                "standard output",
            );
        };
        let written = match replaceable_file(path) {
            Some(file) => replace(&file, session, write),
            None => File::options()
                .append(true)
                .open(path)
                .map_err(Into::into)
                .and_then(|mut out| write(&mut out)),
        };
        explain(written, path.display())
    }
}

/// Prints a short answer and a newline on standard output.
pub fn print(answer: impl std::fmt::Display) -> Result<()> {
    writeln!(io::stdout(), "{answer}").context("cannot write to standard output")
}

fn explain<T>(written: nqueens::Result<T>, destination: impl std::fmt::Display) -> Result<T> {
    match written {
        Err(nqueens::Error::Io(error)) => Err(error).context(format!("cannot write to {destination}")),
        other => Ok(other?),
    }
}

/// Standard output without its line buffer, which would search every chunk and split it in two writes.
#[cfg(unix)]
fn standard_output() -> io::Result<impl Write> {
    use std::os::fd::AsFd;
    io::stdout().as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(not(unix))]
fn standard_output() -> io::Result<impl Write> {
    Ok(io::stdout().lock())
}

/// The ordinary file that `path` is or would be, behind any links. `None` for a device, a pipe or a folder.
fn replaceable_file(path: &Path) -> Option<PathBuf> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return None;
    }
    let mut path = path.to_owned();
    // As many links as Linux follows. After that, opening the path gives the right error.
    for _ in 0..40 {
        // These name a stream that is already open, such as /dev/stdout, even when it leads to a file.
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return None;
        }
        let Ok(target) = fs::read_link(&path) else { return Some(path) };
        path = path.parent()?.join(target);
    }
    None
}

fn replace<T>(
    path: &Path,
    session: &Session,
    write: impl FnOnce(&mut dyn Write) -> nqueens::Result<T>,
) -> nqueens::Result<T> {
    // Renaming would get around the old file's permissions, so ask for them first.
    let old = match File::options().write(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        opened => Some(opened?.metadata()?),
    };
    let mut draft = {
        let mut unfinished = session.unfinished_file();
        let folder = path.parent().unwrap_or(Path::new("."));
        let draft =
            tempfile::Builder::new().prefix(".nqueens-").make_in(folder, |name| File::create_new(name))?;
        *unfinished = Some(draft.path().to_owned());
        draft
    };
    if let Some(old) = &old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let result = write(draft.as_file_mut())?;
    if old.is_some() {
        // A crash must not trade the old file for one whose data never reached the disk.
        draft.as_file().sync_data()?;
    }
    let mut unfinished = session.unfinished_file();
    draft.persist(path).map_err(io::Error::from)?;
    *unfinished = None;
    Ok(result)
}
