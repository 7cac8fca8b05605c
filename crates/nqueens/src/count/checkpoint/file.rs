//! A checkpoint on disk: one writer at a time, and always whole.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::saved::SavedCount;
use crate::error::{Error, Result};
use crate::machine::Draft;

/// A checkpoint has a few hundred runs at most. Anything much longer was named by mistake.
const MAX_FILE_BYTES: u64 = 16 << 20;

/// `None` if there is no such file. The error says what is wrong, in words that follow the file's name.
pub(super) fn load(path: &Path) -> Result<Option<SavedCount>, String> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)) {
        Ok(_) => SavedCount::from_json(&bytes).map(Some),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("it cannot be read: {error}")),
    }
}

/// The right to write a checkpoint. The lock is on a file beside it, because each save replaces the
/// checkpoint itself. The system releases it when the process dies.
pub(super) struct LockedFile {
    /// As the user gave it.
    name: PathBuf,
    path: PathBuf,
    _lock: File,
}

impl LockedFile {
    pub fn lock(name: &Path) -> Result<Self> {
        let path = fs::canonicalize(name).unwrap_or_else(|_| name.to_owned());
        let refuse = |problem: String| Error::Checkpoint { path: name.to_owned(), problem };
        if path.file_name().is_none() || fs::metadata(&path).is_ok_and(|found| !found.is_file()) {
            return Err(refuse("it is not an ordinary file".into()));
        }
        let lock_path = lock_of(&path);
        loop {
            let opened = File::options().write(true).create(true).truncate(false).open(&lock_path);
            let lock = opened.map_err(|error| refuse(format!("it cannot be written: {error}")))?;
            // Some cluster file systems have no locks. Two writers would waste work there, but not miscount.
            if let Err(TryLockError::WouldBlock) = lock.try_lock() {
                return Err(refuse("another process is counting into it".into()));
            }
            // The last holder may have removed the file between our opening and locking it.
            if is_same_file(&lock, &lock_path) {
                return Ok(Self { name: name.to_owned(), path, _lock: lock });
            }
        }
    }

    pub fn load(&self) -> Result<Option<SavedCount>> {
        load(&self.path).map_err(|problem| self.refuse(problem))
    }

    /// Replaces the checkpoint, or leaves it as it was.
    pub fn save(&self, saved: &SavedCount) -> Result<()> {
        let write = || {
            let mut draft = Draft::named(&hidden_name(&self.path, "new"), &self.path)?;
            draft.file().write_all(saved.to_json().as_bytes())?;
            draft.publish_durably()
        };
        write().map_err(|error| {
            self.refuse(format!("it cannot be saved, and keeps its last good state: {error}"))
        })
    }

    pub fn refuse(&self, problem: String) -> Error {
        Error::Checkpoint { path: self.name.clone(), problem }
    }
}

impl Drop for LockedFile {
    fn drop(&mut self) {
        if cfg!(unix) {
            let _ = fs::remove_file(lock_of(&self.path));
        }
    }
}

fn lock_of(checkpoint: &Path) -> PathBuf {
    checkpoint.with_file_name(hidden_name(checkpoint, "lock"))
}

/// A name that a shell's `*` passes over.
fn hidden_name(checkpoint: &Path, extension: &str) -> OsString {
    let name = checkpoint.file_name().unwrap_or_default();
    OsString::from_iter([".".as_ref(), name, ".".as_ref(), extension.as_ref()])
}

#[cfg(unix)]
fn is_same_file(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let inode = |metadata: io::Result<fs::Metadata>| metadata.ok().map(|metadata| metadata.ino());
    inode(file.metadata()) == inode(fs::metadata(path))
}

/// Elsewhere lock files are never removed.
#[cfg(not(unix))]
fn is_same_file(_: &File, _: &Path) -> bool {
    true
}
