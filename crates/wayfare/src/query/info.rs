//! What a row of the option table says, and sets of options.

use std::fmt;
use std::str::FromStr;

use super::table::QueryOption;
use crate::error::Error;

/// One row of the option table.
#[derive(Clone, Copy, Debug)]
pub struct OptionInfo {
    /// Its name in Rust, JSON, C and Python.
    pub name: &'static str,
    /// What it does, in a sentence or two.
    pub help: &'static str,
    /// What it takes.
    pub value: ValueKind,
    /// Its default, in words.
    pub default: &'static str,
    /// What it is about.
    pub group: OptionGroup,
    pub(super) maps: [Support; 5],
}

impl OptionInfo {
    /// What a kind of map does with the option.
    pub const fn support(&self, map: MapKind) -> Support {
        self.maps[map as usize]
    }
}

/// The type of an option's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// One of these names.
    Choice(&'static [&'static str]),
    /// One or more of these names.
    Choices(&'static [&'static str]),
    /// A number with no unit.
    Number,
    /// A length, or the cost of a path. On a map in world units it is in those units.
    Distance,
    /// A whole number.
    Count,
    /// A number of bytes.
    Bytes,
    /// On or off.
    Flag,
    /// A cost for each of some terrain classes.
    ClassCosts,
    /// A cost for each of some points.
    PointCosts,
    /// A cost for each of some arcs.
    ArcCosts,
    /// The name of a file.
    File,
}

/// What an option is about. A job that is not a whole query takes only some groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionGroup {
    /// How a unit steps between cells.
    Moves,
    /// What the unit may cross, and at what cost.
    Unit,
    /// Where a path may end.
    Goal,
    /// How to search, and what to report.
    Search,
    /// When to stop.
    Budget,
    /// How to build an index.
    Prepare,
}

/// A kind of map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapKind {
    /// A [`Grid`](crate::Grid) of squares or hexes.
    Grid,
    /// [`Voxels`](crate::Voxels).
    Voxels,
    /// A [`Graph`](crate::Graph).
    Graph,
    /// A [`NavMesh`](crate::NavMesh).
    NavMesh,
    /// A [`Space`](crate::Space) of your own.
    Space,
}

impl MapKind {
    /// Every kind.
    pub const ALL: [Self; 5] = [Self::Grid, Self::Voxels, Self::Graph, Self::NavMesh, Self::Space];

    /// What a message calls one.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Grid => "a grid",
            Self::Voxels => "a map of voxels",
            Self::Graph => "a graph",
            Self::NavMesh => "a navmesh",
            Self::Space => "a space of your own",
        }
    }
}

/// What a kind of map does with an option that is not at its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    /// The option does what its help says. The map may still refuse a value that it cannot use.
    Honoured,
    /// It is accepted, and has no effect.
    Ignored,
    /// These values are accepted and have no effect. The others need cells, and are refused.
    IgnoredIf(&'static [&'static str]),
    /// It is an `invalid_option` error.
    Refused {
        /// What the option needs and the map lacks.
        needs: &'static str,
        /// What to do instead.
        fix: &'static str,
    },
}

impl QueryOption {
    /// Its name in Rust, JSON, C and Python.
    pub const fn name(self) -> &'static str {
        self.info().name
    }

    /// The option with this name among some, or an error that lists them.
    pub fn find(name: &str, among: impl Iterator<Item = Self> + Clone) -> Result<Self, Error> {
        among.clone().find(|option| option.name() == name).ok_or_else(|| {
            let known = Vec::from_iter(among.map(Self::name)).join(", ");
            Error::invalid_option(format!("there is no option {name:?}; use one of {known}"))
        })
    }

    /// The error for a value that this option cannot have.
    #[cold]
    pub fn invalid(self, value: impl fmt::Display, advice: &str) -> Error {
        Error::invalid_option(format!("{self} cannot be {value}; {advice}"))
    }
}

impl fmt::Display for QueryOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for QueryOption {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::find(name, Self::ALL.iter().copied())
    }
}

/// A set of options. A strategy lists those that it supports, and is chosen only if they include
/// every option that a query uses. So a new option goes to the general search until a faster one lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptionSet(u64);

impl OptionSet {
    pub const NONE: Self = Self(0);

    pub const fn of(options: &[QueryOption]) -> Self {
        match options {
            [] => Self::NONE,
            [first, rest @ ..] => Self::of(rest).with_if(*first, true),
        }
    }

    /// The options that a kind of map does not always accept.
    pub const fn restricted_on(map: MapKind) -> Self {
        let (mut set, mut at) = (Self::NONE, 0);
        while at < QueryOption::ALL.len() {
            let option = QueryOption::ALL[at];
            let support = option.info().support(map);
            set = set.with_if(option, !matches!(support, Support::Honoured | Support::Ignored));
            at += 1;
        }
        set
    }

    #[inline]
    pub const fn with_if(self, option: QueryOption, is_in: bool) -> Self {
        Self(self.0 | (is_in as u64) << option as u32)
    }

    #[inline]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub const fn contains(self, option: QueryOption) -> bool {
        self.0 >> option as u32 & 1 == 1
    }

    #[inline]
    pub const fn includes(self, other: Self) -> bool {
        other.without(self).0 == 0
    }
}
