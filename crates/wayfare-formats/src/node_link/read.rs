//! The nodes and edges of a node-link file.

use std::sync::Arc;

use wayfare::{ErrorKind, GraphBuilder, Node};

use super::document::{Document, Entry, SHAPE};
use crate::error::Error;
use crate::ids::Ids;
use crate::lines::clip;
use crate::map::GraphMap;
use crate::number::{is_number, number};
use crate::options::{OpenOptions, invalid};
use crate::weight::{is_weight, plain, unused};

/// A place that no list has.
const KEYED: usize = usize::MAX;

/// Reads a graph. It is undirected unless it says otherwise, and a missing weight is 1. If it lists
/// nodes, its edges may name only those.
/// [`directed`](OpenOptions::directed) overrides the file, and
/// [`cost_from`](OpenOptions::cost_from) names the attribute that is the weight.
pub fn read(text: &str, options: &OpenOptions) -> Result<GraphMap, Error> {
    let file = &Document::new(text);
    let root: Entry = file.parse(file.root())?;
    let stated =
        file.get(&root, &["directed"], KEYED)?.map(|value| file.parse(value)).transpose()?;
    let builder = match options.directed.or(stated) {
        Some(true) => GraphBuilder::directed(),
        _ => GraphBuilder::undirected(),
    };
    let (ids, nodes, has_pos, has_weight, other_weight) = Default::default();
    let mut reader = Reader { file, builder, ids, nodes, has_pos, has_weight, other_weight };
    let edges = file.get(&root, &["edges", "links"], KEYED)?;
    let lacks = |what| file.at(Error::bad_input(format!("{what}; write {SHAPE}")), file.root());
    let edges = edges.ok_or_else(|| lacks("there is no list of edges or links"))?;
    if let Some(nodes) = file.get(&root, &["nodes"], KEYED)? {
        file.each(nodes, |index, entry| reader.node(&entry, Place(nodes, "nodes", index)))?;
    }
    let weight = options.cost_from.as_deref().unwrap_or("weight");
    file.each(edges, |index, entry| reader.edge(&entry, weight, Place(edges, "edges", index)))?;
    let graph = reader.builder.build();
    if graph.node_count() == 0 {
        return Err(lacks("the graph has no nodes"));
    } else if options.cost_from.is_some() && !reader.has_weight {
        let message = format!("no edge has {weight:?}; give --cost-from one of their attributes");
        return Err(file.at(invalid(message), edges));
    }
    let mut warnings = Vec::from_iter(reader.other_weight.filter(|_| !reader.has_weight));
    if reader.has_pos && graph.position(0).is_none() {
        warnings.push("some nodes have no pos, so none is used; give every node one".into());
    }
    Ok(GraphMap { graph, ids: Arc::new(reader.ids), warnings, set_aside: Vec::new() })
}

/// The list that an entry is in, the list's name, and the entry's index.
#[derive(Clone, Copy)]
struct Place<'a>(&'a str, &'static str, usize);

struct Reader<'a> {
    file: &'a Document<'a>,
    builder: GraphBuilder,
    ids: Ids,
    /// How many nodes the file lists.
    nodes: Node,
    has_pos: bool,
    has_weight: bool,
    /// The warning about an attribute of the first edge that could be its weight.
    other_weight: Option<String>,
}

impl Reader<'_> {
    fn node(&mut self, entry: &Entry, place: Place) -> Result<(), Error> {
        let file = self.file;
        let id = self.needed(entry, "id", 0, place)?;
        let fault = |error: Error, value: &str| within(file, error, place, &[id], value);
        let node = self.ids.add(file.id(id)?);
        if node != self.nodes {
            let error = Error::bad_input("an earlier node has this id; give each its own");
            return Err(fault(error, id));
        }
        self.nodes += 1;
        self.builder.node(node).map_err(|error| fault(error.into(), id))?;
        let given = |key, at| Ok::<_, Error>(file.get(entry, &[key], at)?.filter(|&v| v != "null"));
        if let Some(pos) = given("pos", 1)? {
            let Entry(items) = file.parse(pos)?;
            let along = |&(_, x): &(_, &str)| {
                value(file, x, "pos", ErrorKind::BadInput).map_err(|error| fault(error, x))
            };
            if items.iter().any(|(key, _)| key.is_some()) {
                return Err(fault(Error::bad_input("pos is an object; use a list, [x, y]"), pos));
            }
            let position = items.iter().map(along).collect::<Result<Vec<_>, _>>()?;
            self.builder.position(node, &position).map_err(|error| fault(error.into(), pos))?;
            self.has_pos = true;
        }
        if let Some(h) = given("h", 2)? {
            let estimate = value(file, h, "h", ErrorKind::InvalidCost).map_err(|e| fault(e, h))?;
            self.builder.h(node, estimate).map_err(|error| fault(error.into(), h))?;
        }
        Ok(())
    }

    fn edge(&mut self, entry: &Entry, weight: &str, place: Place) -> Result<(), Error> {
        let file = self.file;
        let ends =
            [self.needed(entry, "source", 0, place)?, self.needed(entry, "target", 1, place)?];
        let fault = |error: Error, value: &str| within(file, error, place, &ends, value);
        let mut end = |id: &str| {
            let text = id.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            match text.filter(|text| !text.contains('\\')).and_then(|text| self.ids.text(text)) {
                Some(node) => Ok(node),
                None if self.nodes == 0 => Ok(self.ids.add(file.id(id)?)),
                None => self.ids.node(&file.id(id)?).map_err(|error| fault(error, id)),
            }
        };
        let (from, to) = (end(ends[0])?, end(ends[1])?);
        let given = file.get(entry, &[weight], 2)?;
        self.has_weight |= given.is_some();
        if place.2 == 0 {
            let mut keys = entry.0.iter().filter_map(|(key, _)| key.as_deref());
            self.other_weight = keys.find(|key| is_weight(&plain(key))).map(unused);
        }
        // Null is not missing: JavaScript writes it for NaN and for infinity.
        let cost = given.map_or(Ok(1.0), |cost| value(file, cost, weight, ErrorKind::InvalidCost));
        let added = cost.and_then(|cost| Ok(self.builder.edge(from, to, cost).map(drop)?));
        added.map_err(|error| fault(error, given.unwrap_or(ends[0])))
    }

    fn needed<'s>(
        &self,
        entry: &Entry<'s>,
        key: &str,
        at: usize,
        Place(list, name, index): Place,
    ) -> Result<&'s str, Error> {
        self.file.get(entry, &[key], at)?.ok_or_else(|| {
            let error = Error::bad_input(format!("{name}[{index}] has no {key}; write {SHAPE}"));
            self.file.at(error, entry.0.first().map_or(list, |(_, value)| value))
        })
    }
}

/// Names the entry that an error is about, and places it at one of its values.
fn within(file: &Document, error: Error, place: Place, ids: &[&str], value: &str) -> Error {
    let Place(_, name, index) = place;
    let ids = ids.iter().map(|id| clip(id)).collect::<Vec<_>>().join(" to ");
    file.at(Error::new(error.kind(), format!("{name}[{index}] ({ids}): {error}")), value)
}

/// A number, quoted or not.
fn value(file: &Document, value: &str, what: &str, kind: ErrorKind) -> Result<f64, Error> {
    let written = file.written(value);
    let bare = written.trim_matches(['"', ' ']);
    number(bare).map_err(|error| match is_number(bare) {
        true => error,
        false => Error::new(kind, format!("{what} cannot be {}; use a number", clip(written))),
    })
}
