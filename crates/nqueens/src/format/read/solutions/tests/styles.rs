//! Ways in which programs print a listing, with the cells kept apart so that they can be damaged.

use crate::format::read::solutions::Shape;

pub struct Style {
    pub shape: Shape,
    /// What stands before the solutions, between two of them and after the last. `{n}` is the size.
    pub listing: [&'static str; 3],
    /// What stands before a solution's rows, between two and after the last. `{i}` is its serial number.
    pub solution: [&'static str; 3],
    /// The same for the cells of a row. A list is one row.
    pub row: [&'static str; 3],
    pub cells: Cells,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cells {
    Numbers,
    Floats,
    /// An empty square, and a queen.
    Marks(&'static str, &'static str),
    Pairs,
    Squares,
    Ranks,
    Literals,
}

const LINES: [&str; 3] = ["", "\n", "\n"];
const PARAGRAPHS: [&str; 3] = ["", "\n\n", "\n"];
const ARRAY: [&str; 3] = ["[", ", ", "]"];
const ROWS: [&str; 3] = ["", "\n", ""];
const SPACED: [&str; 3] = ["", " ", ""];
const JOINED: [&str; 3] = ["", "", ""];
const DOTS: Cells = Cells::Marks(".", "Q");
const BITS: Cells = Cells::Marks("0", "1");

pub fn styles() -> Vec<Style> {
    let style = |shape, listing, solution, row, cells| Style { shape, listing, solution, row, cells };
    let list = |listing, label, row| style(Shape::Lists, listing, [label, "", ""], row, Cells::Numbers);
    let board = |listing, solution, row, cells| style(Shape::Boards, listing, solution, row, cells);
    let pairs = |listing, solution, row| style(Shape::Pairs, listing, solution, row, Cells::Pairs);
    vec![
        list(LINES, "", SPACED),
        list(LINES, "", ["", ",", ""]),
        list(LINES, "", ["", "\t", ""]),
        list(LINES, "", ARRAY),
        list(LINES, "", ["(", ", ", ")"]),
        list(ARRAY, "", ARRAY),
        list(["", " ", "\n"], "", ["[", " ", " ]"]),
        list(["{\"n\": {n}, \"solutions\": [\n", ",\n", "\n]}"], "", ["[\n", ",\n", "\n]"]),
        list(["N-Queens for n = {n}\n", "\n", "\nDone in 0.01 s\n"], "Solution {i}: ", SPACED),
        list(LINES, "Solution {i}\n", SPACED),
        list(["Enter n: ", "\n", "\n"], "Solution #{i}: ", ARRAY),
        list(LINES, "12:00:0{i} INFO: ", SPACED),
        list(LINES, "[1] ", SPACED),
        list(LINES, "{i}. ", SPACED),
        list(LINES, "{i}) ", ARRAY),
        list(LINES, "", ["{\"q\": [", ",", "]}"]),
        list(["", "\n----------\n", "\n==========\n"], "q = ", ["[", ", ", "];"]),
        list(LINES, "", ["[np.int64(", "), np.int64(", ")]"]),
        list([",{axis}\n", "\n", "\n"], "{i},", ["", ",", ""]),
        list(["{axis}\n", "\n", "\n"], "", ["", ",", ""]),
        list(["run,rows,cost\n", "\n", "\n"], "{i},", ["\"[", ", ", "]\",0"]),
        list(LINES, "", ["<answer>", " ", "</answer>"]),
        style(Shape::Lists, LINES, JOINED, SPACED, Cells::Floats),
        board(PARAGRAPHS, ROWS, JOINED, DOTS),
        board(LINES, ROWS, SPACED, DOTS),
        board(PARAGRAPHS, ["Solution {i}:\n", "\n", ""], SPACED, Cells::Marks("_", "♛")),
        board(PARAGRAPHS, ROWS, SPACED, Cells::Marks(".", "X")),
        board(PARAGRAPHS, ROWS, SPACED, BITS),
        board(PARAGRAPHS, ["[", "\n ", "]"], ["[", " ", "]"], Cells::Marks("False", "True")),
        board(ARRAY, ARRAY, ARRAY, BITS),
        board(ARRAY, ARRAY, ["\"", "", "\""], DOTS),
        board(LINES, ARRAY, ["'", "", "'"], DOTS),
        board(LINES, ["{\"id\": {i}, \"answer\": \"", "\\n", "\"}"], SPACED, Cells::Marks("_", "R")),
        board(PARAGRAPHS, ["+---+\n", "\n+---+\n", "\n+---+"], ["| ", " | ", " |"], Cells::Marks(" ", "Q")),
        board(PARAGRAPHS, ["┌───┐\n", "\n├───┤\n", "\n└───┘"], ["│", "│", "│"], Cells::Marks("·", "♛")),
        board(LINES, ["q = \n[| ", "\n | ", "\n |];\n----------"], ["", ", ", ""], BITS),
        pairs(LINES, ARRAY, ARRAY),
        pairs(ARRAY, ARRAY, ["(", ", ", ")"]),
        pairs(PARAGRAPHS, ROWS, SPACED),
        pairs(LINES, ["Solution {i}: ", " ", ""], ["(", ",", ")"]),
        pairs(["Solving...\n", "\n", "\nSATISFIABLE\n"], ["Answer: {i}\n", " ", ""], ["queen(", ",", ")"]),
        pairs(LINES, ["", ", ", ", ."], ["", "-", ""]),
        pairs(LINES, ARRAY, ["{\"row\": ", ", \"col\": ", "}"]),
        style(Shape::Squares, LINES, JOINED, SPACED, Cells::Squares),
        style(Shape::Fen, LINES, JOINED, ["", "/", " w - - 0 1"], Cells::Ranks),
        style(
            Shape::Models,
            LINES,
            ["c 1 2 3 (\ns SATISFIABLE\n", "\n", " 0"],
            ["v ", " ", ""],
            Cells::Literals,
        ),
    ]
}

/// The cells of a solution, row by row.
pub type Table = Vec<Vec<String>>;

impl Style {
    pub fn table(&self, rows: &[u32]) -> Table {
        let size = rows.len() as u32;
        let column_of = |row| (1..).zip(rows).find(|&(_, &other)| other == row).unwrap().0;
        let one_row = |cell: &dyn Fn(u32, u32) -> String| {
            vec![(1..).zip(rows).map(|(column, &row)| cell(row, column)).collect()]
        };
        let by_square = |cell: &dyn Fn(bool, u32) -> String| {
            let cells =
                |row| (1..=size).map(move |column| cell(column_of(row) == column, (row - 1) * size + column));
            (1..=size).map(|row| cells(row).collect()).collect()
        };
        let gap = |squares: u32| if squares == 0 { String::new() } else { squares.to_string() };
        match self.cells {
            Cells::Numbers => one_row(&|row, _| row.to_string()),
            Cells::Floats => one_row(&|row, _| format!("{row}.000e+00")),
            Cells::Squares => one_row(&|row, column| format!("{}{row}", char::from(b'a' - 1 + column as u8))),
            Cells::Ranks => one_row(&|_, from_top| {
                let column = column_of(size + 1 - from_top);
                format!("{}Q{}", gap(column - 1), gap(size - column))
            }),
            Cells::Marks(empty, queen) => {
                by_square(&|is_queen, _| if is_queen { queen } else { empty }.into())
            }
            Cells::Literals => {
                by_square(&|is_queen, variable| format!("{}{variable}", if is_queen { "" } else { "-" }))
            }
            Cells::Pairs => (1..=size).map(|row| vec![row.to_string(), column_of(row).to_string()]).collect(),
        }
    }

    pub fn write(&self, size: u32, solutions: &[Table]) -> String {
        self.write_replacing(size, solutions, usize::MAX, "")
    }

    /// With other text, on lines of its own, in place of the solution that has this index.
    pub fn write_replacing(&self, size: u32, solutions: &[Table], index: usize, text: &str) -> String {
        let framed = |[before, between, after]: [&str; 3], parts: Vec<String>| {
            format!("{before}{}{after}", parts.join(between))
        };
        let solution = |(place, table): (usize, &Table)| {
            let rows = table.iter().map(|cells| framed(self.row, cells.clone())).collect();
            let own = framed(self.solution, rows).replace("{i}", &(place + 1).to_string());
            if place == index { format!("\n{}\n", text.trim_end()) } else { own }
        };
        let axis = Vec::from_iter((0..size).map(|column| column.to_string())).join(",");
        let listing = framed(self.listing, solutions.iter().enumerate().map(solution).collect());
        listing.replace("{n}", &size.to_string()).replace("{axis}", &axis)
    }
}
