//! Terrain classes that lie over a grid's cells, and count only when a query names them.

use std::ops::Range;
use std::sync::Arc;

use super::Cell;
use super::chunk::{AREA, SIDE, offset};
use super::layout::Layout;
use super::map::Grid;
use super::views::Views;
use crate::error::Error;
use crate::file::{Damaged, LABELS, Reader, Writer, require};
use crate::query::Profile;
use crate::terrain::{self, FREE, Ground};

const NONE: u8 = 0;

/// The label of each cell, by chunk. Empty on a grid that was never given any.
#[derive(Clone, Default)]
pub struct Labels(Arc<Vec<Option<Arc<[u8; AREA]>>>>);

impl Grid {
    /// Gives cells a terrain class, a letter, without changing what they are: a wall stays a wall
    /// and a cost stays that cost, except for a query whose [`cost`](crate::Query::cost) names the
    /// class. An edit of a cell removes its label.
    ///
    /// ```
    /// use wayfare::{Grid, Query, Searcher};
    ///
    /// let grid = ".#.".parse::<Grid>()?.with_labels(|[x, _]| (x == 1).then_some('w'))?;
    /// assert_eq!(grid.path([0, 0], [2, 0])?.cost(), None);
    /// let swimmer = Query::new([0, 0], [2, 0]).cost('w', 3.0);
    /// assert_eq!(Searcher::new().path(&grid, &swimmer)?.cost(), Some(4.0));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn with_labels(mut self, label: impl Fn(Cell) -> Option<char>) -> Result<Self, Error> {
        let layout = Arc::make_mut(&mut self.0);
        let mut chunks = vec![None; layout.chunks.len()];
        for origin @ [left, top] in layout.origins() {
            let mut labels = [NONE; AREA];
            for y in top..layout.height.min(top + SIDE as i32) {
                for x in left..layout.width.min(left + SIDE as i32) {
                    if let Some(label) = label([x, y]) {
                        labels[offset([x, y])] = checked(label, [x, y])?;
                    }
                }
            }
            chunks[layout.chunk_index(origin)] = (labels != [NONE; AREA]).then(|| labels.into());
        }
        (layout.labels, layout.views) = (Labels(chunks.into()), Views::default());
        Ok(self)
    }

    /// The class that [`with_labels`](Self::with_labels) gave a cell.
    pub fn label(&self, cell: Cell) -> Option<char> {
        self.0.contains(cell).then(|| self.0.label(cell))?.map(char::from)
    }

    pub(crate) fn read_labels(&mut self, input: &mut Reader) -> Result<(), Damaged> {
        let (labels, width) = (input.raw_list(1)?, self.width());
        require(labels.len() == self.0.area())?;
        let label = |[x, y]: Cell| labels[y as usize * width + x as usize];
        *self =
            self.clone().with_labels(|cell| (label(cell) != NONE).then(|| label(cell).into()))?;
        Ok(())
    }
}

fn checked(label: char, cell @ [x, y]: Cell) -> Result<u8, Error> {
    terrain::class_of(label).filter(u8::is_ascii_alphabetic).ok_or_else(|| {
        let message = format!("cell {x},{y} cannot be labelled {label:?}; use a letter but S or G");
        Error::bad_input(message).at(cell)
    })
}

impl Layout {
    /// The labels of the chunk that a cell is in.
    #[inline]
    pub fn labels_around(&self, cell: Cell) -> Option<&[u8; AREA]> {
        self.labels.0.get(self.chunk_index(cell))?.as_deref()
    }

    #[inline]
    fn label(&self, cell: Cell) -> Option<u8> {
        Some(self.labels_around(cell)?[offset(cell)]).filter(|&label| label != NONE)
    }

    /// A cell's ground, with its label for a class where that changes nothing else.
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

    #[inline]
    pub fn remove_labels(&mut self, rectangles: impl Iterator<Item = [Range<i32>; 2]>) {
        if self.labels.0.is_empty() {
            return;
        }
        for [xs, ys] in rectangles {
            for cell in ys.flat_map(|y| xs.clone().map(move |x| [x, y])) {
                let index = self.chunk_index(cell);
                if self.label(cell).is_some()
                    && let Some(labels) = &mut Arc::make_mut(&mut self.labels.0)[index]
                {
                    Arc::make_mut(labels)[offset(cell)] = NONE;
                }
            }
        }
    }

    pub fn write_labels(&self, out: &mut Writer) {
        if self.labels.0.iter().flatten().any(|labels| **labels != [NONE; AREA]) {
            let labels: Vec<u8> =
                self.cells().map(|cell| self.label(cell).unwrap_or(NONE)).collect();
            out.section(LABELS, |out| _ = out.list(&labels));
        }
    }
}
