//! The options of a query on any map, set by their rows of the engine's [table](QueryOption).

mod arcs;
pub mod costs;
pub mod resolved;
pub mod spelling;

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytesize::ByteSize;
use serde_json::Value;
use wayfare::{
    Algorithm, Cancel, Corners, ErrorKind, Moves, OptionGroup, OptionValue, Query, QueryOption,
    ValueKind,
};
use wayfare_formats::{Legend, Map};

use self::arcs::{ArcCost, parse_arcs, read_arcs};
use self::costs::{check_class_cost, parse_class_costs, read_class_costs, read_overlay};
use crate::{AgentSettings, Error, Point};

/// The options of a query, apart from its ends. A value that is refused leaves them as they were.
///
/// ```
/// use wayfare::{OptionValue, QueryOption};
///
/// let mut options = wayfare_runtime::Options::default();
/// options.set(QueryOption::MaxCost, Some(OptionValue::Number(12.5)))?;
/// options.set(QueryOption::MaxMemory, Some(OptionValue::Text("64MB")))?;
/// options.set_class_cost("water", 3.0)?;
/// assert_eq!(options.max_cost(), Some(12.5));
/// # Ok::<(), wayfare_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    /// Every option that is a single value of the engine's. Distances are in the user's units.
    pub(crate) query: Query<()>,
    /// By the name that the user gave each class.
    class_costs: Vec<(String, f64)>,
    pub(crate) overlay: Option<Arc<Vec<(Point, f64)>>>,
    arc_overlay: Option<Arc<Vec<ArcCost>>>,
    pub(crate) slice: Option<NonZeroU64>,
    trace: Option<PathBuf>,
    pub(crate) max_index_memory: Option<usize>,
    pub(crate) index_effort: Option<f64>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) progress: Option<fn(f64)>,
}

impl Default for Options {
    #[inline]
    fn default() -> Self {
        let (class_costs, overlay, slice, trace, max_index_memory, index_effort, cancel, progress) =
            Default::default();
        let query = Query::new((), ());
        Self {
            query,
            class_costs,
            overlay,
            arc_overlay: None,
            slice,
            trace,
            max_index_memory,
            index_effort,
            cancel,
            progress,
        }
    }
}

impl Options {
    /// Sets one option, or with `None` restores its default. Any value may be given as text.
    pub fn set(&mut self, option: QueryOption, value: Option<OptionValue>) -> Result<(), Error> {
        let value = value.map(|value| parsed(option, value)).transpose()?;
        let count = || value.map(|value| value.count(option)).transpose();
        let text = |advice| match value {
            None => Ok(None),
            Some(OptionValue::Text(text)) => Ok(Some(text)),
            Some(other) => Err(option.invalid(other, advice)),
        };
        #[expect(clippy::wildcard_enum_match_arm, reason = "the engine holds every other option")]
        match option {
            QueryOption::Cost => {
                let text = text("give each class a number or blocked")?;
                self.replace_class_costs(parse_class_costs(text.unwrap_or_default())?)?;
            }
            QueryOption::Overlay => match value {
                None => self.overlay = None,
                Some(value) => {
                    return Err(option.invalid(value, "give it points and their costs").into());
                }
            },
            QueryOption::ArcOverlay => {
                let arcs = text("give it arcs and their costs")?.map(parse_arcs).transpose()?;
                self.arc_overlay = arcs.map(Arc::new);
            }
            QueryOption::Slice => {
                let above_zero = |count| {
                    NonZeroU64::new(count)
                        .ok_or_else(|| option.invalid(0, "use a whole number above 0"))
                };
                self.slice = count()?.map(above_zero).transpose()?;
            }
            QueryOption::Trace => self.trace = text("use a file name")?.map(PathBuf::from),
            QueryOption::MaxIndexMemory => {
                self.max_index_memory =
                    count()?.map(|bytes| bytes.try_into().unwrap_or(usize::MAX));
            }
            QueryOption::IndexEffort => {
                self.index_effort = value.map(|value| value.number(option)).transpose()?;
            }
            _ => self.query.set(option, value)?,
        }
        Ok(())
    }

