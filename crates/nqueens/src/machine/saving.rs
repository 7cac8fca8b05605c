//! Syncing, renaming and opening a file, on file systems that refuse the first attempt.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

/// How long a rename waits for other programs to close the file. It is well below the time after which the lock of a
/// silent count is taken over.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// How long a reader waits for a rename to end.
const LONGEST_RENAME: Duration = Duration::from_millis(500);

const SHORTEST_PAUSE: Duration = Duration::from_millis(5);

/// Waits until the file would outlast a loss of power, as far as its file system can promise that.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that was `F_FULLFSYNC`. An SMB share refuses it, but takes a plain `fsync`.
    #[cfg(unix)]
    let synced = match synced {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(io::Error::from),
        synced => synced,
    };
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Renames a file, and waits if it or the file that it replaces is in use.
///
/// On Windows and on its shares, a virus scanner or a reader blocks a rename for as long as it has either file open.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    retry_while_in_use(LONGEST_WAIT, || fs::rename(from, to))
}

/// Opens a file that another process may be replacing. Windows denies access for that moment.
pub(crate) fn open_while_replaced(path: &Path) -> io::Result<File> {
    retry_while_in_use(if cfg!(windows) { LONGEST_RENAME } else { Duration::ZERO }, || File::open(path))
}

fn retry_while_in_use<T>(longest: Duration, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            Err(error) if is_in_use(&error) && start.elapsed() < longest => {
                sleep(SHORTEST_PAUSE + start.elapsed() / 8);
            }
            outcome => return outcome,
        }
    }
}

/// Each file system has its own way to say so.
#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno;
    let ways = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::NOTTY, Errno::INVAL];
    Errno::from_io_error(error).is_some_and(|code| ways.contains(&code))
}

#[cfg(not(unix))]
fn is_unsupported(error: &io::Error) -> bool {
    const INVALID_FUNCTION: i32 = 1;
    const NOT_SUPPORTED: i32 = 50;
    cfg!(windows) && matches!(error.raw_os_error(), Some(INVALID_FUNCTION | NOT_SUPPORTED))
}

pub(crate) fn is_in_use(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ResourceBusy)
        || (cfg!(windows) && matches!(error.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_in_use_is_tried_again_and_not_for_ever() {
        let attempts = |longest, kind: io::ErrorKind| {
            let mut attempts = 0;
            let outcome = retry_while_in_use(longest, || {
                attempts += 1;
                if attempts < 3 { Err(kind.into()) } else { Ok(()) }
            });
            (attempts, outcome.is_ok())
        };
        assert_eq!(attempts(Duration::MAX, io::ErrorKind::ResourceBusy), (3, true));
        assert_eq!(attempts(Duration::ZERO, io::ErrorKind::ResourceBusy), (1, false));
        assert_eq!(attempts(Duration::MAX, io::ErrorKind::StorageFull), (1, false));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_that_takes_no_kind_of_sync_is_as_safe_as_it_gets() {
        let file = File::create("/dev/null").unwrap();
        assert!(file.sync_all().is_err() && sync(&file).is_ok());
    }

    #[test]
    #[cfg(windows)]
    fn a_rename_outlasts_a_program_that_has_either_file_open() {
        use std::os::windows::fs::OpenOptionsExt;
        const SHARE_ONLY_READING: u32 = 1;
        let folder = tempfile::tempdir().unwrap();
        let [new, old] = ["new", "old"].map(|name| folder.path().join(name));
        for scanned in [&new, &old] {
            fs::write(&new, "new").unwrap();
            fs::write(&old, "old").unwrap();
            let scanner = File::options().read(true).share_mode(SHARE_ONLY_READING).open(scanned).unwrap();
            assert!(fs::rename(&new, &old).is_err());
            std::thread::spawn(move || {
                sleep(Duration::from_millis(300));
                drop(scanner);
            });
            rename(&new, &old).unwrap();
            assert_eq!(fs::read(&old).unwrap(), b"new");
        }
    }
}
