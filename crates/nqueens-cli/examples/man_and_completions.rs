//! Writes the folders `man/man1` and `completions` of a release archive into the folder that is named.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Command, ValueEnum};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

fn main() -> Result<()> {
    let archive = PathBuf::from(std::env::args_os().nth(1).context("name the folder to write into")?);

    let man = archive.join("man/man1");
    fs::create_dir_all(&man)?;
    let mut program = nqueens_cli::options().disable_help_subcommand(true);
    program.build();
    for command in program.get_subcommands().chain([&program]) {
        write_man_page(command.clone(), &man)?;
    }

    let completions = archive.join("completions");
    fs::create_dir_all(&completions)?;
    for &shell in Shell::value_variants() {
        clap_complete::generate_to(shell, &mut nqueens_cli::options(), "nqueens", &completions)?;
    }
    Ok(())
}

/// The synopsis and the last sections are those of `--help`. Left to itself, `Man` drops the `--` of `nqueens test`, and
/// fills the lines of the examples as if they were prose.
fn write_man_page(mut command: Command, folder: &Path) -> Result<()> {
    let usage = command.render_usage().to_string().replace("Usage: ", "");
    let after_options = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let page = Man::new(command.override_usage(usage).after_help(None::<&str>))
        .source(concat!("nqueens ", env!("CARGO_PKG_VERSION")));
    let mut file = File::create(folder.join(page.get_filename()))?;
    page.render(&mut file)?;
    for paragraph in after_options.split_terminator("\n\n") {
        section(paragraph).to_writer(&mut file)?;
    }
    Ok(())
}

/// A paragraph may open with a title and a colon, as in `Examples:`. Its indented lines are kept as they are.
fn section(paragraph: &str) -> Roff {
    let is_titled = |&(title, text): &(&str, &str)| text.starts_with('\n') || title == "Exit status";
    let (title, text) = paragraph.split_once(':').filter(is_titled).unwrap_or(("Notes", paragraph));
    let mut section = Roff::new();
    section.control("SH", [&*title.to_uppercase()]);
    for line in text.lines().filter(|line| !line.is_empty()) {
        let filling = if line.starts_with("  ") { "nf" } else { "fi" };
        section.control(filling, []).text([roman(line.trim_start())]);
    }
    section
}
