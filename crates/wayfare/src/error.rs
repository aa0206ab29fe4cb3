//! What bad input gets back.

use std::fmt;

use crate::names::named_enum;

named_enum! {
    /// The kind of an [`Error`].
    ErrorKind, "an error kind" {
        /// A point is off the map.
        OutOfBounds = "out_of_bounds",
        /// The graph has no such node.
        UnknownNode = "unknown_node",
        /// A cost is negative, infinite or not a number.
        InvalidCost = "invalid_cost",
        /// An option has a value that makes no sense, at all or on this map.
        InvalidOption = "invalid_option",
        /// Costs add up to more than can be compared exactly.
        Overflow = "overflow",
        /// An earlier call panicked, and what it was changing cannot be trusted.
        Internal = "internal",
        /// A map or request is malformed or past a limit.
        BadInput = "bad_input",
        /// A long job was stopped by its [`Cancel`](crate::Cancel) flag.
        Cancelled = "cancelled",
    }
}

/// Bad input. Its `Display` says what is wrong and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    cell: Option<[i32; 2]>,
    polygon: Option<usize>,
}

impl Error {
    /// An error for code built on this crate to report in the same terms.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), cell: None, polygon: None }))
    }

    /// Which kind of input was bad.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cell at fault, when a grid could not be built or edited because of one.
    pub fn cell(&self) -> Option<[i32; 2]> {
        self.0.cell
    }

    /// The number of the polygon at fault, when a navmesh could not be built because of one.
    pub fn polygon(&self) -> Option<usize> {
        self.0.polygon
    }

    pub(crate) fn in_polygon(mut self, number: usize) -> Self {
        self.0.polygon = Some(number);
        self
    }

    pub(crate) fn at(mut self, cell: [i32; 2]) -> Self {
        self.0.cell = Some(cell);
        self
    }

    pub(crate) fn invalid_option(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidOption, message)
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "the job was cancelled")
    }

    pub(crate) fn bad_input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadInput, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}
