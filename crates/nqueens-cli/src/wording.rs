//! Messages in the command line's words: the names of its options and of its files.

use std::fmt::Display;
use std::path::Path;

use nqueens::front_end::{Hint, Term};
use nqueens::{Base, By};

pub fn with_flags(message: impl Display) -> String {
    Term::reword(message, |term| match term {
        Term::Adapters => "`nqueens info`",
        Term::Audit => "`check --complete`",
        Term::Base => "--base 0",
        Term::EachLine => "--each-line, which `count`, `solve` and `show` take",
        Term::GpuFeature => "`--features gpu`",
        Term::Hardware => "--simd or --device",
        Term::Limit => "--limit",
        Term::Memory => "--memory",
        Term::MinOpen => "--min-open",
        Term::Queen => "--queen",
        Term::Scheme => "--scheme",
        Term::Star => "--star",
        Term::Unique => "--unique",
    })
}

pub fn advice(hint: Hint) -> &'static str {
    match hint {
        Hint::Base(Base::Zero) => "these rows seem to count from 0; pass --base 0",
        Hint::Base(Base::One) => "these rows seem to count from 1; leave out --base 0",
        Hint::ValidBy(By::Row) => {
            "this would be valid if entry i were the column of the queen in row i; pass --by row"
        }
        Hint::ValidBy(By::Column) => {
            "this would be valid if entry i were the row of the queen in column i; leave out --by row"
        }
        Hint::ColumnFirst => {
            "this would be valid if each pair had its column first; pairs are read as (row, column)"
        }
        Hint::InOrderBy(By::Row) => "they are in order when compared row by row; pass --by row",
        Hint::InOrderBy(By::Column) => "they are in order when compared column by column; leave out --by row",
    }
}

pub fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}
