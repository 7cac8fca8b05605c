//! The `console` examples of the manual are run, and must print what they show. Its links must lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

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

#[test]
fn the_lessons_table_of_placements_holds() {
    let lesson = include_str!("../../../../docs/guide/lesson.md");
    let table = lesson.lines().skip_while(|line| !line.starts_with("| Placements"));
    let rows: Vec<Vec<_>> = table.take(5).map(|line| line.split('|').map(str::trim).collect()).collect();
    assert_eq!(rows.len(), 5);
    for row in &rows[2..] {
        for column in 2..row.len() - 1 {
            let (size, strategy, placements) =
                (rows[0][column], row[1].trim_matches('`'), row[column].replace(',', ""));
            let summary = run(&format!("trace {size} --strategy {strategy} --summary")).answer();
            assert!(summary.contains(&format!("placements: {placements},")), "{strategy}, {size}: {summary}");
        }
    }
}
