//! Storing labels: terrain classes that lie over the cells, and count only if a query names them.

use std::sync::Arc;

use super::cells::CellStorage;
use super::chunk::{AREA, SIDE, offset};
use crate::error::Error;
use crate::file::{LABELS, Writer};
use crate::grid::Cell;
use crate::query::Profile;
use crate::terrain::{self, FREE, Ground};

pub const NO_LABEL: u8 = 0;

/// The label of each cell, by chunk. Empty on a grid that was never given any.
#[derive(Clone, Default)]
pub struct Labels(Arc<Vec<Option<Arc<[u8; AREA]>>>>);

impl CellStorage {
    /// Gives every cell a new label, or none. After an error the labels are as they were.
    pub fn replace_labels(&mut self, label: impl Fn(Cell) -> Option<char>) -> Result<(), Error> {
        let mut chunks = vec![None; self.chunks.len()];
        for origin @ [left, top] in self.origins() {
            let mut labels = [NO_LABEL; AREA];
            for y in top..self.height.min(top + SIDE as i32) {
                for x in left..self.width.min(left + SIDE as i32) {
                    if let Some(label) = label([x, y]) {
                        labels[offset([x, y])] = checked(label, [x, y])?;
                    }
                }
            }
            chunks[self.chunk_index(origin)] = (labels != [NO_LABEL; AREA]).then(|| labels.into());
        }
        self.labels = Labels(chunks.into());
        Ok(())
    }

    /// The labels of each chunk that has some.
    pub fn label_planes(&self) -> impl Iterator<Item = &[u8; AREA]> {
        self.labels.0.iter().flatten().map(Arc::as_ref)
    }

    /// The labels of the chunk that a cell is in.
    #[inline]
    pub fn labels_of_chunk(&self, cell: Cell) -> Option<&[u8; AREA]> {
        self.labels.0.get(self.chunk_index(cell))?.as_deref()
    }

    #[inline]
    pub fn label(&self, cell: Cell) -> Option<u8> {
        Some(self.labels_of_chunk(cell)?[offset(cell)]).filter(|&label| label != NO_LABEL)
    }

    /// A cell's ground. If it is plain free ground with a label, the label is its class.
    pub fn labelled_ground(&self, cell: Cell) -> Ground {
        let ground = self.ground(cell);
        Ground {
            class: self.label(cell).filter(|_| ground.class == FREE).unwrap_or(ground.class),
            ..ground
        }
    }

    /// What it costs a unit with this profile to enter a cell. Infinite if it cannot.
    #[inline]
    pub fn cost_for(&self, cell: Cell, profile: &Profile) -> f64 {
        let named = self.label(cell).and_then(|label| profile.get(label));
        named.unwrap_or_else(|| self.ground(cell).cost_for(profile))
    }

    /// True if the grid was ever given labels. If not, no cell has one.
    #[inline]
    pub fn has_labels(&self) -> bool {
        !self.labels.0.is_empty()
    }

    /// `label` must be `None` unless the grid [`has_labels`](Self::has_labels).
    #[inline]
    pub fn set_label(&mut self, cell: Cell, label: Option<u8>) {
        if self.label(cell) != label {
            let index = self.chunk_index(cell);
            let labels = &mut Arc::make_mut(&mut self.labels.0)[index];
            Arc::make_mut(labels.get_or_insert_with(|| Arc::new([NO_LABEL; AREA])))[offset(cell)] =
                label.unwrap_or(NO_LABEL);
        }
    }

    pub fn write_labels(&self, out: &mut Writer) {
        if self.label_planes().any(|labels| *labels != [NO_LABEL; AREA]) {
            let labels: Vec<u8> =
                self.cells().map(|cell| self.label(cell).unwrap_or(NO_LABEL)).collect();
            out.section(LABELS, |out| _ = out.list(&labels));
        }
    }
}

fn checked(label: char, cell @ [x, y]: Cell) -> Result<u8, Error> {
    terrain::class_of(label).filter(u8::is_ascii_alphabetic).ok_or_else(|| {
        let message = format!("cell {x},{y} cannot be labelled {label:?}; use a letter but S or G");
        Error::bad_input(message).at(cell)
    })
}
