//! Tables with a header, as CSV, pandas, R and Markdown write them.
//!
//! A row is handed on as JSON, in which each field has the name of its column:
//!
//! ```text
//! ,q1,q2,q3,q4,score
//! 0,2,4,1,3,1.5        →  0: ["2","4","1","3"] {"score": "1.5"}
//! ```

use std::ops::Range;

use serde_json::json;

use super::label::Name;
use crate::board::{Base, By};
use crate::error::Result;
use crate::format::read::cells::{Cell, SMALLEST_SOLVABLE, Word, is_digits};
use crate::format::read::marks::is_mark;
use crate::format::read::text::refuse;

pub struct Table {
    /// The line and the text of the header, until a row has confirmed that it is one.
    pub header: Option<(u64, String)>,
    /// Whether one stands below the header.
    pub has_blank_line: bool,
    /// `None` if spaces part the fields.
    csv: Option<csv_core::Reader>,
    names: Vec<String>,
    /// The columns that have the entries of a list or the squares of a row. Their names count up.
    entries: Range<usize>,
}

impl Table {
    /// The table that has this line as its header, if the next line is a row of it.
    pub fn with_header(line: u64, text: &str) -> Option<Self> {
        let is_in_name = |byte: u8| !byte.is_ascii_punctuation() || b",;|\"_#[]".contains(&byte);
        // R names its columns `[,1]`, `[,2]` and so on.
        let plain = text.bytes().all(is_in_name).then(|| text.replace("[,", " ").replace(']', " "))?;
        let delimiter = plain.chars().find(|&mark| "|\t;,".contains(mark));
        let names =
            plain.split(delimiter.unwrap_or(' ')).map(|name| name.trim_matches([' ', '"']).to_owned());
        let names = Vec::from_iter(names.filter(|name| delimiter.is_some() || !name.is_empty()));
        let entries = counting_names(&names);
        let is_word = |name: &String| name.len() > 1 && matches!(Word::of(name, false), Word::Name);
        let has_words = delimiter.is_some() && !plain.contains(", ") && names.iter().any(is_word);
        let has_numbers =
            names.iter().filter(|name| name.starts_with(char::is_numeric)).count() > entries.len();
        if plain.contains('[')
            || has_numbers
            || (entries.is_empty() && !has_words && !has_coordinates(&names))
        {
            return None;
        }
        let csv = delimiter.map(|mark| csv_core::ReaderBuilder::new().delimiter(mark as u8).build());
        Some(Self { header: Some((line, text.into())), has_blank_line: false, csv, names, entries })
    }

    /// Whether this is the first row under the header. `base` is `None` once a list has come.
    pub fn try_first_row(&mut self, row: &str, base: Option<Base>) -> Result<bool> {
        let fields = self.fields(row);
        self.learn_columns(&fields);
        let Self { header: Some((line, header)), names, entries, csv, .. } = self else { return Ok(false) };
        if fields.len() != names.len() || (row.starts_with(['[', '(']) && index_in(&fields[0]).is_none()) {
            return Ok(false);
        }
        // Numbers that count up are also a wrong solution, unless an index or their base tells them from one.
        let has_index = fields[..entries.start].iter().any(|field| index_in(field).is_some());
        match (names[entries.clone()].first().map(String::as_str), base) {
            (Some("0"), Some(Base::Zero)) if !has_index && header.contains(',') => {
                refuse!(
                    *line,
                    "when rows count from 0, this may be a header or a wrong solution; leave it out"
                )
            }
            (Some("0"), Some(Base::Zero) | None) | (Some("1"), _) if !has_index => return Ok(false),
            _ => {}
        }
        // Marks between spaces are a picture, whose axes are read with it.
        let is_entry = |field: &String| match Word::of(field, false) {
            Word::Cell(Cell::Mark(_)) => csv.is_some() || row.contains('"'),
            other => matches!(other, Word::Cell(_)) || field.is_empty(),
        };
        let is_row_of_board = entries.end == 0 && fields.iter().all(|field| field.chars().all(is_mark));
        Ok(!is_row_of_board && fields[entries.clone()].iter().all(is_entry))
    }