    /// Sets an option as a step of a batch gives it. Null restores its default.
    pub fn set_json(&mut self, name: &str, value: &Value) -> Result<(), Error> {
        let is_for_queries = |option: &QueryOption| option.info().group != OptionGroup::Prepare;
        let option =
            QueryOption::find(name, QueryOption::ALL.iter().copied().filter(is_for_queries))?;
        match (option, value) {
            (_, Value::Null) => self.set(option, None),
            (QueryOption::Overlay, _) => {
                read_overlay(value).map(|points| self.overlay = Some(points.into()))
            }
            (QueryOption::ArcOverlay, _) => read_arcs(value).map(|arcs| self.replace_arcs(arcs)),
            (QueryOption::Cost, Value::Object(_)) => {
                self.replace_class_costs(read_class_costs(value)?)
            }
            (_, Value::Bool(is_on)) => self.set(option, Some(OptionValue::Flag(*is_on))),
            (_, Value::Number(number)) => {
                self.set(option, number.as_f64().map(OptionValue::Number))
            }
            (_, Value::String(text)) => self.set(option, Some(OptionValue::Text(text))),
            (_, Value::Array(_) | Value::Object(_)) => {
                let takes_several =
                    matches!(option.info().value, ValueKind::Choices(_) | ValueKind::ClassCosts);
                let items = value.as_array().filter(|_| takes_several);
                let names = items
                    .and_then(|items| items.iter().map(Value::as_str).collect::<Option<Vec<_>>>());
                let names = names.ok_or_else(|| option.invalid(value, "give it a single value"))?;
                self.set(option, Some(OptionValue::Text(&names.join(","))))
            }
        }
    }

    /// Gives one terrain class a cost. Infinity blocks it.
    pub fn set_class_cost(&mut self, class: &str, cost: f64) -> Result<(), Error> {
        check_class_cost(class, cost)?;
        self.class_costs.retain(|(known, _)| known != class.trim());
        self.class_costs.push((class.trim().to_owned(), cost));
        Ok(())
    }

    fn replace_class_costs(&mut self, costs: Vec<(String, f64)>) -> Result<(), Error> {
        costs.iter().try_for_each(|(class, cost)| check_class_cost(class, *cost))?;
        self.class_costs = costs;
        Ok(())
    }

