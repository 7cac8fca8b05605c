//! A checkpoint on disk, which is always whole.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::lease::{LONGEST_SILENCE, Lease};
use super::saved::SavedCount;
use crate::advice::Advice;
use crate::error::{Error, Result};
use crate::machine::{TemporaryFile, is_in_use, open_while_replaced};

/// A checkpoint has a few hundred runs at most. Anything much longer was named by mistake.
const MAX_FILE_BYTES: u64 = 16 << 20;

/// `None` if there is no such file. The error says what is wrong, in words that follow the file's name.
pub(super) fn load(path: &Path) -> Result<Option<SavedCount>, String> {
    let mut bytes = Vec::new();
    match open_while_replaced(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)) {
        Ok(_) => SavedCount::from_json(&bytes).map(Some),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("it cannot be read: {error}")),
    }
}

/// The right to write a checkpoint.
pub(super) struct LockedFile {
    /// As the user gave it.
    name: PathBuf,
    path: PathBuf,
    pub lease: Lease,
}

impl LockedFile {
    pub fn lock(name: &Path) -> Result<Self> {
        let refuse = |problem: String| Error::Checkpoint { path: name.to_owned(), problem, advice: None };
        // Absolute, since the process may change its folder during the count.
        let absolute = |path: PathBuf| fs::canonicalize(&path).or_else(|_| std::path::absolute(&path)).ok();
        let path = TemporaryFile::replaceable_file(name).and_then(absolute);
        let path = path.ok_or_else(|| refuse("it is not an ordinary file".into()))?;
        match Lease::take(&path) {
            Ok(Some(lease)) => Ok(Self { name: name.to_owned(), path, lease }),
            Ok(None) => Err(refuse(format!(
                "another process is counting into it; if its machine has crashed, try again in {} seconds",
                LONGEST_SILENCE.as_secs()
            ))),
            Err(error) => Err(refuse(format!("it cannot be written: {error}"))),
        }
    }

    pub fn load(&self) -> Result<Option<SavedCount>> {
        load(&self.path).map_err(|problem| self.refuse(problem))
    }

    /// Replaces the checkpoint, or leaves it as it was.
    pub fn save(&self, saved: &SavedCount) -> Result<()> {
        let write = || {
            let mut temporary = TemporaryFile::at(&self.lease.temporary_path(), &self.path)?;
            temporary.file().write_all(saved.to_json().as_bytes())?;
            temporary.publish()
        };
        // A second writer that starts just now takes the temporary file for one that was left behind, and removes it.
        // Trying again at once does not help with a file that is in use. The rename has its own wait for that.
        let written = write().or_else(|error| if is_in_use(&error) { Err(error) } else { write() });
        written.map_err(|error| {
            self.refuse(format!("it cannot be saved, and keeps its last good state: {error}"))
        })
    }

    /// As [`Self::save`], but it keeps what a second writer has put there: more of this count, or another count.
    pub fn save_progress(&self, saved: &SavedCount) -> Result<()> {
        match self.load().ok().flatten() {
            Some(found) if found.identity != saved.identity || found.shard != saved.shard => {
                Err(self.refuse("another count has taken its place".into()))
            }
            Some(found) if found.finished.done() > saved.finished.done() => Ok(()),
            _ => self.save(saved),
        }
    }

    pub fn refuse(&self, problem: String) -> Error {
        self.refuse_advising(problem, None)
    }

    pub fn refuse_advising(&self, problem: String, advice: Option<Advice>) -> Error {
        Error::Checkpoint { path: self.name.clone(), problem, advice }
    }
}
