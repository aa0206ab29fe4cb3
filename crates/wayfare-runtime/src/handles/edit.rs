//! Changing a map. An edit that is refused changes nothing.

use wayfare::Link;

use super::{MapHandle, Xyz, points};
use crate::edit::link::{LinkEdit, link_class};
use crate::edit::selection::Selection;
use crate::edit::{Change, Ground};
use crate::{Edit, Error, Point};

/// The optional parts of a link.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinkData<'a> {
    /// The name by which answers report it, and by which it is replaced or removed.
    pub id: Option<&'a str>,
    /// One letter, by which the option `cost` prices or blocks it.
    pub class: Option<&'a str>,
    /// True if it also leads back.
    pub both_ways: bool,
}

impl MapHandle {
    /// Sets some cells or voxels.
    pub fn set(&self, cells: &[Xyz], ground: Ground) -> Result<(), Error> {
        self.apply(Change::Set(ground, Selection { cells: points(cells), rectangle: None }))
    }

    /// Sets a rectangle, or a box of voxels.
    pub fn fill(&self, first: Xyz, size: Xyz, ground: Ground) -> Result<(), Error> {
        let used = self.shape().dimensions;
        let rectangle = serde_json::json!([&first[..used], &size[..used]].concat());
        let area = Selection { cells: Vec::new(), rectangle: Some(rectangle.into()) };
        self.apply(Change::Set(ground, area))
    }

    /// Adds a [`Link`] or an arc, or replaces one.
    pub fn add_link(&self, [from, to]: [Xyz; 2], cost: f64, data: LinkData) -> Result<(), Error> {
        let mut link = Link::new(Point::plain(from), Point::plain(to), cost);
        link.id = data.id.map(Into::into);
        link.class = data.class.map(link_class).transpose()?;
        link.both_ways = data.both_ways;
        self.apply(Change::Link(LinkEdit::Add(link)))
    }

    /// Removes the link with this id, if it is there.
    pub fn remove_link(&self, id: &str) -> Result<(), Error> {
        self.apply(Change::Link(LinkEdit::Remove(id.to_owned())))
    }

    /// Removes the links or the arc from one point to another.
    pub fn unlink(&self, ends: [Xyz; 2]) -> Result<(), Error> {
        self.apply(Change::Link(LinkEdit::Unlink(ends.map(Point::plain))))
    }

    /// Sets the [`Passage`](wayfare::Passage) between two neighbours, by its name.
    pub fn set_passage(&self, ends: [Xyz; 2], state: &str) -> Result<(), Error> {
        self.apply(Change::Passage(ends.map(Point::plain), state.parse()?))
    }

    fn apply(&self, edit: Change) -> Result<(), Error> {
        self.edit(|map| Edit(edit).apply(map))
    }
}
