//! A text as *runs* of cells. Cells count, and the punctuation and names between them only group them.
//!
//! | Text | Runs |
//! |---|---|
//! | `Solution 1: [2, 4, 1, 3] (valid)` | `2 4 1 3`, with the name `solution` and the serial number 1; the text `valid` |
//! | `0-1, 1-3` or `(0,1) and (1,3)` | `0 1`; `1 3` |
//! | `{"row": 1, "col": 2}` | `1`, with the name `row`; `2`, with the name `col` |
//! | `["..Q.", "Q..."]` | `. . Q .`; `Q . . .` |

mod builder;
mod label;
mod punctuation;
mod queue;
mod run;
mod scanner;
mod table;

pub(super) use label::{Label, Name};
pub(super) use queue::Runs;
pub(super) use run::{Break, Gap, Kind, Run, Separator};
