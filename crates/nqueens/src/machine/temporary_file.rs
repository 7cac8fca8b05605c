//! Writing a file so that it appears whole or not at all: we write a temporary file, and rename it at the end.
//!
//! A process that is killed cannot clean up. So on Linux the temporary file has no name, and the system frees it. Where
//! that is not possible, it is a hidden file, and the next run that writes to the same name removes it.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempPath};

use super::saving::{rename, sync};

/// A file in the same folder as the wanted file. Publishing it gives it the wanted name, and dropping it removes it.
#[derive(Debug)]
pub struct TemporaryFile {
    file: File,
    /// `None` if it has no name.
    path: Option<TempPath>,
    wanted: PathBuf,
}

impl TemporaryFile {
    /// The ordinary file that `path` is or would be, behind any links. `None` for a device, a pipe or a folder.
    pub fn replaceable_file(path: &Path) -> Option<PathBuf> {
        // Windows takes a name such as `NUL` for a device in any folder. Its whole path then has no name of a file.
        let is_nameless = std::path::absolute(path).is_ok_and(|whole| whole.file_name().is_none());
        if is_nameless || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return None;
        }
        let mut path = path.to_owned();
        // As many links as Linux follows. After that, opening the path gives the right error.
        for _ in 0..40 {
            // These name a stream that is already open, such as /dev/stdout, even when it leads to a file.
            if path.starts_with("/proc") || path.starts_with("/dev/fd") {
                return None;
            }
            let Ok(target) = fs::read_link(&path) else { return ends_in_name(&path).then_some(path) };
            path = path.parent()?.join(target);
        }
        None
    }

    /// A temporary file for the file `wanted`.
    pub fn new(wanted: &Path) -> io::Result<Self> {
        match unnamed::create(folder_of(wanted)) {
            Some(file) => Self::of(file, None, wanted),
            None => Self::hidden(wanted),
        }
    }

    fn hidden(wanted: &Path) -> io::Result<Self> {
        remove_abandoned_files(wanted);
        let temporary = Self::named(Builder::new().prefix(&hidden_prefix(wanted)), wanted)?;
        // The lock ends with the process. On a file system without locks, no temporary file passes for abandoned.
        let _ = temporary.file.try_lock();
        Ok(temporary)
    }

    /// A temporary file at `path`, which is in the folder of `wanted`.
    pub(crate) fn at(path: &Path, wanted: &Path) -> io::Result<Self> {
        Self::named(Builder::new().prefix(path.file_name().unwrap_or_default()).rand_bytes(0), wanted)
    }

    fn named(naming: &Builder<'_, '_>, wanted: &Path) -> io::Result<Self> {
        let (file, path) = naming.make_in(folder_of(wanted), |path| File::create_new(path))?.into_parts();
        Self::of(file, Some(path), wanted)
    }

    fn of(file: File, path: Option<TempPath>, wanted: &Path) -> io::Result<Self> {
        if let Ok(old) = fs::metadata(wanted) {
            #[cfg(unix)]
            check_sticky_folder(&file.metadata()?, &old, &fs::metadata(folder_of(wanted))?)?;
            // A file system without permissions gives every file the same, and may refuse to set them.
            if old.permissions() != file.metadata()?.permissions() {
                file.set_permissions(old.permissions())?;
            }
        }
        Ok(Self { file, path, wanted: wanted.to_owned() })
    }

    /// Where the temporary file is until it is published, if it has a name.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The temporary file, open for writing.
    pub fn file(&mut self) -> &mut File {
        &mut self.file
    }

    /// Gives the temporary file its name, and waits until both would outlast a loss of power.
    pub fn publish(self) -> io::Result<()> {
        let Self { file, path, wanted } = self;
        // A file server may tell only now that its disk is full.
        sync(&file)?;
        // Only a rename replaces a file in one step, so a temporary file without a name gets a hidden one first.
        let give_name = || {
            let link = |path: &Path| unnamed::link(&file, path);
            Builder::new().prefix(&hidden_prefix(&wanted)).make_in(folder_of(&wanted), link)
        };
        let mut path = path.map_or_else(|| give_name().map(NamedTempFile::into_temp_path), Ok)?;
        rename(&path, &wanted)?;
        path.disable_cleanup(true);
        // Not every system can sync a folder.
        let _ = File::open(folder_of(&wanted)).and_then(|folder| sync(&folder));
        Ok(())
    }
}

/// In a folder such as `/tmp`, only root and the owners may replace a file. The rename would tell that after the work.
#[cfg(unix)]
fn check_sticky_folder(
    temporary: &fs::Metadata,
    old: &fs::Metadata,
    folder: &fs::Metadata,
) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    const STICKY: u32 = 0o1000;
    if folder.mode() & STICKY != 0 && ![0, old.uid(), folder.uid()].contains(&temporary.uid()) {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "in this folder only its owner may replace it",
        ));
    }
    Ok(())
}

/// `new/` and `new/.` can only be folders, even if there is none yet.
fn ends_in_name(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()))
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

/// It has a hash of the file's name, since the name itself may be as long as a name can be.
fn hidden_prefix(wanted: &Path) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(wanted.file_name());
    format!(".nqueens-{hash:016x}-")
}

/// The temporary files for other files stay: on a cluster, one node may not see the locks of another.
fn remove_abandoned_files(wanted: &Path) {
    let prefix = hidden_prefix(wanted);
    let entries = fs::read_dir(folder_of(wanted)).into_iter().flatten().flatten();
    for temporary in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix)) {
        let opened = File::options().read(true).write(true).open(temporary.path());
        if opened.is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(temporary.path());
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, OFlags, linkat};

    /// `None` if the file system has no such files, as NFS has not, or if it could not be given a name later.
    pub fn create(folder: &Path) -> Option<File> {
        let file = File::options().write(true).custom_flags(OFlags::TMPFILE.bits() as i32).open(folder);
        file.ok().filter(|file| in_proc(file).exists())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, in_proc(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn in_proc(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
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
    fn only_a_temporary_file_that_is_published_changes_anything() {
        for start in [TemporaryFile::new, TemporaryFile::hidden] {
            let folder = tempfile::tempdir().unwrap();
            let wanted = folder.path().join("file");
            fs::write(&wanted, "old").unwrap();
            start(&wanted).unwrap().file().write_all(b"dropped").unwrap();
            assert_eq!(fs::read(&wanted).unwrap(), b"old");

            let mut temporary = start(&wanted).unwrap();
            temporary.file().write_all(b"new").unwrap();
            temporary.publish().unwrap();
            assert_eq!(fs::read(&wanted).unwrap(), b"new");
            assert_eq!(names_in(folder.path()), ["file"]);
        }
    }

    #[test]
    fn the_next_temporary_file_removes_an_abandoned_one_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let start = |name| TemporaryFile::hidden(&folder.path().join(name)).unwrap();
        let abandon = |temporary: TemporaryFile| temporary.path.unwrap().keep().unwrap();
        let (in_use, for_other_file) = (start("file"), abandon(start("other")));
        let abandoned = abandon(start("file"));
        assert!(abandoned.exists());
        start("file");
        assert!(!abandoned.exists() && in_use.path().unwrap().exists() && for_other_file.exists());
    }
}
