//! Query options, set by name.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use bytesize::ByteSize;
use serde_json::Value;
use wayfare::{Algorithm, Corners, ErrorKind, Heuristic, Moves, Points, Query};
use wayfare_formats::{Legend, Map};

use crate::point::Place;
use crate::terrain::{Overlay, place_overlay, read_overlay, read_profile};
use crate::{Error, Point};

const NAMES: &str = "algorithm, moves, corners, diagonal_cost, heuristic, weight, max_expansions, \
                     max_memory, max_cost, slice, size, cost, overlay, within, nearest, snap, smooth, points, trace";

/// The options of a query, apart from its ends.
#[derive(Clone, Debug, Default)]
pub struct Options {
    algorithm: Option<Algorithm>,
    moves: Option<Moves>,
    corners: Option<Corners>,
    diagonal_cost: Option<f64>,
    heuristic: Option<Heuristic>,
    weight: Option<f64>,
    max_expansions: Option<u64>,
    max_memory: Option<usize>,
    pub(crate) max_cost: Option<f64>,
    points: Option<Points>,
    size: Option<u32>,
    pub(crate) cost: Vec<(String, f64)>,
    pub(crate) overlay: Option<Arc<Vec<(Point, f64)>>>,
    within: Option<f64>,
    snap: Option<f64>,
    nearest: Option<bool>,
    smooth: Option<bool>,
    pub(crate) slice: Option<NonZeroU64>,
    trace: Option<PathBuf>,
    pub(crate) max_index_memory: Option<usize>,
}

impl Options {
    /// Sets and checks one option. A number may be given as text, and null restores the default.
    pub fn set(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        let text = match value {
            Value::Null => None,
            Value::String(text) => Some(text.trim().to_owned()),
            Value::Array(names) => Some(
                names.iter().map(|name| name.as_str().unwrap_or("?")).collect::<Vec<_>>().join(","),
            ),
            other => {
                Some(other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()))
            }
        };
        let field = Field { name, text: text.as_deref() };
        match name {
            "algorithm" => self.algorithm = field.named()?,
            "moves" => self.moves = field.named()?,
            "corners" => self.corners = field.named()?,
            "diagonal_cost" => self.diagonal_cost = field.number()?,
            "heuristic" => self.heuristic = field.named()?,
            "weight" => self.weight = field.number()?,
            "max_expansions" => self.max_expansions = field.read("a whole number", count)?,
            "max_memory" => self.max_memory = field.bytes()?,
            "max_cost" => self.max_cost = field.number()?,
            "points" => self.points = field.named()?,
            "size" => {
                self.size = field.read("a whole number above 0", |text| {
                    Some(count(text)?.try_into().unwrap_or(u32::MAX))
                })?
            }
            "cost" => self.cost = read_profile(value, field.text)?,
            "overlay" => {
                self.overlay = field.text.map(|_| read_overlay(value)).transpose()?.map(Arc::new)
            }
            "within" => self.within = field.number()?,
            "snap" => self.snap = field.number()?,
            "nearest" => self.nearest = field.flag()?,
            "smooth" => self.smooth = field.flag()?,
            "slice" => {
                self.slice =
                    field.read("a whole number above 0", |text| NonZeroU64::new(count(text)?))?
            }
            "trace" => {
                self.trace =
                    field.read("a file name", |text| value.is_string().then(|| text.into()))?
            }
            _ => {
                let message = format!("there is no option {name:?}; use one of {NAMES}");
                return Err(Error::new(ErrorKind::InvalidOption, message));
            }
        }
        Ok(self.apply(Query::new((), ())).check()?)
    }

    /// Checks the names that the options use against those that a map has.
    pub fn check(&self, map: &Map) -> Result<(), Error> {
        Ok(self.on(map)?.apply(Query::new((), ())).check()?)
    }

    /// The classes that `cost` names, which a map's file should be opened with as
    /// [`terrain`](wayfare_formats::OpenOptions::terrain).
    #[doc(hidden)]
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.cost.iter().map(|(class, _)| class.as_str())
    }

    /// The file that the search's events should go to. Writing it is the caller's job.
    pub fn trace(&self) -> Option<&Path> {
        self.trace.as_deref()
    }

    /// The algorithm that was asked for.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm.unwrap_or_default()
    }

    /// The most that a path may cost.
    pub fn max_cost(&self) -> Option<f64> {
        self.max_cost
    }

    /// The moves that were asked for, or else the map's own hexes, or else 8.
    #[doc(hidden)]
    pub fn moves_on(&self, map: &Map) -> Moves {
        self.moves(map).0
    }

    /// The characters and labels of a map that `cost` names, with their costs. The last for each counts.
    pub fn costs(&self, map: &Map) -> Result<Vec<(char, f64)>, Error> {
        match map {
            Map::Grid(map) => map.legend.costs(&self.cost),
            _ => Legend::default().costs(&self.cost),
        }
    }

    /// What h is multiplied by in f.
    pub fn weight(&self) -> f64 {
        self.weight.unwrap_or(1.0)
    }

    /// Whether the query shares a planner with those before it, and so must run after them.
    #[doc(hidden)]
    pub fn shares_a_planner(&self) -> bool {
        self.algorithm == Some(Algorithm::DStarLite)
    }

    /// Sets the limit for [`prepare`](Self::prepare), as a number of bytes or a size such as `64MB`.
    #[doc(hidden)]
    pub fn set_max_index_memory(&mut self, text: Option<&str>) -> Result<(), Error> {
        self.max_index_memory = Field { name: "max_index_memory", text }.bytes()?;
        Ok(())
    }

    /// Whether [`prepare`](Self::prepare) has any index for these moves on this map.
    #[doc(hidden)]
    pub fn can_index(&self, map: &Map) -> bool {
        !matches!(map, Map::Voxels(_)) && self.moves(map).0.hex().is_none()
    }

    /// `moves`, `corners` and `diagonal_cost` on a map.
    pub(crate) fn moves(&self, map: &Map) -> (Moves, Corners, f64) {
        let diagonal_cost = self.diagonal_cost.unwrap_or(std::f64::consts::SQRT_2);
        (
            self.moves.or(own_moves(map)).unwrap_or_default(),
            self.corners.unwrap_or_default(),
            diagonal_cost,
        )
    }

    pub(crate) fn on(&self, map: &Map) -> Result<Terms<'_>, Error> {
        self.check_moves(map)?;
        let costs = self.costs(map)?;
        let overlay = self.overlay.as_ref().map(|points| place_overlay(points, map)).transpose()?;
        Ok(Terms {
            options: self,
            moves: self.moves.or(own_moves(map)),
            costs,
            overlay: overlay.map(Arc::new),
        })
    }

    /// Refuses the moves that would take a map's tiles for another shape.
    fn check_moves(&self, map: &Map) -> Result<(), Error> {
        let (Map::Grid(map), Some(moves)) = (map, self.moves) else { return Ok(()) };
        let (tiles, fix) = match map.moves {
            Some(_) if moves == Moves::Any => {
                ("hexes", "leave it out, and use smooth for straight legs")
            }
            _ if map.axes.is_staggered() && moves.hex().is_some() => {
                ("diamonds", "use 8, 4 or any")
            }
            _ => return Ok(()),
        };
        let message = format!("moves cannot be {moves} on this map of {tiles}; {fix}");
        Err(Error::new(ErrorKind::InvalidOption, message))
    }

    /// Sets the options that mean the same on every map.
    fn apply<P>(&self, mut query: Query<P>) -> Query<P> {
        macro_rules! apply {
            ($($option:ident),+) => {$(
                if let Some(value) = self.$option {
                    query = query.$option(value);
                }
            )+};
        }
        apply!(algorithm, corners, diagonal_cost, heuristic, weight, points);
        apply!(max_expansions, max_memory, max_cost, size, within, nearest, snap, smooth);
        query
    }
}

