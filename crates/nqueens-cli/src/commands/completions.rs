use anyhow::Result;
use clap_complete::Shell;

use crate::output::print;
use crate::status::Status;

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eval \"$(nqueens completions bash)\"                   In ~/.bashrc
  source <(nqueens completions zsh)                    In ~/.zshrc, after compinit
  nqueens completions fish | source                    In ~/.config/fish/config.fish
  eval (nqueens completions elvish | slurp)            In ~/.config/elvish/rc.elv
  nqueens completions powershell | Out-String | iex    In $PROFILE")]
pub struct Args {
    /// The shell that will read them
    shell: Shell,
}

impl Args {
    pub fn run(self, mut program: clap::Command) -> Result<Status> {
        // Into memory first, because the generator panics when a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "nqueens", &mut script);
        print(String::from_utf8_lossy(&script).trim_end())?;
        Ok(Status::Answered)
    }
}
