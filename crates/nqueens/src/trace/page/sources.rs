//! The styles and the scripts that go into a page.
//!
//! Each script imports only from those before it, and no two on a page declare the same name. So they also work as one.

pub(super) const STYLES: &str = concat!(
    include_str!("colours.css"),
    include_str!("text.css"),
    include_str!("board.css"),
    include_str!("charts.css"),
    include_str!("layout.css")
);

const COMMON_SCRIPTS: &[&str] = &[
    include_str!("trace.js"),
    include_str!("rules.js"),
    include_str!("words.js"),
    include_str!("elements.js"),
    include_str!("parts.js"),
    include_str!("board.js"),
    include_str!("input.js"),
    include_str!("address.js"),
    include_str!("player.js"),
];

pub(super) const COMPLETE_SCRIPTS: &[&str] = &[
    include_str!("complete/record.js"),
    include_str!("complete/open.js"),
    include_str!("complete/marks.js"),
    include_str!("complete/tree.js"),
    include_str!("complete/algorithm.js"),
    include_str!("complete/sentences.js"),
    include_str!("complete/main.js"),
];

pub(super) const LOCAL_SCRIPTS: &[&str] = &[
    include_str!("local/record.js"),
    include_str!("local/moves.js"),
    include_str!("local/marks.js"),
    include_str!("local/plot.js"),
    include_str!("local/sentences.js"),
    include_str!("local/algorithm.js"),
    include_str!("local/main.js"),
];

pub(super) fn joined_with_common(scripts: &[&str]) -> String {
    COMMON_SCRIPTS.iter().chain(scripts).map(|script| after_imports(script)).collect()
}

fn after_imports(script: &str) -> &str {
    script.rsplit_once(r#".js";"#).map_or(script, |(_, rest)| rest)
}
