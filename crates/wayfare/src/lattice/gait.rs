//! How a query's unit moves, whatever the map.

use std::sync::{Arc, OnceLock};

use super::links::Links;
use super::site::{Site, axes_of, each_in, is_inside, minus, plus, spelled};
use super::units::Units;
use crate::error::{Error, ErrorKind};
use crate::hex::HexLayout;
use crate::query::{Corners, Moves, Overlay, Query};

#[derive(Clone)]
pub struct Gait<const D: usize> {
    pub moves: Moves,
    pub hex: Option<HexLayout>,
    /// The most axes that one move goes along.
    pub axes: usize,
    /// The number of axes, from x on, that it moves along at all.
    pub span: usize,
    pub corners: Corners,
    /// The offset of the last cell that the unit covers.
    pub extent: Site<D>,
    /// With the first cell for which it gave nonsense, which is taken for a wall until `check`.
    pub overlay: Option<(Overlay<Site<D>>, Arc<OnceLock<Site<D>>>)>,
    /// The overlay makes no walls under the unit while it stands here.
    pub start: Option<Site<D>>,
    pub units: Units,
}

impl<const D: usize> Gait<D> {
    /// Its units are left for the caller to fill in.
    pub fn new(query: &Query<Site<D>>) -> Result<Self, Error> {
        let moves =
            query.options.moves.unwrap_or(if D == 2 { Moves::Eight } else { Moves::TwentySix });
        let (axes, span) = match moves {
            Moves::Any => (D, D),
            Moves::Four => (1, 2),
            Moves::Six => (1, 3),
            Moves::Eighteen => (2, 3),
            Moves::TwentySix => (3, 3),
            _ => (2, 2),
        };
        if span > D || D == 3 && moves.hex().is_some() {
            let (map, fix) = match D {
                2 => ("a flat grid", "8, 4, any or a hex layout"),
                _ => ("voxels", "26, 18, 6 or any, or 8 or 4 to keep to one floor"),
            };
            return Err(Error::invalid_option(format!(
                "moves cannot be {moves} on {map}; use {fix}"
            )));
        }
        let corners = match moves {
            Moves::Any if D == 2 => Corners::OneSide,
            Moves::Any | Moves::Four | Moves::Six => Corners::Never,
            _ => query.options.corners,
        };
        let extent = i32::try_from(query.options.size - 1).unwrap_or(i32::MAX).min(1 << 20);
        Ok(Self {
            moves,
            hex: moves.hex(),
            axes,
            span,
            corners,
            extent: std::array::from_fn(|axis| if axis < span { extent } else { 0 }),
            overlay: query.overlay.clone().map(|overlay| (overlay, Arc::default())),
            start: Some(query.from),
            units: Units::default(),
        })
    }

    /// Refuses a unit that fits on a map with these sides and is larger than `most`.
    pub fn check_size(&self, sides: Site<D>, most: i32) -> Result<(), Error> {
        if self.extent[0] < most || !is_inside(self.extent, sides) {
            return Ok(());
        }
        Err(Error::invalid_option(format!("size is past the limit of {most}; use larger cells")))
    }

    /// The most that the overlay adds under the unit.
    pub fn extra(&self, site: Site<D>) -> f64 {
        let Some((overlay, fault)) = &self.overlay else { return 0.0 };
        let extra = |cell| match overlay.0(cell) {
            f64::INFINITY
                if self.start.is_some_and(|start| {
                    is_inside(minus(cell, start), plus(self.extent, [1; D]))
                }) =>
            {
                0.0
            }
            extra if extra >= 0.0 => extra,
            _ => {
                fault.get_or_init(|| cell);
                f64::INFINITY
            }
        };
        each_in(site, plus(site, self.extent)).map(extra).fold(0.0, f64::max)
    }

    /// Refuses an overlay that has given nonsense. It must follow any work that asked it.
    pub fn check(&self) -> Result<(), Error> {
        let Some(cell) = self.overlay.as_ref().and_then(|(_, fault)| fault.get()) else {
            return Ok(());
        };
        let message = format!(
            "overlay is negative or NaN at {}; give 0 or more, or infinity for a wall",
            spelled(cell, ",")
        );
        Err(Error::new(ErrorKind::InvalidCost, message))
    }

    /// Whether its moves are those between square cells, at the ground's own costs, and no others.
    #[inline]
    pub fn is_square(&self, links: &Links<D>) -> bool {
        self.hex.is_none() && self.overlay.is_none() && links.is_empty()
    }

    /// The most that links and the overlay can add to a path.
    pub fn most_added(&self, links: &Links<D>) -> f64 {
        if self.overlay.is_some() { f64::INFINITY } else { links.total() }
    }

    /// The offsets of the moves from a site, or into it.
    #[inline]
    pub fn offsets(&self, site: Site<D>) -> impl Iterator<Item = Site<D>> {
        each_in([-1; D], [1; D]).filter(move |&offset| self.has_move(site, offset))
    }

    #[inline]
    pub fn has_move(&self, from: Site<D>, offset: Site<D>) -> bool {
        match self.hex {
            Some(layout) => layout.axial(from).distance(layout.axial(plus(from, offset))) == 1,
            None => {
                (1..=self.axes).contains(&axes_of(offset))
                    && (0..D).all(|axis| offset[axis].abs() <= i32::from(axis < self.span))
            }
        }
    }

    /// How `within` and `nearest` measure.
    #[inline]
    pub fn distance(&self, a: Site<D>, b: Site<D>) -> f64 {
        match self.hex {
            Some(layout) => layout.axial(a).distance(layout.axial(b)).into(),
            None => minus(a, b)
                .iter()
                .map(|&step| f64::from(step) * f64::from(step))
                .sum::<f64>()
                .sqrt(),
        }
    }
}