fn own_moves(map: &Map) -> Option<Moves> {
    if let Map::Grid(map) = map { map.moves } else { None }
}

/// Options, with their names and points looked up on one map.
pub(crate) struct Terms<'a> {
    pub options: &'a Options,
    moves: Option<Moves>,
    costs: Vec<(char, f64)>,
    overlay: Option<Arc<Overlay>>,
}

impl Terms<'_> {
    pub fn apply<P: Place>(&self, query: Query<P>) -> Query<P> {
        let mut query = self.moves.into_iter().fold(self.options.apply(query), Query::moves);
        if let Some(overlay) = self.overlay.clone() {
            query = query
                .overlay(move |point: P| overlay.get(&point.coordinates()).copied().unwrap_or(0.0));
        }
        self.costs.iter().fold(query, |query, &(class, cost)| query.cost(class, cost))
    }
}

struct Field<'a> {
    name: &'a str,
    text: Option<&'a str>,
}

impl Field<'_> {
    fn named<T: FromStr<Err = wayfare::Error>>(&self) -> Result<Option<T>, Error> {
        Ok(self.text.map(str::parse).transpose()?)
    }

    fn number(&self) -> Result<Option<f64>, Error> {
        self.read("a number", |text| text.parse().ok())
    }

    fn flag(&self) -> Result<Option<bool>, Error> {
        self.read("true or false", |text| match text {
            "1" => Some(true),
            "0" => Some(false),
            text => text.to_lowercase().parse().ok(),
        })
    }

    fn bytes(&self) -> Result<Option<usize>, Error> {
        self.read("a number of bytes, such as 65536 or 64MB", |text| {
            let bytes = count(text).or_else(|| Some(text.parse::<ByteSize>().ok()?.as_u64()))?;
            Some(usize::try_from(bytes).unwrap_or(usize::MAX))
        })
    }

    fn read<T>(&self, form: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Error> {
        let refuse = |text| {
            Error::new(
                ErrorKind::InvalidOption,
                format!("{} cannot be {text:?}; use {form}", self.name),
            )
        };
        self.text.map(|text| read(text).ok_or_else(|| refuse(text))).transpose()
    }
}

/// A whole number, however it is spelled: 1000, 1000.0 or 1e3.
fn count(text: &str) -> Option<u64> {
    let number: f64 = text.parse().ok()?;
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
}
