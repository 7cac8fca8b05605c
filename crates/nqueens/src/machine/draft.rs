//! Writing a file so that it appears whole or not at all.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// A hidden file beside the wanted one, which takes its name when it is whole. Dropping it removes it.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    wanted: PathBuf,
    replaces_a_file: bool,
}

impl Draft {
    /// A draft with a random name, for the file `wanted`.
    pub fn new(wanted: &Path) -> io::Result<Self> {
        Self::create(wanted, Builder::new().prefix(".nqueens-"))
    }

    /// A draft that takes over `name` from any earlier one, so that processes which are killed leave one draft
    /// behind at most.
    pub(crate) fn named(name: &OsStr, wanted: &Path) -> io::Result<Self> {
        // If it is there and stays, creating the draft gives the error.
        let _ = fs::remove_file(wanted.with_file_name(name));
        Self::create(wanted, Builder::new().prefix(name).rand_bytes(0))
    }

    fn create(wanted: &Path, naming: &Builder<'_, '_>) -> io::Result<Self> {
        let file = naming.make_in(folder_of(wanted), |path| File::create_new(path))?;
        let old = fs::metadata(wanted).ok();
        if let Some(old) = &old {
            // A file system without permissions gives every file the same, and may refuse to set them.
            if old.permissions() != file.as_file().metadata()?.permissions() {
                file.as_file().set_permissions(old.permissions())?;
            }
        }
        Ok(Self { file, wanted: wanted.to_owned(), replaces_a_file: old.is_some() })
    }

    /// Where the draft is until it is published.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// The draft, open for writing.
    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    /// Gives the draft its name.
    pub fn publish(self) -> io::Result<()> {
        if self.replaces_a_file {
            // A crash must not trade the old file for one whose data never reached the disk.
            self.file.as_file().sync_data()?;
        }
        self.file.persist(self.wanted)?;
        Ok(())
    }

    /// Gives the draft its name, and waits until both would outlast a loss of power.
    pub(crate) fn publish_durably(self) -> io::Result<()> {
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

    #[test]
    #[cfg(unix)]
    fn a_named_draft_clears_what_was_left_and_keeps_the_permissions() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let wanted = folder.path().join("file");
        fs::write(&wanted, "old").unwrap();
        fs::set_permissions(&wanted, fs::Permissions::from_mode(0o440)).unwrap();
        let start = || Draft::named(".file.new".as_ref(), &wanted).unwrap();

        let mut killed = start();
        killed.file().write_all(b"half of a long text").unwrap();
        std::mem::forget(killed);
        let mut draft = start();
        draft.file().write_all(b"new").unwrap();
        draft.publish_durably().unwrap();

        assert_eq!(fs::read(&wanted).unwrap(), b"new");
        assert_eq!(fs::metadata(&wanted).unwrap().permissions().mode() & 0o777, 0o440);
        assert_eq!(names_in(folder.path()), ["file"]);
    }
}
