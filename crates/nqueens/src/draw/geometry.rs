//! The sizes and places of things in a sheet's SVG. One unit is one square.

use super::sheet::{KeyEntry, Sheet};

/// The picture's size in pixels, within these bounds.
pub(super) const PIXELS_PER_SQUARE: f64 = 48.0;
pub(super) const MOST_PIXELS: f64 = 1200.0;

/// On a larger board a crown is lost among the squares, and not every line has room for a number.
const LARGEST_PLAIN_BOARD: u32 = 32;

/// So is a crown on a sheet of so many boards that a square has fewer pixels.
const LEAST_PIXELS_FOR_CROWN: f64 = 16.0;

/// The height of the text around a board that is not large.
const LABEL_SIZE: f64 = 0.4;

pub(super) struct Geometry {
    pub width: f64,
    pub height: f64,
    /// Around each board, for its labels.
    pub margin: f64,
    pub label_size: f64,
    /// The lines whose number is a multiple of this are labelled.
    pub label_step: i64,
    /// Where a crown would be lost, it stands on a disc. On a large board that reaches beyond its square.
    pub disc_radius: Option<f64>,
    /// Of the lines under the boards.
    pub text_size: f64,
    /// Above each board, for its number.
    number_height: f64,
    across: usize,
    /// From one board to the next.
    pitch: f64,
    /// Beside the boards, when a line under them is wider than they are.
    indent: f64,
    boards_height: f64,
}

impl Geometry {
    pub fn of(sheet: &Sheet) -> Self {
        let count = sheet.boards.len();
        let a_little_wider_than_high = (count as f64 * 4.0 / 3.0).sqrt().ceil() as usize;
        let across = sheet.columns.map_or(a_little_wider_than_high, usize::from).min(count).max(1);

        let size = f64::from(sheet.largest());
        let is_large = sheet.largest() > LARGEST_PLAIN_BOARD;
        let label_size = if is_large { size / 45.0 } else { LABEL_SIZE };
        // A large board's labels have up to three digits.
        let margin = label_size * if is_large { 2.6 } else { 2.0 };
        let pitch = size + 2.0 * margin;
        let number_height = if sheet.is_numbered() { 1.5 * label_size } else { 0.0 };
        let boards_width = across as f64 * pitch;
        let boards_height = count.div_ceil(across) as f64 * (pitch + number_height);
        let has_small_squares = is_large || MOST_PIXELS / boards_width < LEAST_PIXELS_FOR_CROWN;

        let text_size = (boards_width / 50.0).max(LABEL_SIZE);
        let key = sheet.key();
        let key_width = (!key.is_empty()).then(|| key.into_iter().map(key_entry_width).sum());
        let widths = Vec::from_iter(key_width.into_iter().chain(sheet.lines_below().map(most_width)));
        let width = widths.iter().map(|width| text_size * width).fold(boards_width, f64::max);
        Self {
            width,
            height: boards_height + 2.0 * text_size * widths.len() as f64,
            margin,
            label_size,
            label_step: if is_large { 10 } else { 1 },
            // The queens of a solution are at least √5 apart, so their discs never touch.
            disc_radius: has_small_squares.then(|| (size / 110.0).clamp(0.5, 1.1)),
            text_size,
            number_height,
            across,
            pitch,
            indent: (width - boards_width) / 2.0,
            boards_height,
        }
    }

    /// The picture's width and height in pixels.
    pub fn pixels(&self) -> [f64; 2] {
        let scale = PIXELS_PER_SQUARE.min(MOST_PIXELS / self.width);
        [self.width * scale, self.height * scale]
    }

    /// The top left corner of the board with this index.
    pub fn board_corner(&self, index: usize) -> [f64; 2] {
        let x = (index % self.across) as f64 * self.pitch;
        let y = (index / self.across) as f64 * (self.pitch + self.number_height);
        [self.indent + x + self.margin, y + self.number_height + self.margin]
    }

    /// The baseline of the line under the boards with this index.
    pub fn baseline(&self, index: usize) -> f64 {
        self.boards_height + self.text_size * (2.0 * index as f64 + 1.0)
    }
}

/// At a text size of 1: its square, its words and the space around them.
pub(super) fn key_entry_width(entry: KeyEntry) -> f64 {
    3.0 + most_width(entry.meaning())
}

/// At a size of 1, the text is no wider than this in any usual font.
fn most_width(text: &str) -> f64 {
    let is_narrow =
        |letter: char| letter.is_ascii() && !letter.is_uppercase() && !"mw@%#&+<=>^~".contains(letter);
    text.chars().map(|letter| if is_narrow(letter) { 0.62 } else { 1.05 }).sum()
}