    /// Replaces the overlay with an extra cost for each of some cells. Infinity blocks one.
    pub fn set_overlay(&mut self, cells: &[[f64; 3]], costs: &[f64]) -> Result<(), Error> {
        if cells.len() != costs.len() || !costs.iter().all(|&cost| cost >= 0.0) {
            let message = "overlay does not fit; give each of its cells a cost of 0 or more";
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        let overlay = cells.iter().copied().map(Point::plain).zip(costs.iter().copied());
        self.overlay = (!cells.is_empty()).then(|| Arc::new(overlay.collect()));
        Ok(())
    }

    /// Replaces `arc_overlay` with an extra cost for the arc from each of some nodes to another.
    /// Infinity closes one.
    pub fn set_arc_overlay(
        &mut self,
        arcs: impl IntoIterator<Item = ([[f64; 3]; 2], f64)>,
    ) -> Result<(), Error> {
        let arcs =
            Vec::from_iter(arcs.into_iter().map(|(ends, cost)| (ends.map(Point::plain), cost)));
        Query::new((), ()).arc_overlay(arcs.iter().map(|arc| ([0; 2], arc.1))).check()?;
        self.replace_arcs(arcs);
        Ok(())
    }

    fn replace_arcs(&mut self, arcs: Vec<ArcCost>) {
        self.arc_overlay = (!arcs.is_empty()).then(|| Arc::new(arcs));
    }

    /// The same options, for work that stops when this flag is raised.
    #[must_use]
    pub fn with_cancel(self, flag: Cancel) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// The same options, reporting on what a first query builds, as [`Query::progress`] does.
    #[must_use]
    pub fn with_progress(self, progress: fn(f64)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// The classes that `cost` names, which a map's file should be opened with as
    /// [`queried_terrain`](wayfare_formats::OpenOptions::queried_terrain).
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.class_costs.iter().map(|(class, _)| class.as_str())
    }

    /// The characters and labels of a map that `cost` names, with their costs. The last for each counts.
    pub fn costs(&self, map: &Map) -> Result<Vec<(char, f64)>, Error> {
        match map {
            _ if self.class_costs.is_empty() => Ok(Vec::new()),
            Map::Grid(map) => map.legend.costs(&self.class_costs),
            Map::Voxels(_) | Map::Graph(_) | Map::Mesh(_) => {
                Legend::default().costs(&self.class_costs)
            }
        }
    }

    /// The same for a map whose classes have no longer names. It allocates nothing.
    pub(crate) fn letter_costs(
        &self,
        map: &Map,
    ) -> Result<impl Iterator<Item = (char, f64)>, Error> {
        if self.classes().any(|class| class.parse::<char>().is_err()) {
            self.costs(map)?;
        }
        Ok(self.class_costs.iter().filter_map(|(class, cost)| Some((class.parse().ok()?, *cost))))
    }

    /// The agent's options that a query has too: `radius`, `within` and `nearest`.
    pub(crate) fn agent_settings(&self) -> AgentSettings {
        let (given, usual) = (self.query.options(), AgentSettings::default());
        let radius = if given.radius > 0.0 { given.radius } else { usual.radius };
        AgentSettings { radius, within: given.within, nearest: given.nearest, ..usual }
    }

    /// The file that the search's events should go to. Writing it is the caller's job.
    pub fn trace(&self) -> Option<&Path> {
        self.trace.as_deref()
    }

    /// The algorithm that was asked for.
    pub fn algorithm(&self) -> Algorithm {
        self.query.options().algorithm
    }

    /// The most that a path may cost.
    pub fn max_cost(&self) -> Option<f64> {
        self.query.limits().max_cost
    }

    /// The radius of the unit.
    pub fn radius(&self) -> f64 {
        self.query.options().radius
    }

    /// What h is multiplied by in f.
    pub fn weight(&self) -> f64 {
        self.query.options().weight
    }

    /// The moves that were asked for, or else the map's own hexes, or else 8.
    pub fn moves_on(&self, map: &Map) -> Moves {
        let usual = if matches!(map, Map::Voxels(_)) { Moves::TwentySix } else { Moves::Eight };
        self.query.options().moves.or(own_moves(map)).unwrap_or(usual)
    }

    /// `moves`, `corners` and `diagonal_cost` on a map.
    pub(crate) fn move_rule(&self, map: &Map) -> (Moves, Corners, f64) {
        (self.moves_on(map), self.query.options().corners, self.query.options().diagonal_cost)
    }

    /// The first option in which two agents of a fleet on this map differ, of those that a fleet follows or refuses.
    pub fn fleet_difference(&self, other: &Self, map: &Map) -> Option<QueryOption> {
        let [ours, theirs] = [self, other].map(|options| options.query.options());
        let [our_limits, their_limits] = [self, other].map(|options| options.query.limits());
        let moves = |given: Option<Moves>| given.or(own_moves(map)).unwrap_or(Moves::Four);
        let has_costs_of =
            |a: &Self, b: &Self| b.class_costs.iter().all(|cost| a.class_costs.contains(cost));
        let agreements = [
            (QueryOption::Moves, moves(ours.moves) == moves(theirs.moves)),
            (QueryOption::Corners, ours.corners == theirs.corners),
            (QueryOption::Size, ours.size == theirs.size),
            (QueryOption::Radius, ours.radius == theirs.radius),
            (QueryOption::Within, ours.within == theirs.within),
            (QueryOption::Nearest, ours.nearest == theirs.nearest),
            (QueryOption::MaxCost, our_limits.max_cost == their_limits.max_cost),
            (QueryOption::MaxExpansions, our_limits.max_expansions == their_limits.max_expansions),
            (QueryOption::MaxMemory, our_limits.max_memory == their_limits.max_memory),
            (QueryOption::Cost, has_costs_of(self, other) && has_costs_of(other, self)),
            (QueryOption::Overlay, self.overlay == other.overlay),
            (QueryOption::ArcOverlay, self.arc_overlay == other.arc_overlay),
            (QueryOption::Trace, self.trace == other.trace),
        ];
        agreements.into_iter().find_map(|(option, agrees)| (!agrees).then_some(option))
    }

    /// Whether the query shares a D* Lite planner with those before it, and so must run after them.
    pub fn shares_a_planner(&self) -> bool {
        self.algorithm() == Algorithm::DStarLite
    }

    /// Whether [`prepare`](Self::prepare) has any index for these moves on this map.
    pub fn can_index(&self, map: &Map) -> bool {
        self.moves_on(map).hex().is_none()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// Refuses a `trace`, for work that is not one whole search.
    pub(crate) fn untraced(&self) -> Result<&Self, Error> {
        let message = "trace is only for a single call of path; leave it out";
        self.trace.as_ref().map_or(Ok(self), |_| Err(Error::new(ErrorKind::InvalidOption, message)))
    }
}

/// The moves that a map's file gives, if it is of hexes.
pub(crate) fn own_moves(map: &Map) -> Option<Moves> {
    if let Map::Grid(map) = map { map.moves } else { None }
}

/// A value that was given as text, as the type that its option takes.
fn parsed(option: QueryOption, value: OptionValue) -> Result<OptionValue, Error> {
    let OptionValue::Text(text) = value else { return Ok(value) };
    let text = text.trim();
    let number = || text.parse().ok().map(OptionValue::Number);
    let (parsed, advice) = match option.info().value {
        ValueKind::Number | ValueKind::Distance => (number(), "use a number"),
        ValueKind::Count => (number(), "use a whole number"),
        ValueKind::Bytes => {
            let size = || Some(OptionValue::Number(text.parse::<ByteSize>().ok()?.as_u64() as f64));
            (number().or_else(size), "use a number of bytes, such as 65536 or 64MB")
        }
        ValueKind::Flag => {
            let flag = text.to_lowercase().parse().ok().map(OptionValue::Flag);
            (flag.or_else(number), "use true or false")
        }
        ValueKind::Choice(_)
        | ValueKind::Choices(_)
        | ValueKind::ClassCosts
        | ValueKind::PointCosts
        | ValueKind::ArcCosts
        | ValueKind::File => {
            return Ok(OptionValue::Text(text));
        }
    };
    Ok(parsed.ok_or_else(|| option.invalid(value, advice))?)
}
