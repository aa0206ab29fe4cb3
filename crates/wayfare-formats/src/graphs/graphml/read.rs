//! The nodes and edges of a GraphML file.

use wayfare::{ErrorKind, Node};

use super::elements::{Element, Elements};
use super::keys::{Domain, Key, Keys, Values};
use super::places::{line_string, place, trim_to_bends};
use crate::error::Error;
use crate::graphs::network::{Edge, Network, Places};
use crate::graphs::weight::{missing_error, read_weight, some_missing};
use crate::input::lines::clip;
use crate::input::number::{is_missing, number};
use crate::map::GraphMap;
use crate::map::geography::is_coordinate;
use crate::map::globe::is_in_degrees;
use crate::map::ids::Ids;
use crate::options::OpenOptions;

/// Reads the first graph of a file, with the graphs that are nested in it. An edge's weight is its
/// `weight`, or its `length` if the file has no such attribute.
/// [`directed`](OpenOptions::directed) overrides the file, and
/// [`cost_from`](OpenOptions::cost_from) names another attribute, which every edge must then have.
pub fn read(text: &str, options: &OpenOptions) -> Result<GraphMap, Error> {
    let mut xml = Elements::new(text);
    let lacks = |what| {
        let shape = r#"<graphml><graph edgedefault="directed"><node id="a"/>...</graph></graphml>"#;
        Error::bad_input(format!("the file has no {what}; write {shape}"))
    };
    xml.child()?.filter(|root| root.name() == b"graphml").ok_or_else(|| lacks("<graphml>"))?;
    let mut keys = Vec::new();
    let graph = loop {
        let element = xml.child()?.ok_or_else(|| lacks("<graph>"))?;
        match element.name() {
            b"key" => keys.push(Key::read(&mut xml, &element)?),
            b"graph" => break element,
            _ => xml.skip()?,
        }
    };
    let keys = Keys::new(&keys, options.cost_from.as_deref())?;
    let warnings = Vec::from_iter(keys.warning.clone());
    let mut reader = Reader { xml, keys, options, found: Found { warnings, ..Found::default() } };
    let (is_directed, values) = reader.graph(&graph)?;
    reader.rest()?;
    if reader.found.nodes.is_empty() {
        return Err(lacks("nodes"));
    }
    let [crs, ..] = reader.keys.complete(Domain::Graph, &values);
    let crs = crs.filter(|(name, _)| !is_missing(name)).map(|(name, at)| (name.to_owned(), at));
    reader.finish(is_directed, crs)
}

struct Reader<'a> {
    xml: Elements<'a>,
    keys: Keys<'a>,
    options: &'a OpenOptions,
    found: Found,
}

#[derive(Default)]
struct Found {
    ids: Ids,
    nodes: Vec<NodeEntry>,
    edges: Vec<Edge>,
    /// The `length` of each edge, whatever its weight is.
    lengths: Vec<Option<f64>>,
    unweighted: Tally,
    bad_geometry: Tally,
    warnings: Vec<String>,
}

struct NodeEntry {
    /// The offset of the first element that names it. An edge may come before its nodes.
    offset: usize,
    is_declared: bool,
    coordinates: Option<[f64; 2]>,
}

/// How many edges have some fault, and the offset of the first.
#[derive(Default)]
struct Tally(Option<(usize, usize)>);

impl Tally {
    fn add(&mut self, offset: usize) {
        self.0.get_or_insert((0, offset)).0 += 1;
    }
}

impl<'a> Reader<'a> {
    /// Gives whether the graph is directed, and its attributes.
    fn graph(&mut self, element: &Element<'a>) -> Result<(bool, Values<'a>), Error> {
        let [stated] = self.xml.attributes(element, ["edgedefault"])?;
        let is_directed = match stated.as_deref() {
            Some("directed") => true,
            None | Some("undirected") => false,
            Some(other) => {
                let message =
                    format!("edgedefault cannot be {:?}; use directed or undirected", clip(other));
                return Err(self.refuse(message, element));
            }
        };
        let mut values = Values::default();
        while let Some(child) = self.xml.child()? {
            match child.name() {
                b"node" => self.node(&child)?,
                b"edge" => self.edge(&child, is_directed)?,
                b"data" => {
                    self.keys.read_data(&mut self.xml, &child, Domain::Graph, &mut values)?
                }
                b"hyperedge" => {
                    let message = "a path cannot follow a hyperedge; replace it with edges";
                    return Err(self.refuse(message, &child));
                }
                _ => self.xml.skip()?,
            }
        }
        Ok((self.options.directed.unwrap_or(is_directed), values))
    }

