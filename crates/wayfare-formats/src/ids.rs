//! The names that a file gives to a graph's nodes.

use std::collections::HashMap;
use std::fmt;

use wayfare::{ErrorKind, Node};

use crate::error::Error;

/// A node's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Id {
    /// A whole number.
    Integer(i64),
    /// A string.
    Text(String),
    /// Any other JSON value, such as networkx writes for a tuple, as compact JSON.
    Json(String),
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(f),
            Self::Text(text) | Self::Json(text) => text.fmt(f),
        }
    }
}

/// The ids of a graph's nodes, in both directions.
#[derive(Debug, Default)]
pub struct Ids {
    /// How many nodes are simply numbered from `first`. Either this is 0 or the lists are empty.
    numbered: Node,
    pub(crate) first: u32,
    pub(crate) listed: Vec<Id>,
    nodes: HashMap<Id, Node>,
}

impl Ids {
    #[cfg(any(feature = "dimacs", feature = "prepared"))]
    pub(crate) fn numbered(first: u32, count: Node) -> Self {
        Self { numbered: count, first, ..Self::default() }
    }

    /// The node with this id, which is added if it is new.
    #[cfg(feature = "node-link")]
    pub(crate) fn add(&mut self, id: Id) -> Node {
        *self.nodes.entry(id).or_insert_with_key(|id| {
            self.listed.push(id.clone());
            self.listed.len() as Node - 1
        })
    }

    /// The id of a node of this graph.
    pub fn id(&self, node: Node) -> Id {
        self.listed
            .get(node as usize)
            .cloned()
            .unwrap_or(Id::Integer(i64::from(node) + i64::from(self.first)))
    }

    /// The node with this id. Failing that, the one whose id is typed the same way: the text `7`
    /// finds the number 7 and the reverse, and `0,1` finds the list `[0, 1]`.
    pub fn node(&self, id: &Id) -> Result<Node, Error> {
        let lookalike = || {
            let text = id.to_string();
            let list = text.trim_matches(['(', '[', ']', ')']).replace(' ', "");
            let number = text.trim().parse().ok().map(Id::Integer);
            let others = [Id::Text(text.clone()), Id::Json(text), Id::Json(format!("[{list}]"))];
            number.into_iter().chain(others).find_map(|id| self.exactly(&id))
        };
        self.exactly(id).or_else(lookalike).ok_or_else(|| {
            let fix = match (self.numbered, self.listed.len()) {
                (0, 0) => "it has no nodes".to_owned(),
                (0, count) => {
                    let some: Vec<_> = self.listed.iter().take(5).map(Id::to_string).collect();
                    format!("use one of its {count} ids, such as {}", some.join(", "))
                }
                (count, _) => format!("use {} to {}", self.id(0), self.id(count - 1)),
            };
            let message = format!("the graph has no node {:?}; {fix}", id.to_string());
            Error::new(ErrorKind::UnknownNode, message)
        })
    }

    fn exactly(&self, id: &Id) -> Option<Node> {
        match *id {
            Id::Integer(number) if self.numbered > 0 => {
                let node = Node::try_from(number.checked_sub(self.first.into())?).ok();
                node.filter(|&node| node < self.numbered)
            }
            _ => self.nodes.get(id).copied(),
        }
    }
}
