//! Writing a file so that it appears whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// A hidden file beside the wanted one, which takes its name when it is whole. Dropping it removes it.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    wanted: PathBuf,
}

impl Draft {
    /// The ordinary file that `path` is or would be, behind any links. `None` for a device, a pipe or a folder.
    pub fn replaceable_file(path: &Path) -> Option<PathBuf> {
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

    /// A draft with a random name, for the file `wanted`.
    pub fn new(wanted: &Path) -> io::Result<Self> {
        Self::create(wanted, Builder::new().prefix(".nqueens-"))
    }

    /// A draft at `path`, which is in the folder of `wanted`.
    pub(crate) fn at(path: &Path, wanted: &Path) -> io::Result<Self> {
        Self::create(wanted, Builder::new().prefix(path.file_name().unwrap_or_default()).rand_bytes(0))
    }

    fn create(wanted: &Path, naming: &Builder<'_, '_>) -> io::Result<Self> {
        let file = naming.make_in(folder_of(wanted), |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(wanted) {
            // A file system without permissions gives every file the same, and may refuse to set them.
            if old.permissions() != file.as_file().metadata()?.permissions() {
                file.as_file().set_permissions(old.permissions())?;
            }
        }
        Ok(Self { file, wanted: wanted.to_owned() })
    }

    /// Where the draft is until it is published.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// The draft, open for writing.
    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    /// Gives the draft its name, and waits until both would outlast a loss of power.
    pub fn publish(self) -> io::Result<()> {
        // A file server may tell only now that its disk is full.
        self.file.as_file().sync_all()?;
        self.file.persist(&self.wanted)?;
        // Not every system can sync a folder.
        let _ = File::open(folder_of(&self.wanted)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn names_in(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    #[test]
    fn a_draft_that_is_dropped_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let wanted = folder.path().join("file");
        fs::write(&wanted, "old").unwrap();
        Draft::new(&wanted).unwrap().file().write_all(b"new").unwrap();
        assert_eq!(fs::read(&wanted).unwrap(), b"old");
        assert_eq!(names_in(folder.path()), ["file"]);
    }
}
