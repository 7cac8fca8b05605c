//! The library's messages, with the command line's names for the options.

use std::fmt::Display;

use nqueens::front_end::Term;

pub fn with_flags(message: impl Display) -> String {
    Term::reword(message, |term| match term {
        Term::Adapters => "`nqueens info`",
        Term::Audit => "`check --complete`",
        Term::Base => "--base 0",
        Term::GpuFeature => "`--features gpu`",
        Term::Hardware => "--simd or --device",
        Term::Limit => "--limit",
        Term::Memory => "--memory",
        Term::Queen => "--queen",
        Term::Star => "--star",
        Term::Unique => "--unique",
    })
}
