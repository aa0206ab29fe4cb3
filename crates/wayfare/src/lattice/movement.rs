//! A query's movement options, in the form that the movement rules read.

use std::sync::{Arc, OnceLock};

use super::coord::{Coord, axis_count, cells_in, is_inside, join_numbers, minus, plus};
use super::links::Links;
use super::units::Units;
use crate::error::{Error, ErrorKind};
use crate::hex::HexLayout;
use crate::query::{Corners, Moves, Overlay, Query};

#[derive(Clone)]
pub struct MovementModel<const D: usize> {
    pub moves: Moves,
    pub hex: Option<HexLayout>,
    /// The most axes that one move can change at once.
    pub axes: usize,
    /// The number of axes that the unit moves along: 2 on a grid or on one floor, and otherwise 3.
    pub span: usize,
    pub corners: Corners,
    /// The offset from the unit's position to the last cell that it covers.
    pub extent: Coord<D>,
    /// The overlay, and the first cell for which it returned an invalid cost. Such cells count as
    /// walls, and `check` reports the error.
    pub overlay: Option<(Overlay<Coord<D>>, Arc<OnceLock<Coord<D>>>)>,
    /// The overlay cannot block the cells that the unit covers at this position.
    pub start: Option<Coord<D>>,
    pub units: Units,
}

/// What a searcher holds before its first query.
impl<const D: usize> Default for MovementModel<D> {
    fn default() -> Self {
        let (moves, hex, corners, overlay, start, units) = Default::default();
        Self { moves, hex, axes: 2, span: 2, corners, extent: [0; D], overlay, start, units }
    }
}

impl<const D: usize> MovementModel<D> {
    /// The caller must set `units`, which depend on the map's costs.
    pub fn new(query: &Query<Coord<D>>) -> Result<Self, Error> {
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

    /// Refuses a size above `most`. A unit that is larger than the map is accepted, and fits
    /// nowhere.
    pub fn check_size(&self, sides: Coord<D>, most: i32) -> Result<(), Error> {
        if self.extent[0] < most || !is_inside(self.extent, sides) {
            return Ok(());
        }
        Err(Error::invalid_option(format!("size is past the limit of {most}; use larger cells")))
    }

    /// The number of cells that the unit covers.
    #[inline]
    pub fn covered_cells(&self) -> u64 {
        self.extent.iter().map(|&extent| extent as u64 + 1).product()
    }

    /// The overlay's largest cost among the cells that the unit covers at a position.
    #[inline]
    pub fn overlay_cost(&self, position: Coord<D>) -> f64 {
        let Some((overlay, fault)) = &self.overlay else { return 0.0 };
        let extra = |cell| match overlay.0(cell) {
            f64::INFINITY
                if self.start.is_some_and(|start| {
                    is_inside(minus(cell, start), plus(self.extent, [1; D]))
                }) =>
            {
                0.0
            }
            extra if extra >= 0.0 => extra.abs(),
            _ => {
                fault.get_or_init(|| cell);
                f64::INFINITY
            }
        };
        if self.extent == [0; D] {
            return extra(position);
        }
        cells_in(position, plus(position, self.extent)).map(extra).fold(0.0, f64::max)
    }

    /// Fails if the overlay has returned an invalid cost. Call it after any work that reads the
    /// overlay.
    pub fn check(&self) -> Result<(), Error> {
        let Some(cell) = self.overlay.as_ref().and_then(|(_, fault)| fault.get()) else {
            return Ok(());
        };
        let message = format!(
            "overlay is negative or NaN at {}; give 0 or more, or infinity for a wall",
            join_numbers(cell, ",")
        );
        Err(Error::new(ErrorKind::InvalidCost, message))
    }

    /// True for square cells with no overlay, links or passages.
    #[inline]
    pub fn is_square(&self, links: &Links<D>) -> bool {
        self.hex.is_none() && self.overlay.is_none() && links.is_empty()
    }

    /// An upper bound on what links and the overlay can add to the cost of a path.
    pub fn max_extra_cost(&self, links: &Links<D>) -> f64 {
        if self.overlay.is_some() { f64::INFINITY } else { links.total() }
    }

    /// The offsets from a cell to its neighbours. The relation is symmetric.
    #[inline]
    pub fn offsets(&self, cell: Coord<D>) -> impl Iterator<Item = Coord<D>> {
        cells_in([-1; D], [1; D]).filter(move |&offset| self.has_move(cell, offset))
    }

    #[inline]
    pub fn has_move(&self, from: Coord<D>, offset: Coord<D>) -> bool {
        match self.hex {
            Some(layout) => layout.axial(from).distance(layout.axial(plus(from, offset))) == 1,
            None => {
                (1..=self.axes).contains(&axis_count(offset))
                    && (0..D).all(|axis| offset[axis].abs() <= i32::from(axis < self.span))
            }
        }
    }

    /// False for a diagonal move that needs a free side, because straight moves can replace it.
    #[inline]
    pub fn adds_connectivity(&self, offset: Coord<D>) -> bool {
        self.hex.is_some() || self.corners == Corners::Always || axis_count(offset) == 1
    }

    /// The distance for `within` and `nearest`: a straight line, or on hexes a number of steps.
    #[inline]
    pub fn distance(&self, a: Coord<D>, b: Coord<D>) -> f64 {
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
