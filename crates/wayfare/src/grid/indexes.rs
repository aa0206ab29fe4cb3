//! The indexes of a prepared grid, and which queries each covers.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use super::hubs::Hubs;
use super::layout::Layout;
use super::moves::Rule;
use super::sweep::costs;
use crate::error::Error;
use crate::landmarks::Landmarks;
use crate::lattice::{Spread, Units};
use crate::prepare::{IndexInfo, IndexKind, Prepare};
use crate::query::{Moves, Options};
use crate::sets::in_largest;
use crate::terrain::WALL;

/// The most sets of moves that a grid is prepared for at once.
pub const MAX_COVERS: usize = 8;

/// The moves that an index is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cover {
    pub rule: Rule,
    pub diagonal_cost: f64,
}

impl Cover {
    pub fn of(options: &Options) -> Self {
        let moves = options.moves.unwrap_or_default();
        let diagonal_cost = match moves {
            Moves::Eight => options.diagonal_cost,
            Moves::Four | Moves::Any => SQRT_2,
            _ => 1.0,
        };
        Self { rule: Rule::new(moves, options.corners), diagonal_cost }
    }

    pub fn units(self, layout: &Layout) -> Result<Units, Error> {
        self.units_with(layout, 0.0)
    }

    /// The units when links and overlays can add this much to a path.
    pub fn units_with(self, layout: &Layout, extra: f64) -> Result<Units, Error> {
        let (costs, total) = (layout.census.costs, layout.census.total + extra);
        let spread = Spread { costs, total, across: f64::from(layout.width + layout.height) };
        Units::new(spread, (self.rule != Rule::Four).then_some(self.diagonal_cost))
    }
}

#[derive(Clone)]
pub struct Indexes {
    pub cover: Cover,
    pub hubs: Option<Arc<Hubs>>,
    pub landmarks: Option<Arc<Landmarks>>,
}

impl Indexes {
    pub fn new(layout: &Layout, prepare: &Prepare) -> Result<Self, Error> {
        let cover = Cover::of(&prepare.options);
        let units = cover.units(layout)?;
        if !units.fits_every_path || layout.census.free == 0 {
            return Ok(Self::none(cover));
        }
        let hubs = |rooms, task| {
            let hubs = Hubs::new(layout, cover.rule, units, rooms, task)?;
            Some((hubs.bytes(layout), hubs))
        };
        let (hubs, landmarks) = prepare.build(layout.area(), hubs, |task| {
            let regions = layout.regions(cover.rule);
            let free = layout.cells().filter(|&cell| layout.class(cell) != WALL);
            let seed =
                in_largest(free.map(|cell| (layout.id(cell) as usize, regions.of(layout, cell))));
            let sweep = |id: usize, backward| {
                costs(layout, cover.rule, units, layout.cell(id as u32), backward)
            };
            Landmarks::new(seed, layout.census.is_uniform(), sweep, task)
        });
        Ok(Self { cover, hubs: hubs.map(Arc::new), landmarks: landmarks.map(Arc::new) })
    }

    pub fn none(cover: Cover) -> Self {
        Self { cover, hubs: None, landmarks: None }
    }

    pub fn describe(&self, layout: &Layout) -> impl Iterator<Item = IndexInfo> {
        let (moves, corners) = self.cover.rule.options();
        let covers = Some((moves, corners, self.cover.diagonal_cost));
        let hubs = self.hubs.as_ref().map(|hubs| (IndexKind::HubLabels, hubs.bytes(layout)));
        let landmarks =
            self.landmarks.as_ref().map(|landmarks| (IndexKind::Landmarks, landmarks.bytes()));
        hubs.into_iter().chain(landmarks).map(move |(kind, bytes)| IndexInfo {
            kind,
            covers,
            bytes,
        })
    }
}
