//! Prints every solution of the 6×6 board, and draws the first.
//!
//! Run it with `cargo run --release --example list`.

fn main() -> Result<(), nqueens::Error> {
    let solutions: Vec<_> = nqueens::solutions(6)?.collect();
    for solution in &solutions {
        println!("{solution}");
    }

    // A solution is a slice with an entry for each column: the row of its queen, counted from 1.
    let first = &solutions[0];
    assert_eq!(first[..], [2, 4, 6, 1, 3, 5]);
    for row in 1..=6 {
        let squares: Vec<_> = first.iter().map(|&queen| if queen == row { "Q" } else { "." }).collect();
        println!("{}", squares.join(" "));
    }
    Ok(())
}
