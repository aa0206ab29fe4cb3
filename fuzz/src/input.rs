//! Making a reader's arguments from one input.

use wayfare_formats::{Cells, OpenOptions};

/// Every meaning that numbers or pixels can be given.
pub const CELLS: [Option<Cells>; 4] =
    [None, Some(Cells::Walls), Some(Cells::Costs), Some(Cells::Colours)];

/// Two files in one input, with a line of `====` between them. Without it the second is empty.
pub fn halves(text: &str) -> (&str, &str) {
    text.split_once("\n====\n").unwrap_or((text, ""))
}

/// Ways to read an editor's file, by the names that the seeds give their layers.
pub fn layer_options() -> [OpenOptions; 3] {
    let plain = OpenOptions::default;
    [plain(), plain().walls("rock"), plain().floor("floor").walls("rock").terrain("water")]
}