    /// Reads what follows the first graph.
    fn rest(&mut self) -> Result<(), Error> {
        let mut graphs = 1;
        while let Some(element) = self.xml.child()? {
            graphs += usize::from(element.name() == b"graph");
            self.xml.skip()?;
        }
        if graphs > 1 {
            let warning = format!("only the first of {graphs} graphs is read; give each a file");
            self.found.warnings.push(warning);
        }
        match self.xml.child()? {
            Some(other) => Err(self.refuse("a second document starts here; remove it", &other)),
            None => Ok(()),
        }
    }

    /// Reads what is inside a node or an edge.
    fn contents(&mut self, domain: Domain) -> Result<Values<'a>, Error> {
        let mut values = Values::default();
        while let Some(child) = self.xml.child()? {
            match child.name() {
                b"data" => self.keys.read_data(&mut self.xml, &child, domain, &mut values)?,
                b"graph" => drop(self.graph(&child)?),
                _ => self.xml.skip()?,
            }
        }
        Ok(values)
    }

    fn node(&mut self, element: &Element<'a>) -> Result<(), Error> {
        let [id] = self.xml.attributes(element, ["id"])?;
        let id = id.ok_or_else(|| self.refuse("this <node> has no id; give it one", element))?;
        let node = self.named(&id, element) as usize;
        if std::mem::replace(&mut self.found.nodes[node].is_declared, true) {
            let message = format!("an earlier node has the id {:?}; give each its own", clip(&id));
            return Err(self.refuse(message, element));
        }
        let values = self.contents(Domain::Node)?;
        let coordinate = |value: Option<(&str, usize)>| {
            let read = |(text, offset)| match number(text) {
                Ok(number) if is_coordinate(number) => Ok(number),
                _ => {
                    let message = format!("a coordinate cannot be {:?}; use a number", clip(text));
                    Err(self.xml.locate(Error::bad_input(message), offset))
                }
            };
            value.filter(|(text, _)| !is_missing(text)).map(read).transpose()
        };
        let [x, y, _] = self.keys.complete(Domain::Node, &values);
        self.found.nodes[node].coordinates = coordinate(x)?.zip(coordinate(y)?).map(Into::into);
        Ok(())
    }

    fn edge(&mut self, element: &Element<'a>, is_directed: bool) -> Result<(), Error> {
        let [Some(source), Some(target), stated] =
            self.xml.attributes(element, ["source", "target", "directed"])?
        else {
            return Err(self.refuse("this <edge> lacks a source or a target; give both", element));
        };
        let is_one_way = match stated.as_deref() {
            None => is_directed,
            Some("true" | "1") => true,
            Some("false" | "0") => false,
            Some(other) => {
                let message = format!("directed cannot be {:?}; use true or false", clip(other));
                return Err(self.refuse(message, element));
            }
        };
        let ends = [&source, &target].map(|id| self.named(id, element));
        let values = self.contents(Domain::Edge)?;
        let [weight, length, geometry] = self.keys.complete(Domain::Edge, &values);
        let locate = |error: Error, offset| {
            let (source, target) = (clip(&source), clip(&target));
            let error = error.reworded(|cause| format!("edge {source} to {target}: {cause}"));
            self.xml.locate(error, offset)
        };
        let weight = match (weight, &self.options.cost_from) {
            (Some((text, offset)), _) => {
                read_weight(text).map_err(|error| locate(error, offset))?
            }
            (None, Some(name)) => return Err(locate(missing_error(name), element.offset)),
            (None, None) => {
                self.found.unweighted.add(element.offset);
                1.0
            }
        };
        let bends = geometry.filter(|(text, _)| !is_missing(text)).and_then(|(text, offset)| {
            line_string(text).or_else(|| {
                self.found.bad_geometry.add(offset);
                None
            })
        });
        let is_one_way = self.options.directed.unwrap_or(is_one_way);
        self.found.edges.push(Edge { ends, weight, is_one_way, bends: bends.unwrap_or_default() });
        self.found.lengths.push(length.and_then(|(text, _)| text.parse().ok()));
        Ok(())
    }

    /// The node with this id, which is added if it is new.
    fn named(&mut self, id: &str, &Element { offset, .. }: &Element) -> Node {
        let node = self.found.ids.add_verbatim(id);
        if node as usize == self.found.nodes.len() {
            self.found.nodes.push(NodeEntry { offset, is_declared: false, coordinates: None });
        }
        node
    }

    fn refuse(&self, message: impl Into<String>, element: &Element) -> Error {
        self.xml.locate(Error::bad_input(message), element.offset)
    }

    /// `crs` is the name of the coordinate reference system, and its offset.
    fn finish(
        mut self,
        is_directed: bool,
        crs: Option<(String, usize)>,
    ) -> Result<GraphMap, Error> {
        self.check_declared()?;
        if let (Some((count, first)), Some(_)) = (self.found.unweighted.0, &self.keys.weight) {
            let first = format!("on line {}", self.xml.line(first));
            self.found.warnings.push(some_missing(count, self.found.edges.len(), &first));
        }
        let places = self.places(crs)?;
        let Found { ids, nodes, edges, warnings, .. } = self.found;
        Network { ids, nodes: nodes.len() as Node, places, edges, is_directed }.into_map(warnings)
    }

    /// If the file lists nodes, its edges may name only those.
    fn check_declared(&self) -> Result<(), Error> {
        let Found { ids, nodes, .. } = &self.found;
        match nodes.iter().position(|node| !node.is_declared) {
            Some(node) if nodes.iter().any(|node| node.is_declared) => {
                let id = ids.id(node as Node).to_string();
                let message = format!("no <node> has the id {:?}; add one", clip(&id));
                let error = Error::new(ErrorKind::UnknownNode, message);
                Err(self.xml.locate(error, nodes[node].offset))
            }
            _ => Ok(()),
        }
    }

    /// Places the nodes, and leaves each edge only the bends that lie between them.
    fn places(&mut self, crs: Option<(String, usize)>) -> Result<Places, Error> {
        let Found { nodes, edges, lengths, warnings, bad_geometry, .. } = &mut self.found;
        let coordinates = Vec::from_iter(nodes.iter().filter_map(|node| node.coordinates));
        if let Some(first) = nodes.iter().find(|node| node.coordinates.is_none()) {
            if !coordinates.is_empty() {
                warnings.push(format!(
                    "some nodes have no coordinates, the first on line {}, so none are used; give every node some",
                    self.xml.line(first.offset)
                ));
            }
            edges.iter_mut().for_each(|edge| edge.bends.clear());
            return Ok(Places::default());
        }
        let (name, offset) = crs.as_ref().map_or((None, 0), |(name, at)| (Some(&**name), *at));
        let places = match self.keys.names_degrees {
            true => Places::new(coordinates.clone(), None, true),
            false => place(&coordinates, name, edges, lengths),
        };
        let places = places.map_err(|error| self.xml.locate(error, offset))?;
        for Edge { ends, bends, .. } in edges {
            trim_to_bends(bends, ends.map(|node| coordinates[node as usize]));
            if places.is_geographic() && !bends.iter().all(|&at| is_in_degrees(at)) {
                bad_geometry.add(nodes[ends[0] as usize].offset);
                bends.clear();
            }
        }
        warnings.extend(bad_geometry.0.map(|(count, first)| {
            format!(
                "{count} edges are drawn straight, since their geometry is not a LINESTRING in the nodes' coordinates; see line {}",
                self.xml.line(first)
            )
        }));
        Ok(places)
    }
}
