//! The `<key>` elements, which name the attributes of nodes and edges and give their defaults.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::elements::{Element, Elements};
use crate::error::Error;
use crate::graphs::weight::{is_weight, normalize, unused_warning};
use crate::input::lines::{clip, is_any};
use crate::options::invalid;

/// The names of x and y, with the preferred first. Only the first pair may be planar.
const AXES: [[&str; 2]; 5] =
    [["x", "y"], ["lon", "lat"], ["longitude", "latitude"], ["lng", "lat"], ["long", "lat"]];

/// The text of a `<data>` or a `<default>`, and the offset of that element.
pub type Value<'a> = (Cow<'a, str>, usize);

/// The attributes that are used: a node's x and y, an edge's weight, length and geometry, or a graph's crs.
pub type Values<'a> = [Option<Value<'a>>; 3];

#[derive(Clone, Copy)]
pub enum Domain {
    Graph,
    Node,
    Edge,
}

pub struct Key<'a> {
    id: Cow<'a, str>,
    name: Cow<'a, str>,
    /// For each [`Domain`], whether the key is for it.
    domains: [bool; 3],
    default: Option<Value<'a>>,
}

impl<'a> Key<'a> {
    pub fn read(xml: &mut Elements<'a>, element: &Element<'a>) -> Result<Self, Error> {
        let [id, name, domain] = xml.attributes(element, ["id", "attr.name", "for"])?;
        let id = id.ok_or_else(|| {
            xml.locate(Error::bad_input("this <key> has no id; give it one"), element.offset)
        })?;
        let domain = domain.as_deref().unwrap_or("all");
        let domains = ["graph", "node", "edge"].map(|name| domain == name || domain == "all");
        let mut default = None;
        while let Some(child) = xml.child()? {
            match child.name() {
                b"default" => default = Some((xml.text()?, child.offset)),
                _ => xml.skip()?,
            }
        }
        Ok(Self { name: name.unwrap_or_else(|| id.clone()), id, domains, default })
    }
}

/// What each key means to the reader.
pub struct Keys<'a> {
    /// For each key's id and each [`Domain`], a bit for each of the [`Values`] that it fills. networkx
    /// writes one attribute under several keys if its values have several types.
    slots: FxHashMap<Cow<'a, str>, [u8; 3]>,
    defaults: [Values<'a>; 3],
    /// The name of the attribute that is the weight.
    pub weight: Option<String>,
    /// True if the nodes' coordinates are named as longitude and latitude.
    pub names_degrees: bool,
    pub warning: Option<String>,
}

impl<'a> Keys<'a> {
    /// `chosen` is the name of the weight, if the user gave it.
    pub fn new(keys: &[Key<'a>], chosen: Option<&str>) -> Result<Self, Error> {
        let names = |domain: Domain| {
            keys.iter().filter(move |key| key.domains[domain as usize]).map(|key| &*key.name)
        };
        let find = |domain, wanted: &str| {
            let exact = names(domain).find(|&name| name == wanted);
            exact.or_else(|| names(domain).find(|name| is_any(name, &[wanted])))
        };
        let length = find(Domain::Edge, "length");
        let weight = match chosen {
            Some(chosen) => Some(
                find(Domain::Edge, chosen).ok_or_else(|| unknown(chosen, names(Domain::Edge)))?,
            ),
            None => find(Domain::Edge, "weight").or(length),
        };
        let axes = AXES.map(|pair| pair.map(|name| find(Domain::Node, name)));
        let pair = axes.iter().position(|pair| pair.iter().all(Option::is_some));
        let [x, y] = pair.map_or([None; 2], |pair| axes[pair]);
        let used = [
            [find(Domain::Graph, "crs"), None, None],
            [x, y, None],
            [weight, length, find(Domain::Edge, "geometry")],
        ];
        let (mut slots, mut defaults) = (FxHashMap::default(), <[Values; 3]>::default());
        for key in keys {
            let bits: &mut [u8; 3] = slots.entry(key.id.clone()).or_default();
            for domain in (0..3).filter(|&domain| key.domains[domain]) {
                for slot in (0..3).filter(|&slot| used[domain][slot] == Some(&*key.name)) {
                    bits[domain] |= 1 << slot;
                    defaults[domain][slot] = defaults[domain][slot].take().or(key.default.clone());
                }
            }
        }
        let other =
            names(Domain::Edge).find(|name| weight.is_none() && is_weight(&normalize(name)));
        Ok(Self {
            slots,
            defaults,
            weight: weight.map(str::to_owned),
            names_degrees: pair > Some(0),
            warning: other.map(unused_warning),
        })
    }

    /// Reads a `<data>` element into the values of its parent, if it is one of them.
    pub fn read_data(
        &self,
        xml: &mut Elements<'a>,
        element: &Element<'a>,
        domain: Domain,
        values: &mut Values<'a>,
    ) -> Result<(), Error> {
        let key =
            xml.attributes(element, ["key"])?.into_iter().flatten().next().unwrap_or_default();
        let Some(bits) = self.slots.get(&key).map(|bits| bits[domain as usize]) else {
            let message =
                format!("no <key> has the id {:?}; declare one above the graph", clip(&key));
            return Err(xml.locate(Error::bad_input(message), element.offset));
        };
        if bits == 0 {
            return xml.skip();
        }
        let text = xml.text()?;
        for slot in (0..3).filter(|slot| bits >> slot & 1 == 1) {
            values[slot] = Some((text.clone(), element.offset));
        }
        Ok(())
    }

    /// Each value without the spaces around it, or its default. An empty one is missing.
    pub fn complete<'v>(
        &'v self,
        domain: Domain,
        values: &'v Values<'a>,
    ) -> [Option<(&'v str, usize)>; 3] {
        let given = |value: &'v Option<Value>| {
            let (text, offset) = value.as_ref()?;
            Some((text.trim(), *offset)).filter(|(text, _)| !text.is_empty())
        };
        [0, 1, 2].map(|slot| {
            given(&values[slot]).or_else(|| given(&self.defaults[domain as usize][slot]))
        })
    }
}

fn unknown<'n>(chosen: &str, names: impl Iterator<Item = &'n str>) -> Error {
    let names = Vec::from_iter(names.take(40).map(clip));
    invalid(match names[..] {
        [] => format!("the edges have no {chosen:?}, nor any other attribute; remove --cost-from"),
        _ => format!("the edges have no {chosen:?}; give --cost-from one of {}", names.join(", ")),
    })
}
