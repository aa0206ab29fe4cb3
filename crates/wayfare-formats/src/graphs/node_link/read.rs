//! The nodes and edges of a node-link file.

use wayfare::{ErrorKind, GraphBuilder, Node};

use super::document::{Document, Entry, KEYED};
use crate::error::Error;
use crate::graphs::weight::{is_weight, missing_error, normalize, some_missing, unused_warning};
use crate::input::lines::clip;
use crate::input::number::{is_number, number};
use crate::map::GraphMap;
use crate::map::ids::Ids;
use crate::options::OpenOptions;

const SHAPE: &str = r#"a graph as {"directed": true, "nodes": [{"id": "a"}, {"id": "b"}], "edges": [{"source": "a", "target": "b", "weight": 1}]}"#;

/// Reads a graph. It is undirected unless it says otherwise, and a missing weight is 1. If it lists
/// nodes, its edges may name only those.
/// [`directed`](OpenOptions::directed) overrides the file, and
/// [`cost_from`](OpenOptions::cost_from) names the attribute that is the weight, which every edge
/// must then have.
pub fn read(text: &str, options: &OpenOptions) -> Result<GraphMap, Error> {
    let file = &Document::new(text, SHAPE);
    let root: Entry = file.parse(file.root())?;
    let stated =
        file.get(&root, &["directed"], KEYED)?.map(|value| file.parse(value)).transpose()?;
    let builder = match options.directed.or(stated) {
        Some(true) => GraphBuilder::directed(),
        _ => GraphBuilder::undirected(),
    };
    let (ids, nodes, has_pos, weighted, unweighted, other_weight) = Default::default();
    let mut reader =
        Reader { file, builder, ids, nodes, has_pos, weighted, unweighted, other_weight };
    let edges = file.get(&root, &["edges", "links"], KEYED)?;
    let lacks = |what| file.at(Error::bad_input(format!("{what}; write {SHAPE}")), file.root());
    let edges = edges.ok_or_else(|| lacks("there is no list of edges or links"))?;
    if let Some(nodes) = file.get(&root, &["nodes"], KEYED)? {
        file.each(nodes, |index, entry| reader.node(&entry, Origin(nodes, "nodes", index)))?;
    }
    let chosen = options.cost_from.as_deref();
    file.each(edges, |index, entry| reader.edge(&entry, chosen, Origin(edges, "edges", index)))?;
    let graph = reader.builder.build();
    if graph.node_count() == 0 {
        return Err(lacks("the graph has no nodes"));
    }
    let mut warnings = Vec::from_iter(reader.weight_warning());
    if reader.has_pos && graph.position(0).is_none() {
        warnings.push("some nodes have no pos, so none is used; give every node one".into());
    }
    Ok(GraphMap::with_ids(graph, reader.ids, warnings))
}

/// The list that an entry is in, the list's name, and the entry's index.
#[derive(Clone, Copy)]
struct Origin<'a>(&'a str, &'static str, usize);

struct Reader<'a> {
    file: &'a Document<'a>,
    builder: GraphBuilder,
    ids: Ids,
    /// How many nodes the file lists.
    nodes: Node,
    has_pos: bool,
    /// How many edges have a weight.
    weighted: usize,
    /// How many edges have none, and the index of the first.
    unweighted: Option<(usize, usize)>,
    /// A warning that names an attribute which may be the missing weight.
    other_weight: Option<String>,
}

