//! Boards as SVG. One unit is one square.

use super::geometry::{Geometry, key_entry_width};
use super::sheet::{DrawnBoard, KeyEntry, Queen, Sheet};
use crate::board::Square;

/// A crown with five pearls on a base, in a square of 100.
pub const QUEEN_OUTLINE: &str = "M24 72 14 35 31 55 31 26 43 51 50 21 57 51 69 26 69 55 86 35 76 72Z\
    M25 76h50a4.5 4.5 0 0 1 0 9H25a4.5 4.5 0 0 1 0-9Z\
    M9 32a5 5 0 1 1 0 .1ZM26 23a5 5 0 1 1 0 .1ZM45 18a5 5 0 1 1 0 .1ZM64 23a5 5 0 1 1 0 .1ZM81 32a5 5 0 1 1 0 .1Z";

const WRONG: &str = "#c8202b";
const LIGHT: &str = "#f3e6cb";
const UNDER_FIXED: &str = "#bcd8f5";
const CLOSED: &str = "#6d7178";

impl Sheet {
    /// The boards as one self-contained SVG image.
    pub fn to_svg(&self) -> String {
        let geometry = Geometry::of(self);
        let Geometry { width, height, label_size, text_size, .. } = geometry;
        let [pixels_wide, pixels_high] = geometry.pixels();
        let (queen_id, queen) = queen_shape(geometry.disc_radius);
        let mut parts = vec![
            format!(
                r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.2} {height:.2}" width="{pixels_wide:.0}" height="{pixels_high:.0}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="{label_size:.2}" text-anchor="middle">"##
            ),
            "<title>N-Queens</title>".into(),
            format!("<defs>{queen}</defs>"),
            r##"<rect width="100%" height="100%" fill="#fff"/>"##.into(),
        ];
        for (index, board) in self.boards.iter().enumerate() {
            let [x, y] = geometry.board_corner(index);
            parts.push(format!(r#"<g transform="translate({x:.2} {y:.2})">"#));
            parts.extend(self.squares(board, &geometry));
            parts.extend(self.labels(board, &geometry));
            parts.extend(self.pieces(board, &geometry, &queen_id));
            if self.is_numbered() {
                let (size, y) = (1.25 * label_size, if self.chess { -0.6 } else { -1.9 } * label_size);
                let look = format!(r#"font-size="{size:.2}" font-weight="bold" text-anchor="start""#);
                parts.push(format!(r#"<text y="{y:.2}" {look}>{}</text>"#, board.number));
            }
            parts.push("</g>".into());
        }
        let key = self.key();
        parts.extend(key_line(&key, &geometry));
        parts.extend(self.lines_below().zip(usize::from(!key.is_empty())..).map(|(text, index)| {
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            let (x, y) = (width / 2.0, geometry.baseline(index));
            format!(r##"<text x="{x:.2}" y="{y:.2}" font-size="{text_size:.2}" fill="#333">{text}</text>"##)
        }));
        parts.join("\n") + "\n</svg>\n"
    }

    /// The square's top left corner.
    fn corner(&self, board: &DrawnBoard, square: Square) -> (u32, u32) {
        (square.column - 1, self.rows_above(square.row, board.puzzle.size()))
    }

    fn squares(&self, board: &DrawnBoard, geometry: &Geometry) -> Vec<String> {
        let size = board.puzzle.size();
        // A dashed line, one square thick, paints the dark squares of a row. The bottom left one is dark.
        let dark: String =
            (0..size).map(|above| format!("M{} {above}.5H{size}", (size - above + 1) % 2)).collect();
        // Many small squares in strong colours would dazzle.
        let shade = if geometry.disc_radius.is_some() { "#ead8b6" } else { "#c9a273" };
        let each = |squares: &mut dyn Iterator<Item = Square>, shape: &str| -> String {
            squares
                .map(|square| self.corner(board, square))
                .map(|(x, y)| format!("M{x} {y}{shape}"))
                .collect()
        };
        let filled = |colour, path: String| {
            (!path.is_empty()).then(|| format!(r#"<path fill="{colour}" d="{path}"/>"#))
        };
        let crosses = each(&mut board.puzzle.closed_squares(), "m.33 .33 .34 .34m0-.34-.34 .34");
        let parts = [
            Some(format!(r#"<rect width="{size}" height="{size}" fill="{LIGHT}"/>"#)),
            Some(format!(r##"<path stroke="{shade}" stroke-dasharray="1" d="{dark}"/>"##)),
            filled(UNDER_FIXED, each(&mut board.puzzle.queens(), "h1v1h-1z")),
            filled(CLOSED, each(&mut board.puzzle.closed_squares(), "h1v1h-1z")),
            (!crosses.is_empty())
                .then(|| format!(r##"<path stroke="#d5d7db" stroke-width=".06" d="{crosses}"/>"##)),
            Some(format!(
                r##"<rect width="{size}" height="{size}" fill="none" stroke="#5c4630" stroke-width=".05"/>"##
            )),
        ];
        parts.into_iter().flatten().collect()
    }

    fn labels(&self, board: &DrawnBoard, geometry: &Geometry) -> Vec<String> {
        let (size, text) = (board.puzzle.size(), geometry.label_size);
        let columns_at = if self.chess { f64::from(size) + 1.3 * text } else { -0.55 * text };
        let label =
            |x: f64, y: f64, text| format!(r##"<text x="{x:.2}" y="{y:.2}" fill="#555">{text}</text>"##);
        let both = |line| {
            let row_at = f64::from(self.rows_above(line, size)) + 0.5 + 0.35 * text;
            label(-0.48 * geometry.margin, row_at, self.row_label(line))
                + &label(f64::from(line) - 0.5, columns_at, self.column_label(line))
        };
        (1..=size).filter(|&line| self.number(line) % geometry.label_step == 0).map(both).collect()
    }

    fn pieces(&self, board: &DrawnBoard, geometry: &Geometry, queen_id: &str) -> Vec<String> {
        let thickness = 0.225 * geometry.label_size;
        let lines = board.attacks.iter().map(|pair| {
            let [(x1, y1), (x2, y2)] = pair.map(|queen| self.corner(board, queen));
            format!(
                r#"<path stroke="{WRONG}" stroke-width="{thickness:.2}" d="M{x1}.5 {y1}.5 {x2}.5 {y2}.5"/>"#
            )
        });
        let queens = board.queens.iter().map(|&square| {
            let (x, y) = self.corner(board, square);
            let colour = colour_of(board.queen_on(square).unwrap_or(Queen::Placed));
            format!(r##"<use href="#{queen_id}" x="{x}" y="{y}" fill="{colour}"/>"##)
        });
        lines.chain(queens).collect()
    }
}

fn colour_of(queen: Queen) -> &'static str {
    match queen {
        Queen::Placed => "#22201e",
        Queen::Fixed => "#14509e",
        Queen::Wrong => WRONG,
    }
}

/// For each entry, a square as it is on the boards, and what that means.
fn key_line(key: &[KeyEntry], geometry: &Geometry) -> Vec<String> {
    let (size, y) = (geometry.text_size, geometry.baseline(0));
    let mut left = (geometry.width - size * key.iter().copied().map(key_entry_width).sum::<f64>()) / 2.0;
    let entry = |&entry: &KeyEntry| {
        let (ground, queen) = match entry {
            KeyEntry::Queen(queen @ Queen::Fixed) => (UNDER_FIXED, colour_of(queen)),
            KeyEntry::Queen(queen) => (LIGHT, colour_of(queen)),
            KeyEntry::Closed => (CLOSED, "none"),
        };
        let (x, meaning) = (left + 0.6 * size, entry.meaning());
        left += size * key_entry_width(entry);
        let square = format!(r#"<rect y="-1.05" width="1.4" height="1.4" fill="{ground}"/>"#);
        let crown = format!(
            r#"<path transform="translate(0 -1.05) scale(.014)" fill="{queen}" d="{QUEEN_OUTLINE}"/>"#
        );
        let words =
            format!(r##"<text x="1.8" font-size="1" text-anchor="start" fill="#333">{meaning}</text>"##);
        format!(r#"<g transform="translate({x:.2} {y:.2}) scale({size:.2})">{square}{crown}{words}</g>"#)
    };
    key.iter().map(entry).collect()
}

/// Its id and its definition. Pictures in one web page share their ids, so each shape has its own.
fn queen_shape(disc_radius: Option<f64>) -> (String, String) {
    let Some(radius) = disc_radius else {
        let id = "nqueens-queen";
        return (id.into(), format!(r#"<path id="{id}" transform="scale(.01)" d="{QUEEN_OUTLINE}"/>"#));
    };
    let id = format!("nqueens-disc-{:.0}", 100.0 * radius);
    let disc = format!(r#"<circle cx=".5" cy=".5" r="{radius:.2}"/>"#);
    let (corner, scale) = (0.5 - 0.4 * radius, 0.008 * radius);
    let place = format!("translate({corner:.2} {corner:.2}) scale({scale:.4})");
    let crown = format!(r##"<path transform="{place}" fill="#fff" d="{QUEEN_OUTLINE}"/>"##);
    (id.clone(), format!(r#"<g id="{id}">{disc}{crown}</g>"#))
}
