//! Keeping the answer from being written over a file that the command reads or keeps.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use nqueens::front_end::TemporaryFile;
use same_file::Handle;

use crate::wording::name_of;

/// Refuses an `output` that is the same file as `kept`, under any name. `-` is the standard stream.
pub fn refuse_same_file(output: &Path, kept: &Path, role: &str) -> Result<()> {
    let output_file = if output == "-" { Handle::stdout().ok() } else { open(output) };
    let kept_file = if kept == "-" { Handle::stdin().ok() } else { open(kept) };
    let is_same = match (output_file, kept_file) {
        // A terminal may well be both.
        (Some(one), Some(other)) => one == other && one.as_file().metadata()?.is_file(),
        // A new checkpoint does not exist yet.
        _ => future_path(output).is_some_and(|path| Some(path) == future_path(kept)),
    };
    ensure!(!is_same, "the output would overwrite the {role}, {}; name another file", name_of(kept));
    Ok(())
}

/// Opening anything but an ordinary file, such as a pipe, might never return.
fn open(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Where a file of this name would be created, behind all links.
fn future_path(name: &Path) -> Option<PathBuf> {
    let file = std::path::absolute(TemporaryFile::replaceable_file(name).filter(|_| name != "-")?).ok()?;
    Some(fs::canonicalize(file.parent()?).ok()?.join(file.file_name()?))
}
