//! The `console` examples of the README and the docs are run, and must print what they show.

use std::fs;
use std::path::Path;

use crate::support::{run, shell};

#[test]
fn the_examples_hold() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in
        pages.chain([root.join("README.md")]).filter(|page| page.extension().is_some_and(|kind| kind == "md"))
    {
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
    let lesson = include_str!("../../../../docs/lesson.md");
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
