//! Making a reader's arguments from one input.

use wayfare_formats::{Cells, OpenOptions};

/// Chooses the `cells` option from the input's length, so that mutations change it.
pub fn cells_for(input: &[u8]) -> Option<Cells> {
    [None, Some(Cells::Walls), Some(Cells::Costs)][input.len() % 3]
}

/// Two files in one input, with a line of `====` between them. Without it the second is empty.
pub fn halves(text: &str) -> (&str, &str) {
    text.split_once("\n====\n").unwrap_or((text, ""))
}

/// Ways to read an editor's file, by the names that the seeds give their layers.
pub fn layer_options() -> [OpenOptions; 3] {
    let plain = OpenOptions::default;
    [plain(), plain().walls("rock"), plain().floor("floor").walls("rock").terrain("water")]
}
