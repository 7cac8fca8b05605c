//! The memory that this process may use.
//!
//! Linux promises memory that it does not have and kills the process later, so a failed allocation is no
//! guide. What binds is the machine's memory, and the control groups that Slurm, systemd and containers set up.
//! A site without control groups has Slurm watch the process instead, and end it when it passes the job's `--mem`.
//! `ulimit -v` and `ulimit -d` do make an allocation fail, and that aborts the process.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::error::{Error, Result};

pub(crate) const MIB: u64 = 1 << 20;

/// So little is taken without asking, since asking the system would take longer than using it.
const ALWAYS_FITS: u64 = 4 * MIB;

/// Where one version of control groups keeps a group's figures.
struct GroupFiles {
    /// The folder of the root group.
    tree: &'static str,
    limits: &'static [&'static str],
    usage: &'static str,
    /// The entries of `memory.stat` for cached files. The usage includes them, but they give way to the process.
    cache: [&'static str; 2],
}

const VERSION_1: GroupFiles = GroupFiles {
    tree: "sys/fs/cgroup/memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};

const VERSION_2: GroupFiles = GroupFiles {
    tree: "sys/fs/cgroup",
    // Past the first the process is killed, and past the second it is slowed to a crawl.
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// The most bytes that this process can ever have. `None` except on Linux.
pub(crate) fn memory_limit() -> Option<u64> {
    limit_below(Path::new("/"), allotted_by_slurm(variable))
}

/// How many bytes this process can take now, on top of what it has. `None` except on Linux.
pub fn available_memory() -> Option<u64> {
    available_below(Path::new("/"), allotted_by_slurm(variable)).into_iter().chain(address_space_left()).min()
}

/// Refuses work that needs more `bytes` than the process can take, before the system would end it.
pub(crate) fn ensure_room(bytes: u64, what: impl Display) -> Result<()> {
    match (bytes > ALWAYS_FITS).then(available_memory).flatten() {
        Some(available) if available < bytes => Err(out_of_memory(what, bytes, available)),
        _ => Ok(()),
    }
}

pub(super) fn out_of_memory(what: impl Display, needed: u64, available: u64) -> Error {
    let (needed, available) = (needed.div_ceil(MIB), available / MIB);
    let message = format!(
        "not enough memory: {what} needs about {needed} MiB, and this process can take {available} MiB"
    );
    io::Error::new(io::ErrorKind::OutOfMemory, message).into()
}

/// How many more bytes the process may map, whether it uses them or not. `None` if there is no such limit.
#[cfg(target_os = "linux")]
pub fn address_space_left() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let left = |(resource, taken)| {
        let limit = getrlimit(resource).current?;
        Some(limit.saturating_sub(bytes_in(Path::new("/"), "proc/self/status", taken).unwrap_or(0)))
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
}

/// Only Linux says how much is mapped.
#[cfg(not(target_os = "linux"))]
pub fn address_space_left() -> Option<u64> {
    None
}

fn limit_below(root: &Path, allotted: Option<u64>) -> Option<u64> {
    let of_groups = groups_around(root).into_iter().filter_map(|group| group.limit());
    of_groups.chain(bytes_in(root, "proc/meminfo", "MemTotal:")).chain(allotted).min()
}

fn available_below(root: &Path, allotted: Option<u64>) -> Option<u64> {
    let of_groups = groups_around(root).into_iter().filter_map(|group| group.available());
    let unused =
        allotted.map(|bytes| bytes.saturating_sub(bytes_in(root, "proc/self/status", "VmRSS:").unwrap_or(0)));
    of_groups.chain(bytes_in(root, "proc/meminfo", "MemAvailable:")).chain(unused).min()
}

fn variable(name: &str) -> Option<u64> {
    std::env::var(name).ok()?.parse().ok()
}

/// What the job has on this node. Slurm gives it in MiB, and 0 stands for all that there is. A job that was submitted
/// from another may have that one's variable beside its own, so the least counts.
fn allotted_by_slurm(variable: impl Fn(&str) -> Option<u64>) -> Option<u64> {
    let for_each = |amount, count| variable(amount)?.checked_mul(variable(count)?);
    let mebibytes = [
        variable("SLURM_MEM_PER_NODE"),
        for_each("SLURM_MEM_PER_CPU", "SLURM_CPUS_ON_NODE"),
        for_each("SLURM_MEM_PER_GPU", "SLURM_GPUS_ON_NODE"),
    ];
    mebibytes.into_iter().flatten().filter(|&amount| amount > 0).min()?.checked_mul(1 << 20)
}

/// An entry of one of the kernel's tables.
fn bytes_in(root: &Path, file: &str, name: &str) -> Option<u64> {
    let kibibytes = entry(&text_of(&root.join(file)), name)?;
    kibibytes.checked_mul(1024)
}

struct ControlGroup {
    folder: PathBuf,
    files: &'static GroupFiles,
}

impl ControlGroup {
    /// `None` if the group has no limit of its own.
    fn limit(&self) -> Option<u64> {
        self.files.limits.iter().filter_map(|file| self.number_in(file)).min()
    }

    fn available(&self) -> Option<u64> {
        let limit = self.limit()?;
        let statistics = text_of(&self.folder.join("memory.stat"));
        let cache: u64 = self.files.cache.iter().filter_map(|name| entry(&statistics, name)).sum();
        let taken = self.number_in(self.files.usage).unwrap_or(0).saturating_sub(cache);
        Some(limit.saturating_sub(taken))
    }

    fn number_in(&self, file: &str) -> Option<u64> {
        text_of(&self.folder.join(file)).trim().parse().ok()
    }
}

/// A scheduler sets the limit on a group above the process's own, so every ancestor counts.
fn groups_around(root: &Path) -> Vec<ControlGroup> {
    let mut groups = Vec::new();
    for (files, own) in text_of(&root.join("proc/self/cgroup")).lines().filter_map(memory_group) {
        let tree = root.join(files.tree);
        groups.extend(own.ancestors().map(|group| ControlGroup { folder: tree.join(group), files }));
    }
    groups
}

/// The group on a line of `/proc/self/cgroup`, such as `4:memory:/job` or `0::/job`, if it governs memory.
fn memory_group(membership: &str) -> Option<(&'static GroupFiles, &Path)> {
    let (_number, rest) = membership.split_once(':')?;
    let (controllers, group) = rest.split_once(":/")?;
    if controllers.is_empty() {
        Some((&VERSION_2, Path::new(group)))
    } else if controllers.split(',').any(|controller| controller == "memory") {
        Some((&VERSION_1, Path::new(group)))
    } else {
        None
    }
}

/// A file that is not there sets no limit.
fn text_of(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// The number after `name`, in a table with a name and a number on each line.
fn entry(table: &str, name: &str) -> Option<u64> {
    let mut words = table.split_whitespace().skip_while(|&word| word != name);
    words.nth(1)?.parse().ok()
}

// They need files.
#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use super::*;

    const MACHINE: (&str, &str) = ("proc/meminfo", "MemTotal:  8 kB\nMemFree:  1 kB\nMemAvailable:  4 kB\n");

    /// The limit and what is available, on a system with these files.
    fn with_files(files: &[(&str, &str)]) -> Option<(u64, u64)> {
        with_allotment(files, None)
    }

    fn with_allotment(files: &[(&str, &str)], allotted: Option<u64>) -> Option<(u64, u64)> {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in files {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        limit_below(root.path(), allotted).zip(available_below(root.path(), allotted))
    }

    #[test]
    fn without_a_limit_the_machine_binds() {
        assert_eq!(with_files(&[]), None);
        assert_eq!(with_files(&[MACHINE]), Some((8192, 4096)));
        let unlimited =
            [MACHINE, ("proc/self/cgroup", "0::/job\n"), ("sys/fs/cgroup/job/memory.max", "max\n")];
        assert_eq!(with_files(&unlimited), Some((8192, 4096)));
    }

    #[test]
    fn the_tightest_ancestor_binds_and_its_cache_gives_way() {
        let job = [
            MACHINE,
            ("proc/self/cgroup", "0::/job/step/task\n"),
            ("sys/fs/cgroup/job/memory.max", "1000\n"),
            ("sys/fs/cgroup/job/memory.current", "950\n"),
            ("sys/fs/cgroup/job/memory.stat", "anon 700\nfile 250\ninactive_file 150\nactive_file 50\n"),
            ("sys/fs/cgroup/job/step/memory.max", "600\n"),
            ("sys/fs/cgroup/job/step/memory.current", "100\n"),
            ("sys/fs/cgroup/job/step/task/memory.max", "max\n"),
            ("sys/fs/cgroup/other/memory.max", "1\n"),
        ];
        assert_eq!(with_files(&job), Some((600, 250)));
    }

    #[test]
    fn memory_high_binds_even_when_it_is_already_passed() {
        let service = [
            MACHINE,
            ("proc/self/cgroup", "0::/service\n"),
            ("sys/fs/cgroup/service/memory.max", "max\n"),
            ("sys/fs/cgroup/service/memory.high", "300\n"),
            ("sys/fs/cgroup/service/memory.current", "310\n"),
        ];
        assert_eq!(with_files(&service), Some((300, 0)));
    }

    #[test]
    fn the_memory_of_a_slurm_job_binds_without_a_group() {
        let allotted = |set: &[(&str, u64)]| {
            allotted_by_slurm(|name| set.iter().find(|(known, _)| *known == name).map(|&(_, value)| value))
        };
        assert_eq!(allotted(&[("SLURM_MEM_PER_NODE", 3), ("SLURM_CPUS_ON_NODE", 4)]), Some(3 << 20));
        assert_eq!(allotted(&[("SLURM_MEM_PER_CPU", 3), ("SLURM_CPUS_ON_NODE", 4)]), Some(12 << 20));
        assert_eq!(allotted(&[("SLURM_MEM_PER_GPU", 3), ("SLURM_GPUS_ON_NODE", 2)]), Some(6 << 20));
        assert_eq!(allotted(&[("SLURM_MEM_PER_NODE", 0)]).or(allotted(&[("SLURM_CPUS_ON_NODE", 4)])), None);
        let nested = [("SLURM_MEM_PER_NODE", 64), ("SLURM_MEM_PER_CPU", 3), ("SLURM_CPUS_ON_NODE", 4)];
        assert_eq!(allotted(&nested), Some(12 << 20));
        let files = [MACHINE, ("proc/self/status", "VmHWM:  2 kB\nVmRSS:  1 kB\n")];
        assert_eq!(with_allotment(&files, Some(3072)), Some((3072, 2048)));
    }

    #[test]
    fn version_1_is_read_too() {
        for memberships in ["3:cpu:/other\n4:memory:/job\n0::/\n", "4:cpuset,memory:/job/step\n"] {
            let job = [
                MACHINE,
                ("proc/self/cgroup", memberships),
                ("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"),
                ("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1\n"),
                ("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "500\n"),
                ("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "400\n"),
                ("sys/fs/cgroup/memory/job/memory.stat", "inactive_file 5\ntotal_inactive_file 30\n"),
            ];
            assert_eq!(with_files(&job), Some((500, 130)));
        }
    }
}
