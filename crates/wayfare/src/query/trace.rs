//! The events of a search, for an observer.

use crate::names::named_enum;

named_enum! {
    /// What happened to a node.
    EventKind, "an event" {
        /// It was reached for the first time and put on the open list.
        Push = "push",
        /// It was taken from the open list and its successors were looked at.
        Expand = "expand",
        /// It was open and got cheaper.
        Improve = "improve",
        /// It was closed and got cheaper.
        Reopen = "reopen",
        /// An outdated entry for it was skipped.
        Stale = "stale",
        /// It is the goal and was taken from the open list.
        Goal = "goal",
    }
}

/// One step of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<P> {
    /// What happened.
    pub kind: EventKind,
    /// The node it happened to.
    pub node: P,
    /// The cost of the best way to the node known at this moment.
    pub g: f64,
    /// The heuristic at the node, unweighted.
    pub h: f64,
    /// The node before it on that way. The start has none.
    pub parent: Option<P>,
}

impl<P> Event<P> {
    pub(crate) fn map<Q>(self, point: impl Fn(P) -> Q) -> Event<Q> {
        let Self { kind, node, g, h, parent } = self;
        Event { kind, node: point(node), g, h, parent: parent.map(point) }
    }
}

/// A caller's observer.
pub type Tracer<'a, P> = &'a mut dyn FnMut(Event<P>);
