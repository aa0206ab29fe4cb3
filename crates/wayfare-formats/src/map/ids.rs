//! The names that a file gives to a graph's nodes.

use std::fmt;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use wayfare::{ErrorKind, Node};

use crate::error::Error;

/// A node's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

/// Maps nodes to their ids, and ids to their nodes.
#[derive(Debug, Default)]
pub struct Ids {
    /// The node count, if the ids are consecutive numbers from `first`. If it is not 0, the list
    /// and the tables are empty.
    numbered: Node,
    pub(crate) first: u32,
    pub(crate) listed: Vec<Id>,
    /// The length of the prefix of `listed` that is consecutive integers. Those ids need no hash
    /// table.
    consecutive: Node,
    integers: FxHashMap<i64, Node>,
    texts: FxHashMap<Box<str>, Node>,
    others: FxHashMap<Box<str>, Node>,
    look_like_coordinates: OnceLock<bool>,
}

impl Ids {
    pub(crate) fn numbered(first: u32, count: Node) -> Self {
        Self { numbered: count, first, ..Self::default() }
    }

    /// The node with this id, which is added if it is new.
    pub(crate) fn add(&mut self, id: Id) -> Node {
        self.exact(&id).unwrap_or_else(|| {
            let node = self.listed.len() as Node;
            match &id {
                Id::Integer(number)
                    if node == 0
                        || node == self.consecutive
                            && self.consecutive_node(*number) == Some(node) =>
                {
                    self.consecutive += 1;
                    None
                }
                Id::Integer(number) => self.integers.insert(*number, node),
                Id::Text(text) => self.texts.insert(text.as_str().into(), node),
                Id::Json(json) => self.others.insert(json.as_str().into(), node),
            };
            self.listed.push(id);
            node
        })
    }

    /// Like `add`, for an id in plain text. Text that spells a whole number becomes an integer id.
    pub(crate) fn add_text(&mut self, text: &str) -> Node {
        match whole_number(text) {
            Some(number) => self.add(Id::Integer(number)),
            None => self.text(text).unwrap_or_else(|| self.add(Id::Text(text.to_owned()))),
        }
    }

    /// Like `add_text`, but only text that an integer would be printed as becomes one.
    pub(crate) fn add_verbatim(&mut self, text: &str) -> Node {
        let is_plain = text == "0" || !text.trim_start_matches('-').starts_with(['0', '+']);
        match text.parse() {
            Ok(number) if is_plain => self.add(Id::Integer(number)),
            _ => self.text(text).unwrap_or_else(|| self.add(Id::Text(text.to_owned()))),
        }
    }

    /// Whether some id is two or three numbers, such as `[0, 1]` or `"(0, 1)"`.
    pub fn look_like_coordinates(&self) -> bool {
        let is_point = |id: &str| {
            let mut items = id.trim().trim_matches(['(', '[', ']', ')']).split(',');
            (2..=3).contains(&items.clone().count())
                && items.all(|item| item.trim_matches([' ', '"']).parse::<f64>().is_ok())
        };
        *(self.look_like_coordinates)
            .get_or_init(|| self.texts.keys().chain(self.others.keys()).any(|id| is_point(id)))
    }

    /// Whether `add_text` would find this id and not add it.
    pub(crate) fn has_text(&self, text: &str) -> bool {
        match whole_number(text) {
            Some(number) => self.exact(&Id::Integer(number)).is_some(),
            None => self.text(text).is_some(),
        }
    }

    /// The node whose id is this string.
    pub(crate) fn text(&self, text: &str) -> Option<Node> {
        self.texts.get(text).copied()
    }

    /// The id of a node of this graph.
    pub fn id(&self, node: Node) -> Id {
        self.listed
            .get(node as usize)
            .cloned()
            .unwrap_or(Id::Integer(i64::from(node) + i64::from(self.first)))
    }

    /// The node with this id. If there is none, the node whose id has the same spelling: the text
    /// `7` finds the number 7 and the reverse, and `0,1` finds the list `[0, 1]`.
    pub fn node(&self, id: &Id) -> Result<Node, Error> {
        let by_spelling = || {
            let text = id.to_string();
            let list = text.trim_matches(['(', '[', ']', ')']).replace(' ', "");
            let number = whole_number(text.trim()).or(text.trim().parse().ok()).map(Id::Integer);
            let list = format!("[{list}]");
            let others =
                [Id::Text(text.clone()), Id::Json(text), Id::Json(list.clone()), Id::Text(list)];
            number.into_iter().chain(others).find_map(|id| self.exact(&id))
        };
        self.exact(id).or_else(by_spelling).ok_or_else(|| {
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

    /// The node that would have this id if all ids were consecutive from the first.
    fn consecutive_node(&self, number: i64) -> Option<Node> {
        let Id::Integer(first) = self.listed.first()? else { return None };
        number.checked_sub(*first)?.try_into().ok()
    }

    fn exact(&self, id: &Id) -> Option<Node> {
        match *id {
            Id::Integer(number) if self.numbered > 0 => {
                let node = Node::try_from(number.checked_sub(self.first.into())?).ok();
                node.filter(|&node| node < self.numbered)
            }
            Id::Integer(number) => {
                let counted = self.consecutive_node(number).filter(|&node| node < self.consecutive);
                counted.or_else(|| self.integers.get(&number).copied())
            }
            Id::Text(ref text) => self.text(text),
            Id::Json(ref json) => self.others.get(json.as_str()).copied(),
        }
    }
}

/// Parses `7`, `7.0`, `7,0` or `7.0e+00`. Text with a leading zero, such as `007`, is not a number.
fn whole_number(text: &str) -> Option<i64> {
    match text.strip_prefix('-').unwrap_or(text).as_bytes() {
        [b'0'] => (text == "0").then_some(0),
        [b'1'..=b'9', ..] | [b'0', b'.' | b',', ..] => text.parse().ok().or_else(|| {
            let number: f64 = match text.split_once(',') {
                Some((whole, "0" | "00")) => whole.parse().ok()?,
                _ => text.parse().ok().filter(|_| text.contains('.'))?,
            };
            (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
        }),
        _ => None,
    }
}
