//! The rules of CONTRIBUTING.md and docs/internals/code-map.md on what each module may know.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each part of the library uses only those before it.
const PARTS: &str = "limits advice error board reference strategies check simd machine engines format count \
                     list solve deduce approximate sample generate audit draw trace serde_forms front_end";

/// A path from the crate's root, such as `["count", "shard"]`.
type Module = Vec<String>;

/// The user and the used.
type Use = (Module, Module);

fn source_folder(package: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates").join(package).join("src")
}

/// The code of each module below `folder`, without its comments and tests.
fn sources(folder: &Path, parent: &[String]) -> BTreeMap<Module, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module = if name == "mod" { parent.to_vec() } else { [parent, &[name.into()]].concat() };
        if ["lib", "main", "tests", "testing"].contains(&name) {
            continue;
        }
        if path.is_dir() {
            found.extend(sources(&path, &module));
        } else if path.extension().unwrap() == "rs" {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            found.insert(module, lines.filter(|line| !line.trim().starts_with("//")).collect());
        }
    }
    found
}

/// The paths in `code` that follow `keyword`, with a list in braces spelled out.
fn paths_after(keyword: &str, code: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    for rest in code.split(keyword).skip(1) {
        let end = rest.find(|mark: char| !mark.is_alphanumeric() && !"_:".contains(mark));
        let (stem, rest) = rest.split_at(end.unwrap_or(rest.len()));
        let list = rest.strip_prefix('{').map_or("", |list| list.split('}').next().unwrap());
        for item in list.split(',') {
            paths.push(format!("{stem}{}", item.trim()).split("::").map(String::from).collect());
        }
    }
    paths
}

fn uses_in(package: &str) -> BTreeSet<Use> {
    let modules = sources(&source_folder(package), &[]);
    let mut uses = BTreeSet::new();
    for (user, code) in &modules {
        let parent = &user[..user.len() - 1];
        let siblings = paths_after("super::", code).into_iter().map(|path| [parent, &path].concat());
        // A macro's `$crate` is used where the macro is called.
        for mut used in paths_after("crate::", &code.replace("$crate", "")).into_iter().chain(siblings) {
            while !used.is_empty() && !modules.contains_key(&used) {
                used.pop();
            }
            uses.insert((user.clone(), used));
        }
    }
    assert!(!uses.is_empty());
    uses
}

/// The two files or folders, side by side in one folder, that hold the user and the used.
fn between_siblings((user, used): &Use) -> Use {
    let shared = user.iter().zip(used).take_while(|(left, right)| left == right).count();
    assert!(shared < used.len(), "{user:?} goes through {used:?}; name the module that defines the item");
    (user.iter().take(shared + 1).cloned().collect(), used[..=shared].to_vec())
}

/// What is left when the uses that cannot be part of a circle are taken away.
fn circles(mut uses: BTreeSet<Use>) -> BTreeSet<Use> {
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = uses.iter().cloned().unzip();
        let before = uses.len();
        uses.retain(|(from, to)| used.contains(from) && users.contains(to));
        if uses.len() == before {
            return uses;
        }
    }
}

#[test]
fn no_files_or_folders_use_each_other_in_a_circle() {
    for package in ["nqueens", "nqueens-cli", "nqueens-py"] {
        assert_eq!(circles(uses_in(package).iter().map(between_siblings).collect()), BTreeSet::new());
    }
}

#[test]
fn a_circle_between_folders_is_found() {
    let module = |path: &str| path.split('/').map(String::from).collect();
    let uses = [("a/x", "b/x"), ("b/y", "a/y"), ("c", "a/x"), ("a/x", "a/y")];
    let found =
        circles(uses.iter().map(|(user, used)| between_siblings(&(module(user), module(used)))).collect());
    assert_eq!(found, [(module("a"), module("b")), (module("b"), module("a"))].into());
}

#[test]
fn each_part_uses_only_those_before_it() {
    let place = |module: &Module| PARTS.split(' ').position(|part| part == module[0]).expect("a known part");
    for (user, used) in uses_in("nqueens") {
        assert!(place(&used) <= place(&user), "{user:?} uses {used:?}");
    }
}

#[test]
fn counting_by_units_knows_no_engine() {
    for (user, used) in uses_in("nqueens") {
        let chooses = user.get(1).is_some_and(|part| part == "choice") || user == ["count", "search"];
        if user[0] == "count" && used[0] == "engines" && !chooses {
            let shared = ["units", "meter", "half_turn"];
            assert!(shared.iter().any(|&name| used[1..] == ["counting", name]), "{user:?} uses {used:?}");
        }
    }
}

#[test]
fn the_library_names_no_command_line_flag() {
    for (module, code) in sources(&source_folder("nqueens"), &[]) {
        let names_a_flag = code.split("--").skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
        assert!(!names_a_flag, "{module:?}");
    }
}
