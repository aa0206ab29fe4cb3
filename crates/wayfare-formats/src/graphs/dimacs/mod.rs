//! Graphs of the 9th DIMACS Implementation Challenge: arcs in `.gr`, coordinates in `.co`.
//!
//! ```
//! let map = wayfare_formats::dimacs::Reader::new("p sp 2 1\na 1 2 7")?.finish();
//! assert_eq!(map.graph.path(0, 1)?.cost(), Some(7.0));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

mod write;

use std::num::NonZeroU32;
use std::str::FromStr;
use wayfare::{GraphBuilder, Node};

use crate::error::Error;
use crate::input::lines::{clip, field, lines, locate_slice};
use crate::input::number::number;
use crate::map::GraphMap;
use crate::map::ids::{Id, Ids};

pub(crate) use write::warnings;
pub use write::{write, write_coordinates};

/// The most nodes that may have no arc. Such a node costs memory but no bytes in the file.
const MAX_BARE_NODES: u64 = 1 << 22;

/// A graph whose arcs have been read.
#[derive(Debug)]
pub struct Reader {
    builder: GraphBuilder,
    ids: Ids,
    has_coordinates: bool,
}

impl Reader {
    /// Reads a `.gr` file: `p sp NODES ARCS`, then `a FROM TO WEIGHT` for each arc.
    pub fn new(text: &str) -> Result<Self, Error> {
        let file = SliceParser(text);
        let mut lines = lines(text).filter(|line| line.after("c").is_none());
        let header = lines.find(|line| line.after("p").or(line.after("a")).is_some());
        let header = header.ok_or_else(|| {
            Error::bad_input("there is no \"p sp NODES ARCS\" line; start with one")
        })?;
        let [_, nodes, arcs] = file.fields(header.text, "p sp NODES ARCS")?;
        let count: NonZeroU32 =
            file.field(nodes, "the number of nodes", "a whole number from 1 to 67108864")?;
        let declared: u64 = file.field(arcs, "the number of arcs", "a whole number")?;
        let mut builder = GraphBuilder::directed();
        builder.node(count.get() - 1).map_err(|error| locate_slice(error, text, nodes))?;
        if u64::from(count.get()).saturating_sub(declared.saturating_mul(2)) > MAX_BARE_NODES {
            let message = format!(
                "{count} nodes with {declared} arcs is past the limit of {MAX_BARE_NODES} nodes \
                 that have no arc; number the nodes from 1 without gaps"
            );
            return Err(locate_slice(Error::bad_input(message), text, nodes));
        }
        let (ids, mut found) = (Ids::numbered(1, count.get()), 0);
        for line in lines {
            let [from, to, weight] = file.fields(line.text, "a FROM TO WEIGHT")?;
            let (from, to) = (file.node(&ids, from)?, file.node(&ids, to)?);
            builder
                .edge(from, to, file.number(weight)?)
                .map_err(|error| locate_slice(error, text, weight))?;
            found += 1;
        }
        if found != declared {
            let message = format!(
                "the header promises {declared} arcs but {found} follow; correct it, or copy the file again if it was cut short"
            );
            return Err(locate_slice(Error::bad_input(message), text, arcs));
        }
        Ok(Self { builder, ids, has_coordinates: false })
    }

    /// Reads a `.co` file: `v NODE X Y` for each node.
    pub fn coordinates(mut self, text: &str) -> Result<Self, Error> {
        let file = SliceParser(text);
        for line in lines(text).filter(|line| line.after("c").or(line.after("p")).is_none()) {
            let [node, x, y] = file.fields(line.text, "v NODE X Y")?;
            let (node, position) =
                (file.node(&self.ids, node)?, [file.number(x)?, file.number(y)?]);
            self.builder.position(node, &position).map_err(|error| locate_slice(error, text, x))?;
        }
        Ok(Self { has_coordinates: true, ..self })
    }

    /// Makes the graph. The file's node 1 is node 0, and keeps 1 as its id.
    pub fn finish(self) -> GraphMap {
        let graph = self.builder.build();
        let warning = "the coordinates leave out some nodes, so none are used; give every node's";
        let is_partial = self.has_coordinates && graph.position(0).is_none();
        let warnings = Vec::from_iter(is_partial.then(|| warning.to_owned()));
        GraphMap::with_ids(graph, self.ids, warnings)
    }
}

/// Parses slices of a file's text, and gives errors their location in it.
#[derive(Clone, Copy)]
struct SliceParser<'a>(&'a str);

impl<'a> SliceParser<'a> {
    /// The three fields of a line that starts with the same letter as `form`.
    fn fields(self, line: &'a str, form: &str) -> Result<[&'a str; 3], Error> {
        let mut words = line.split_whitespace();
        match [(); 5].map(|()| words.next()) {
            [Some(letter), Some(a), Some(b), Some(c), None]
                if letter.eq_ignore_ascii_case(&form[..1]) =>
            {
                Ok([a, b, c])
            }
            [.., extra] => {
                let message = format!("cannot read {:?}; write {form:?}", clip(line));
                Err(locate_slice(Error::bad_input(message), self.0, extra.unwrap_or(line)))
            }
        }
    }

    fn field<T: FromStr>(self, word: &str, what: &str, form: &str) -> Result<T, Error> {
        field(word, what, form).map_err(|error| locate_slice(error, self.0, word))
    }

    fn number(self, word: &str) -> Result<f64, Error> {
        number(word).map_err(|error| locate_slice(error, self.0, word))
    }

    fn node(self, ids: &Ids, word: &str) -> Result<Node, Error> {
        let id = Id::Integer(self.field(word, "a node", "a whole number")?);
        ids.node(&id).map_err(|error| locate_slice(error, self.0, word))
    }
}
