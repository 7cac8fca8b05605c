//! Prints how many solutions each small board has, and how many of those differ by more than a turn or a reflection.
//!
//! Run it with `cargo run --release --example count`.

use nqueens::Count;

fn main() -> Result<(), nqueens::Error> {
    println!(" n  solutions  unique");
    for size in 1..=12_usize {
        let all = nqueens::count(size)?;
        let unique = Count::new(size).unique(true).run()?;
        println!("{size:2} {all:10} {unique:7}");

        // A board can be turned and reflected in eight ways.
        assert!(unique <= all && all <= 8 * unique);
    }
    Ok(())
}
