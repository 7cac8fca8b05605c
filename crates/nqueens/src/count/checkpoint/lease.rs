//! Keeping a second process away from a checkpoint.
//!
//! The system releases a lock when its process dies, but a file server may hold one for a node that has crashed until
//! that node is back. So the holder also writes to the lock file now and then, and a lock that has been silent for long
//! is replaced. Some file systems have no locks at all. Two writers waste work then, but neither fails or miscounts.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::machine::{seeded_or_fresh, sync};

pub(super) const RENEWAL_INTERVAL: Duration = Duration::from_secs(10);

/// Less than the two minutes that Slurm waits before it starts a requeued task.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_secs(100);

/// The lock is on a file beside the checkpoint, because each save replaces the checkpoint itself.
pub(super) struct Lease {
    checkpoint: PathBuf,
    file: File,
    /// It names this process's temporary files. The lock file holds it, so that the next process finds one that a kill
    /// has left.
    token: u64,
}

impl Lease {
    /// `None` if another process has it.
    pub fn take(checkpoint: &Path) -> io::Result<Option<Self>> {
        let path = beside(checkpoint, "lock");
        loop {
            let file = File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
            // The last holder may have removed the file between our opening and locking it.
            if !is_same_file(&file, &path) {
                continue;
            }
            if is_held && !is_silent(&file, checkpoint) {
                return Ok(None);
            }
            if let Some(token) = token_in(&file) {
                let _ = fs::remove_file(temporary_path_of(checkpoint, token));
            }
            if !is_held {
                let lease =
                    Self { checkpoint: checkpoint.to_owned(), file, token: seeded_or_fresh(None).u64(..) };
                lease.renew();
                return Ok(Some(lease));
            }
            // The lock stays with the old file, and a new one has none.
            fs::remove_file(&path)?;
        }
    }

    /// Shows that this process is alive. A failure can only let a second writer in, so it is not reported.
    pub fn renew(&self) {
        let mut file = &self.file;
        let token = format!("{:016x}\n", self.token);
        let _ = file.rewind().and_then(|()| file.write_all(token.as_bytes())).and_then(|()| sync(file));
    }

    /// Where this process writes a new state of the checkpoint, before that replaces the old.
    pub fn temporary_path(&self) -> PathBuf {
        temporary_path_of(&self.checkpoint, self.token)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let path = beside(&self.checkpoint, "lock");
        if cfg!(unix) && is_same_file(&self.file, &path) {
            let _ = fs::remove_file(path);
        }
    }
}

/// A save is a sign of life too, and the only one from a release that does not renew its lock.
fn is_silent(lock: &File, checkpoint: &Path) -> bool {
    let mut changes = [lock.metadata(), fs::metadata(checkpoint)].into_iter().flatten();
    let age = |file: fs::Metadata| file.modified().ok()?.elapsed().ok();
    changes.all(|file| age(file).is_some_and(|age| age > LONGEST_SILENCE))
}

fn token_in(mut lock: &File) -> Option<u64> {
    let mut digits = [0; 16];
    lock.read_exact(&mut digits).ok()?;
    u64::from_str_radix(str::from_utf8(&digits).ok()?, 16).ok()
}

fn temporary_path_of(checkpoint: &Path, token: u64) -> PathBuf {
    beside(checkpoint, &format!("{token:016x}.new"))
}

/// With a name that a shell's `*` passes over.
fn beside(checkpoint: &Path, extension: &str) -> PathBuf {
    let name = checkpoint.file_name().unwrap_or_default();
    checkpoint.with_file_name(OsString::from_iter([".".as_ref(), name, ".".as_ref(), extension.as_ref()]))
}

#[cfg(unix)]
fn is_same_file(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let inode = |metadata: io::Result<fs::Metadata>| metadata.ok().map(|metadata| metadata.ino());
    inode(file.metadata()) == inode(fs::metadata(path))
}

/// Elsewhere a lock file stays when its holder ends.
#[cfg(not(unix))]
fn is_same_file(_: &File, _: &Path) -> bool {
    true
}

#[cfg(all(test, unix))]
mod tests {
    use std::time::SystemTime;

    use super::*;

    fn age(path: &Path) {
        File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(SystemTime::now() - 2 * LONGEST_SILENCE)
            .unwrap();
    }

    #[test]
    fn only_a_silent_holder_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let checkpoint = folder.path().join("saved");
        let (lock, take) = (beside(&checkpoint, "lock"), || Lease::take(&checkpoint).unwrap());
        let first = take().unwrap();
        fs::write(&checkpoint, "").unwrap();
        fs::write(first.temporary_path(), "half").unwrap();

        age(&lock);
        assert!(take().is_none(), "it has just saved");
        age(&checkpoint);
        first.renew();
        assert!(take().is_none(), "it has just renewed");
        age(&lock);
        let second = take().unwrap();
        assert!(!first.temporary_path().exists() && first.temporary_path() != second.temporary_path());

        drop(first);
        assert!(take().is_none(), "the first has left the lock of the second alone");
        drop(second);
        assert!(!lock.exists());
    }
}
