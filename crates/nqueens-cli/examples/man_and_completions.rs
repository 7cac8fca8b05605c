//! Writes the folders `man/man1` and `completions` of a release archive into the folder that is named.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;
use clap_complete::Shell;

fn main() -> Result<()> {
    let archive = PathBuf::from(std::env::args_os().nth(1).context("name the folder to write into")?);

    let man = archive.join("man/man1");
    fs::create_dir_all(&man)?;
    clap_mangen::generate_to(nqueens_cli::options(), man)?;

    let completions = archive.join("completions");
    fs::create_dir_all(&completions)?;
    for &shell in Shell::value_variants() {
        clap_complete::generate_to(shell, &mut nqueens_cli::options(), "nqueens", &completions)?;
    }
    Ok(())
}
