//! How fast the number of solutions grows.

/// A low guess at how many solutions an empty board has, found without a search: n! / 2.54ⁿ.
///
/// It is a rule of thumb. On every board that has been counted, from n = 10 on, the true number is about twice this.
pub fn guess_solutions(size: u32) -> f64 {
    (1..=size).map(|factor| f64::from(factor) / 2.54).product()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_guess_is_about_half_of_the_published_counts() {
        for (size, count) in [(10, 724.0), (16, 14_772_512.0), (27, 2.349e17)] {
            assert!((1.8..2.3).contains(&(count / guess_solutions(size))), "n = {size}");
        }
    }
}
