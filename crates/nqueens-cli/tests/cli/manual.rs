//! The `console` examples of the manual are run, and must print what they show. Its links must lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{run, shell};

/// The pages at the root of the project, and those in each part of `docs/`.
fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let inside = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = inside(root.join("docs")).flat_map(inside).chain(inside(root));
    all.filter(|page| page.extension().is_some_and(|kind| kind == "md")).collect()
}

/// What follows the `#` in a link to each heading of a page.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|mark: char| !mark.is_alphanumeric() && mark != '-', "")
    };
    fs::read_to_string(page).unwrap().lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn the_links_lead_somewhere() {
    let mut links = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in targets.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || anchor.is_empty() || anchors(&target).iter().any(|known| known == anchor);
            assert!(target.exists() && has_anchor(), "{}: {link}", page.display());
            links += 1;
        }
    }
    assert!(links >= 50, "only {links} links were found");
}

#[test]
fn the_examples_hold() {
    let mut examples = 0;
    for page in pages() {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), tempfile::tempdir().unwrap());
        let blocks = text.split("```console\n$ ").skip(1).map(|block| block.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ")) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let command = command.replace("cargo run --release --", "nqueens");
            let printed = shell(folder.path(), &format!("exec 2>&1; {command}")).out;
            assert_eq!(printed.trim_end(), expected, "{}: {command}", page.display());
            examples += 1;
        }
    }
    assert!(examples >= 10, "only {examples} examples were found");
}

/// Holds each cell of the lesson's table with this `heading` against what `cell` makes of a size and a strategy.
fn check_lessons_table(heading: &str, strategies: usize, cell: fn(&str, &str) -> String) {
    let lesson = include_str!("../../../../docs/guide/lesson.md");
    let table = lesson.lines().skip_while(|line| !line.starts_with(&format!("| {heading}")));
    let rows: Vec<Vec<_>> = table
        .take_while(|line| !line.is_empty())
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();
    assert_eq!(rows.len(), 2 + strategies);
    for row in &rows[2..] {
        for column in 2..row.len() - 1 {
            let (size, strategy) = (rows[0][column], row[1].trim_matches('`'));
            assert_eq!(row[column].replace(',', ""), cell(size, strategy), "{strategy}, {size}");
        }
    }
}

fn summary(size: &str, strategy: &str, options: &str) -> Value {
    serde_json::from_str(
        &run(&format!("trace {size} --strategy {strategy} --summary --json {options}")).answer(),
    )
    .unwrap()
}

fn steps_and_share(size: &str, strategy: &str) -> String {
    let runs = summary(size, strategy, "--runs 1000 --seed 2");
    let [steps, solved] = ["mean_steps_solved", "solved"].map(|field| runs[field].as_f64().unwrap());
    format!("{steps:.0} ({:.1} %)", solved / 10.0)
}

#[test]
fn the_lessons_table_of_placements_holds() {
    check_lessons_table("Placements", 3, |size, strategy| {
        summary(size, strategy, "")["placements"].to_string()
    });
}

#[test]
fn the_lessons_table_of_all_searches_holds() {
    check_lessons_table("Work to one solution", 7, |size, strategy| match strategy {
        "backtracking" | "forward" | "fewest" => summary(size, strategy, "--first")["placements"].to_string(),
        _ => steps_and_share(size, strategy),
    });
}

#[test]
fn the_lessons_table_of_min_conflicts_holds() {
    check_lessons_table("Steps to one solution", 1, steps_and_share);
}