    /// The first row shows what the header cannot: an index without a name, and entries whose names do not count up.
    fn learn_columns(&mut self, fields: &[String]) {
        let Self { header: Some((_, header)), names, entries, .. } = self else { return };
        if fields.len() == names.len() + 1 && header.starts_with([' ', '\t']) {
            names.insert(0, String::new());
            *entries = entries.start + 1..entries.end + 1;
        }
        let is_numeric = fields.len() >= SMALLEST_SOLVABLE && fields.iter().all(|field| is_digits(field));
        if entries.end == 0 && is_numeric && !has_coordinates(names) {
            *entries = usize::from(names[0].is_empty())..names.len();
        }
    }

    /// The row as JSON. It is `None` if this line is no row, or a plain list, which needs no help.
    pub fn as_json(&mut self, line: u64, row: &str) -> Result<Option<String>> {
        let fields = self.fields(row);
        let Self { names, entries, csv, .. } = self;
        if entries.len() == names.len() || names.ends_with(&fields) || fields.iter().all(String::is_empty) {
            return Ok(None);
        }
        // Without one of its entries, a row could pass for a list that begins with the index.
        match fields.len() {
            len if len == names.len() => {}
            len if len == 1 || !is_digits(&fields[0]) || (csv.is_none() && !is_digits(&fields[1])) => {
                return Ok(None);
            }
            len => refuse!(line, "this row has {len} cells, and the header has {}", names.len()),
        }
        let (mut index, mut named) = (None, Vec::new());
        for (column, (name, field)) in names.iter().zip(&fields).enumerate() {
            if column < entries.start && index.is_none() && index_in(field).is_some() {
                index = index_in(field).map(|index| format!("{index}:"));
            } else if !entries.contains(&column) && (!name.is_empty() || !field.is_empty()) {
                let name = if Name::of(name).is_empty() { "unnamed" } else { name };
                named.push(format!("{}: {}", json!(name), json!(field)));
            }
        }
        let entries = (entries.end > 0).then(|| json!(fields[entries.clone()]).to_string());
        let named = (!named.is_empty()).then(|| format!("{{{}}}", named.join(", ")));
        Ok(Some([index, entries, named].into_iter().flatten().collect()))
    }

    /// Blank fields at the end are left out, as far as the header has no names for them.
    fn fields(&mut self, row: &str) -> Vec<String> {
        let Some(csv) = &mut self.csv else {
            return row.split_whitespace().map(|field| field.trim_matches('"').into()).collect();
        };
        let (mut text, mut ends) = (vec![0; row.len()], vec![0; row.len() + 2]);
        csv.reset();
        let (_, _, len, whole) = csv.read_record(row.as_bytes(), &mut text, &mut ends[1..]);
        ends[whole + 1] = len;
        let field = |&[start, end]: &[usize; 2]| String::from_utf8_lossy(&text[start..end]).trim().to_owned();
        let mut fields = Vec::from_iter(ends[..whole + 2].array_windows().map(field));
        while fields.len() > self.names.len() && fields.pop_if(|last| last.is_empty()).is_some() {}
        fields
    }
}

fn has_coordinates(names: &[String]) -> bool {
    let has = |by| names.iter().any(|name| Name::of(name).coordinate() == Some(by));
    names.len() <= SMALLEST_SOLVABLE
        && !names.concat().contains(char::is_numeric)
        && has(By::Row)
        && has(By::Column)
}

/// The first names that count up: `0,1,2,3`, `q1,q2,q3,q4` or `a,b,c,d`.
fn counting_names(names: &[String]) -> Range<usize> {
    let series = |start: usize| {
        let (stem, first) = stem_and_number(&names[start]).filter(|&(_, first)| first <= 1)?;
        let is_next = |(name, next): &(&String, u32)| stem_and_number(name) == Some((stem, *next));
        let len = names[start..].iter().zip(first..).take_while(is_next).count();
        (len >= SMALLEST_SOLVABLE).then_some(start..start + len)
    };
    (0..names.len()).find_map(series).unwrap_or(0..0)
}

/// A letter alone counts as its place in the alphabet.
fn stem_and_number(name: &str) -> Option<(&str, u32)> {
    let stem = name.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let letter = || Some(("letter", name.parse::<char>().ok()?.to_digit(36)? - 9));
    name[stem.len()..].parse().ok().map(|number| (stem, number)).or_else(letter)
}

/// The number of `3`, `3:` or R's `[3,]`.
fn index_in(field: &str) -> Option<&str> {
    Some(field.trim_matches(|character: char| "[],:.)".contains(character))).filter(|index| is_digits(index))
}