impl Reader<'_> {
    fn node(&mut self, entry: &Entry, origin: Origin) -> Result<(), Error> {
        let file = self.file;
        let id = self.required(entry, "id", 0, origin)?;
        let locate = |error: Error, value: &str| entry_error(file, error, origin, &[id], value);
        let node = self.ids.add(file.id(id)?);
        if node != self.nodes {
            let error = Error::bad_input("an earlier node has this id; give each its own");
            return Err(locate(error, id));
        }
        self.nodes += 1;
        self.builder.node(node).map_err(|error| locate(error.into(), id))?;
        let given = |key, at| Ok::<_, Error>(file.get(entry, &[key], at)?.filter(|&v| v != "null"));
        if let Some(pos) = given("pos", 1)? {
            if !pos.starts_with('[') {
                let message =
                    format!("pos cannot be {}; use a list, [x, y]", clip(file.written(pos)));
                return Err(locate(Error::bad_input(message), pos));
            }
            let Entry(items) = file.parse(pos)?;
            let along = |&(_, x): &(_, &str)| {
                value(file, x, "pos", ErrorKind::BadInput).map_err(|error| locate(error, x))
            };
            let position = items.iter().map(along).collect::<Result<Vec<_>, _>>()?;
            self.builder.position(node, &position).map_err(|error| locate(error.into(), pos))?;
            self.has_pos = true;
        }
        if let Some(h) = given("h", 2)? {
            let estimate = value(file, h, "h", ErrorKind::InvalidCost).map_err(|e| locate(e, h))?;
            self.builder.h(node, estimate).map_err(|error| locate(error.into(), h))?;
        }
        Ok(())
    }

    /// `chosen` is the name of the weight, if the user gave it.
    fn edge(&mut self, entry: &Entry, chosen: Option<&str>, origin: Origin) -> Result<(), Error> {
        let file = self.file;
        let ends = [
            self.required(entry, "source", 0, origin)?,
            self.required(entry, "target", 1, origin)?,
        ];
        let locate = |error: Error, value: &str| entry_error(file, error, origin, &ends, value);
        let mut end = |id: &str| {
            let text = id.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            match text.filter(|text| !text.contains('\\')).and_then(|text| self.ids.text(text)) {
                Some(node) => Ok(node),
                None if self.nodes == 0 => Ok(self.ids.add(file.id(id)?)),
                None => self.ids.node(&file.id(id)?).map_err(|error| locate(error, id)),
            }
        };
        let (from, to) = (end(ends[0])?, end(ends[1])?);
        let weight = chosen.unwrap_or("weight");
        // In an edge that is a list, the third item is the attribute `weight`.
        let at = if weight.eq_ignore_ascii_case("weight") { 2 } else { KEYED };
        let given = file.get(entry, &[weight], at)?;
        match (given, chosen) {
            (Some(_), _) => self.weighted += 1,
            (None, Some(name)) => return Err(locate(missing_error(name), ends[0])),
            (None, None) => self.note_unweighted(entry, origin.2),
        }
        // `null` is an error and not a missing weight, because JavaScript writes it for NaN and
        // infinity.
        let cost = given.map_or(Ok(1.0), |cost| value(file, cost, weight, ErrorKind::InvalidCost));
        let added = cost.and_then(|cost| Ok(self.builder.edge(from, to, cost).map(drop)?));
        added.map_err(|error| locate(error, given.unwrap_or(ends[0])))
    }

    fn note_unweighted(&mut self, entry: &Entry, index: usize) {
        self.unweighted.get_or_insert((0, index)).0 += 1;
        let has_attributes = entry.0.len() > 2;
        if has_attributes && self.other_weight.is_none() {
            let mut keys = entry.0.iter().filter_map(|(key, _)| key.as_deref());
            self.other_weight = keys.find(|key| is_weight(&normalize(key))).map(unused_warning);
        }
    }

    fn weight_warning(&self) -> Option<String> {
        let (count, first) = self.unweighted?;
        if self.weighted == 0 {
            return self.other_weight.clone();
        }
        Some(some_missing(count, count + self.weighted, &format!("at edges[{first}]")))
    }

    fn required<'s>(
        &self,
        entry: &Entry<'s>,
        key: &str,
        at: usize,
        Origin(list, name, index): Origin,
    ) -> Result<&'s str, Error> {
        self.file.get(entry, &[key], at)?.ok_or_else(|| {
            let error = Error::bad_input(format!("{name}[{index}] has no {key}; write {SHAPE}"));
            self.file.at(error, entry.0.first().map_or(list, |(_, value)| value))
        })
    }
}

/// Adds the entry's name to an error, and gives it the location of `value`.
fn entry_error(file: &Document, error: Error, origin: Origin, ids: &[&str], value: &str) -> Error {
    let Origin(_, name, index) = origin;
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
