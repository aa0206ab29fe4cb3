//! What a layer, a tile or an object does to its cells.

use wayfare::Cell;

use crate::grids::builder::{GridBuilder, Terrain};

#[derive(Clone, Default)]
pub struct Effect {
    /// If it is `None`, the collision shapes decide.
    pub is_wall: Option<bool>,
    pub cost: Option<f64>,
    pub is_floor: bool,
    pub classes: Vec<Terrain>,
}

static WALL: Effect =
    Effect { is_wall: Some(true), cost: None, is_floor: false, classes: Vec::new() };

impl Effect {
    /// Combines it with the effect of the enclosing layer or group. A wall in either one is a wall,
    /// and the inner cost overrides the outer.
    pub fn within(&self, outer: &Self) -> Self {
        Self {
            is_wall: self.is_wall.max(outer.is_wall),
            cost: self.cost.or(outer.cost),
            is_floor: self.is_floor || outer.is_floor,
            classes: [&outer.classes[..], &self.classes[..]].concat(),
        }
    }

    /// The effect of a collision shape that has this one of its own.
    pub fn of_shape(&self, shapes_are_walls: bool) -> Option<&Self> {
        match shapes_are_walls && self.is_undecided() {
            true => Some(&WALL),
            false => (!self.is_empty()).then_some(self),
        }
    }

    /// Whether nothing says if it is a wall. A cost alone does not say so.
    pub fn is_undecided(&self) -> bool {
        self.is_wall.is_none() && !self.is_floor && self.classes.is_empty()
    }

    #[inline]
    pub fn apply(&self, builder: &mut GridBuilder, tile: Cell) {
        self.terrain().for_each(|terrain| builder.add(tile, terrain));
        if self.is_floor {
            builder.add_floor(tile);
        }
    }

    pub fn terrain(&self) -> impl Iterator<Item = Terrain> {
        let wall = (self.is_wall == Some(true)).then_some(Terrain::Wall);
        self.classes.iter().copied().chain(self.cost.map(Terrain::cost)).chain(wall)
    }

    pub fn is_empty(&self) -> bool {
        !self.is_floor && self.terrain().next().is_none()
    }
}
