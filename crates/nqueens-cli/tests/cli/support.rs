use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use signal_hook::consts::SIGINT;
use signal_hook::flag::register_conditional_default;

/// The program with these arguments, which are split as a shell would.
pub fn nqueens(args: &str) -> Command {
    // If the tests run in the background they ignore SIGINT, and the program would too. A handler is not inherited.
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| _ = register_conditional_default(SIGINT, Arc::new(true.into())).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_nqueens"));
    command.args(shlex::split(args).unwrap()).stdin(Stdio::null());
    // Without this, Mesa complains on standard error.
    command.env("XDG_RUNTIME_DIR", std::env::temp_dir());
    command
}

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn run(args: &str) -> Outcome {
    piped("", args)
}

pub fn piped(input: impl AsRef<[u8]>, args: &str) -> Outcome {
    run_in(Path::new("."), args, input)
}

pub fn run_in(folder: &Path, args: &str, input: impl AsRef<[u8]>) -> Outcome {
    let mut command = assert_cmd::Command::from_std(nqueens(args));
    Outcome::of(command.current_dir(folder).write_stdin(input.as_ref()).output().unwrap())
}

/// Runs a line of `sh`, in which `nqueens` is the program.
#[cfg(unix)]
pub fn shell(folder: &Path, line: &str) -> Outcome {
    let script = format!("nqueens() {{ \"$0\" \"$@\"; }}; {line}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_nqueens")]).current_dir(folder);
    Outcome::of(shell.output().unwrap())
}

impl Outcome {
    pub fn of(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Standard output, after checking for status 0 and silence on standard error.
    #[track_caller]
    pub fn answer(self) -> String {
        assert!(self.status == 0 && self.err.is_empty(), "{self:?}");
        self.out
    }

    /// Checks for status 2, no answer, and one message that contains `cause`.
    #[track_caller]
    pub fn refused(self, cause: &str) {
        assert!(self.status == 2 && self.out.is_empty(), "{self:?}");
        assert!(
            self.err.matches("error:").count() == 1 && self.err.contains(cause),
            "no {cause:?} in {self:?}"
        );
    }
}

#[cfg(unix)]
pub fn signal(child: &std::process::Child, name: &str) {
    let kill = format!("kill -s {name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// The deadline only turns a hang into a failure.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn files_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
