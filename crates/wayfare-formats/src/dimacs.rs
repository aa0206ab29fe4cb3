//! Graphs of the 9th DIMACS Implementation Challenge: arcs in `.gr`, coordinates in `.co`.
//!
//! ```
//! let map = wayfare_formats::dimacs::Reader::new("p sp 2 1\na 1 2 7")?.finish();
//! assert_eq!(map.graph.path(0, 1)?.cost(), Some(7.0));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use std::sync::Arc;

use wayfare::{GraphBuilder, Node};

use crate::error::Error;
use crate::ids::{Id, Ids};
use crate::lines::{clip, field, lines};
use crate::map::GraphMap;

/// A graph whose arcs have been read.
#[derive(Debug)]
pub struct Reader {
    builder: GraphBuilder,
    ids: Ids,
}

impl Reader {
    /// Reads a `.gr` file: `p sp NODES ARCS`, then `a FROM TO WEIGHT` for each arc.
    pub fn new(text: &str) -> Result<Self, Error> {
        let mut lines = lines(text).filter(|line| line.after("c").is_none());
        let header = lines.find(|line| line.after("p").or(line.after("a")).is_some());
        let header = header.ok_or_else(|| {
            Error::bad_input("there is no \"p sp NODES ARCS\" line; start with one")
        })?;
        let mut reader = Self { builder: GraphBuilder::directed(), ids: Ids::default() };
        let promised = reader.header(header.text).map_err(|error| error.at_line(header.number))?;
        let mut arcs = 0;
        for line in lines {
            reader.arc(line.text).map_err(|error| error.at_line(line.number))?;
            arcs += 1;
        }
        if arcs != promised {
            let message = format!(
                "the header promises {promised} arcs but {arcs} follow; correct it, or copy the file again if it was cut short"
            );
            return Err(Error::bad_input(message).at_line(header.number));
        }
        Ok(reader)
    }

    /// Reads a `.co` file: `v NODE X Y` for each node.
    pub fn coordinates(mut self, text: &str) -> Result<Self, Error> {
        for line in lines(text).filter(|line| line.after("c").or(line.after("p")).is_none()) {
            self.vertex(line.text).map_err(|error| error.at_line(line.number))?;
        }
        Ok(self)
    }

    /// Makes the graph. The file's node 1 is node 0, and keeps 1 as its id.
    pub fn finish(self) -> GraphMap {
        GraphMap {
            graph: self.builder.build(),
            ids: Arc::new(self.ids),
            warnings: Vec::new(),
            set_aside: Vec::new(),
        }
    }

    fn header(&mut self, line: &str) -> Result<u64, Error> {
        let [_, nodes, arcs] = fields(line, "p sp NODES ARCS")?;
        let nodes: std::num::NonZeroU32 =
            field(nodes, "the number of nodes", "a whole number from 1 to 67108864")?;
        self.builder.node(nodes.get() - 1)?;
        self.ids = Ids::numbered(1, nodes.get());
        field(arcs, "the number of arcs", "a whole number")
    }

    fn arc(&mut self, line: &str) -> Result<(), Error> {
        let [from, to, weight] = fields(line, "a FROM TO WEIGHT")?;
        let (from, to) = (self.node(from)?, self.node(to)?);
        self.builder.edge(from, to, field(weight, "the weight", "a number")?)?;
        Ok(())
    }

    fn vertex(&mut self, line: &str) -> Result<(), Error> {
        let [node, x, y] = fields(line, "v NODE X Y")?;
        let node = self.node(node)?;
        self.builder.position(node, &[field(x, "x", "a number")?, field(y, "y", "a number")?])?;
        Ok(())
    }

    fn node(&self, text: &str) -> Result<Node, Error> {
        self.ids.node(&Id::Integer(field(text, "a node", "a whole number")?))
    }
}

/// The three fields of a line that starts with the same letter as `form`.
fn fields<'a>(line: &'a str, form: &str) -> Result<[&'a str; 3], Error> {
    let mut words = line.split_whitespace();
    match [(); 5].map(|()| words.next()) {
        [Some(letter), Some(a), Some(b), Some(c), None]
            if letter.eq_ignore_ascii_case(&form[..1]) =>
        {
            Ok([a, b, c])
        }
        _ => Err(Error::bad_input(format!("cannot read {:?}; write {form:?}", clip(line)))),
    }
}
