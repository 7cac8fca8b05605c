//! A program together with all that it starts, so that none of them outlives its run.

use std::io;
use std::process::{Child, Command};
#[cfg(unix)]
use std::sync::LazyLock;
use std::time::Instant;

/// A shell may have left us children, as with `> >(tee log)`. They are not the program's.
#[cfg(unix)]
static INHERITED_CHILDREN: LazyLock<Vec<i32>> = LazyLock::new(our_children);

#[derive(Clone, Copy)]
pub struct ProcessTree {
    /// The program's process id.
    root: u32,
}

#[cfg(unix)]
impl ProcessTree {
    /// The program gets a process group of its own, which its children join. Its time runs from the instant returned.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self, Instant)> {
        use std::os::unix::process::CommandExt;
        // A child may leave the group. It then becomes ours as soon as its parent has ended.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        LazyLock::force(&INHERITED_CHILDREN);
        let start = Instant::now();
        let child = command.process_group(0).spawn()?;
        let root = child.id();
        Ok((child, Self { root }, start))
    }

    pub fn kill(self) {
        use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
        use rustix::process::{kill_process, kill_process_group, waitid, waitpid};
        let Some(root) = Pid::from_raw(self.root as i32) else { return };
        let _ = kill_process_group(root, Signal::KILL);
        // It may have left its own group. Whoever started it collects its status, so this only waits.
        if waitid(WaitId::Pid(root), WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT)
            .is_ok()
        {
            let _ = kill_process(root, Signal::KILL);
            let _ = waitid(WaitId::Pid(root), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
        }
        // The end of each orphan may hand us more.
        let is_orphan = |child: &i32| *child != self.root as i32 && !INHERITED_CHILDREN.contains(child);
        let orphans = || our_children().into_iter().filter(is_orphan).filter_map(Pid::from_raw);
        while let Some(orphan) = orphans().find(|&orphan| kill_process(orphan, Signal::KILL).is_ok()) {
            let _ = waitpid(Some(orphan), WaitOptions::empty());
        }
    }
}

/// Only Linux tells them.
#[cfg(unix)]
fn our_children() -> Vec<i32> {
    let parent_of = |process: &i32| {
        let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        status.lines().find_map(|line| line.strip_prefix("PPid:"))?.trim().parse().ok()
    };
    let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids = processes.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    ids.filter(|process| parent_of(process) == Some(std::process::id())).collect()
}

#[cfg(not(unix))]
impl ProcessTree {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self, Instant)> {
        let start = Instant::now();
        let child = command.spawn()?;
        let root = child.id();
        Ok((child, Self { root }, start))
    }

    pub fn kill(self) {
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.root.to_string()]).output();
    }
}
