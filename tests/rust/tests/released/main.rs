//! A program written against release 0.1.0, which uses every public item. It must compile and pass in every
//! later release, so **a test here changes only with an upgrade step in CHANGELOG.md**.
//!
//! Types are spelled out where they could be inferred, and enums that cannot grow are matched in full, so that
//! a change of either fails to compile.

mod checkpoints;
mod errors;
mod making;
mod requests;
mod text;
mod traits;
mod values;
