//! The count that a program has printed, alone or in a sentence.

/// The longest text that is searched for one.
pub const MOST_BYTES: u64 = 1 << 16;

/// A number beside one of these words is the count.
const COUNT_WORDS: [&str; 7] = ["solution", "count", "total", "found", "answer", "ways", "result"];

/// A number before one of these words is a time, an effort or a size.
const UNITS: [&str; 16] = [
    "s",
    "ms",
    "us",
    "µs",
    "ns",
    "sec",
    "secs",
    "second",
    "seconds",
    "milliseconds",
    "steps",
    "nodes",
    "calls",
    "x",
    "queen",
    "queens",
];

struct Number<'a> {
    value: i128,
    /// The words before and after it on its line.
    before: &'a str,
    after: &'a str,
}

impl Number<'_> {
    fn is_called_count(&self) -> bool {
        is_count_word(self.before) || is_count_word(self.after)
    }
}

fn is_count_word(word: &str) -> bool {
    COUNT_WORDS.iter().any(|start| word.starts_with(start))
}

/// The count for a board of this size, or why that cannot be told. It is `None` if the text has no number for it.
pub fn read(text: &str, size: u32) -> Result<Option<u128>, String> {
    let text = text.to_lowercase();
    let mut lines = Vec::from_iter(text.lines().map(|line| candidates_in(line, size)));
    // If a line names the count, the other lines are about other things.
    let names_count = |line: &Vec<Number<'_>>| line.iter().any(Number::is_called_count);
    if lines.iter().any(names_count) || text.contains("no solution") {
        lines.retain(names_count);
    }
    let mut values = Vec::from_iter(lines.iter().flatten().map(|number| number.value));
    // The size on a line of its own, above the count.
    if values.len() == 2 && values[0] == size.into() && !lines.iter().any(names_count) {
        values.remove(0);
    }
    match values[..] {
        [] => Ok(None),
        [only] => only.try_into().map(Some).map_err(|_| format!("{only} is no count")),
        [one, other, ..] => Err(format!("{one} and {other} could each be the count; print it alone")),
    }
}

/// The numbers of a line, without the size and the measurements.
fn candidates_in(line: &str, size: u32) -> Vec<Number<'_>> {
    let mut numbers = numbers_in(line);
    let is_size = |number: &Number<'_>| number.value == size.into() && !is_count_word(number.after);
    let is_called_size = |number: &Number<'_>| is_size(number) && matches!(number.before, "n" | "size" | "x");
    // After the prompt `Enter n:`, the first number is not the size, since a pipe does not echo that.
    let is_after_prompt = numbers.len() == 1 && line.starts_with("enter");
    let is_size_stated = !is_after_prompt && numbers.iter().any(is_called_size);
    numbers.retain(|number| !UNITS.contains(&number.after) && number.before != "time");
    numbers.retain(|number| !(is_size_stated && is_called_size(number)));
    // `8 92`, `count(8) = 92` and `92 solutions for 8`.
    if let Some(index) = numbers.iter().position(is_size).filter(|_| numbers.len() > 1 && !is_size_stated) {
        numbers.remove(index);
    }
    numbers
}

/// The whole numbers of a line. `14,200` is one, and `0.5` is none.
fn numbers_in(line: &str) -> Vec<Number<'_>> {
    let is_in_number = |character: char| character.is_ascii_digit() || ",._-".contains(character);
    let mut words = Vec::new();
    for mut rest in line.split(|character: char| !character.is_alphanumeric() && !is_in_number(character)) {
        while let Some(first) = rest.chars().next() {
            let word;
            (word, rest) = rest
                .split_at(rest.find(|next| is_in_number(next) != is_in_number(first)).unwrap_or(rest.len()));
            words.extend(Some(word.trim_end_matches([',', '.', '_', '-'])).filter(|word| !word.is_empty()));
        }
    }
    let number = |(index, word): (usize, &&str)| {
        let is_grouped = word.split([',', '_']).skip(1).all(|group| group.len() == 3);
        let value =
            word.trim_end_matches(".0").replace([',', '_'], "").parse().ok().filter(|_| is_grouped)?;
        let [before, after] =
            [index.wrapping_sub(1), index + 1].map(|place| words.get(place).copied().unwrap_or(""));
        Some(Number { value, before, after })
    };
    words.iter().enumerate().filter_map(number).collect()
}
