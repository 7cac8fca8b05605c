//! The `console` examples of the README and the docs are run, and must print what they show.

use std::fs;
use std::path::Path;

use crate::support::shell;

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
