//! A map's layers as one list, from the bottom.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use tiled::{LayerType, Map, Object, Orientation, Properties, StaggerAxis, StaggerIndex};
use wayfare::HexLayout;

use super::limits::MAX_PATH;
use super::load::{Chunk, Notes, quoted};
use super::palette::Palette;
use crate::axes::Axes;
use crate::error::Error;
use crate::legend::{listed, named};
use crate::options::OpenOptions;

pub struct Scene<'a> {
    pub map: &'a Map,
    pub notes: Notes,
    /// A group comes before the layers inside it.
    pub layers: Vec<Layer<'a>>,
    pub palette: Palette<'a>,
}

pub struct Layer<'a> {
    /// Its path and its name, and then those of each group around it.
    pub names: Vec<String>,
    pub group: Option<usize>,
    /// In pixels, with that of its groups.
    pub offset: [f64; 2],
    pub own: tiled::Layer<'a>,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    /// Their ids are numbers in the palette.
    Tiles(Vec<Chunk>),
    /// Each with its number in the palette.
    Objects(Vec<(Object<'a>, u32)>),
    Group,
    Image,
}

impl Layer<'_> {
    pub fn path(&self) -> &str {
        &self.names[0]
    }

    pub fn kind(&self) -> &'static str {
        match self.content {
            Content::Tiles(_) => "tiles",
            Content::Objects(_) => "objects",
            Content::Group => "group",
            Content::Image => "image",
        }
    }

    pub fn chunks(&self) -> Option<&[Chunk]> {
        match &self.content {
            Content::Tiles(chunks) => Some(chunks),
            _ => None,
        }
    }

    pub fn objects(&self) -> &[(Object<'_>, u32)] {
        match &self.content {
            Content::Objects(objects) => objects,
            _ => &[],
        }
    }
}

impl<'a> Scene<'a> {
    pub fn new(map: &'a Map, notes: Notes) -> Result<Self, Error> {
        let mut scene = Self { map, notes, layers: Vec::new(), palette: Palette::new() };
        map.layers().try_for_each(|layer| scene.add(layer, None))?;
        Ok(scene)
    }

    fn add(&mut self, own: tiled::Layer<'a>, group: Option<usize>) -> Result<(), Error> {
        let mut names = vec![own.name.clone()];
        let mut offset = [own.offset_x, own.offset_y].map(f64::from);
        if let Some(group) = group.map(|group| &self.layers[group]) {
            names.insert(0, format!("{}/{}", group.path(), own.name));
            names.extend_from_slice(&group.names);
            offset = [0, 1].map(|axis| offset[axis] + group.offset[axis]);
        }
        if names[0].len() > MAX_PATH {
            return Err(Error::bad_input(format!(
                "the name of the layer {} is past the limit of {MAX_PATH} bytes; shorten it",
                quoted(&names[0])
            )));
        }
        let content = match own.layer_type() {
            LayerType::Tiles(_) => {
                let mut chunks = self.notes.take_chunks(&own);
                for chunk in &mut chunks {
                    self.palette.renumber(chunk, self.map, &self.notes.first_gids);
                }
                Content::Tiles(chunks)
            }
            LayerType::Objects(layer) => {
                let numbered = layer.objects().map(|object| {
                    let tile = object.get_tile();
                    (
                        object,
                        tile.map_or(0, |tile| self.palette.number(tile.get_tileset(), tile.id())),
                    )
                });
                Content::Objects(numbered.collect())
            }
            LayerType::Group(_) => Content::Group,
            LayerType::Image(_) => Content::Image,
        };
        let place = self.layers.len();
        self.layers.push(Layer { names, group, offset, own, content });
        let mut inside = own.as_group_layer().into_iter().flat_map(|group| group.layers());
        inside.try_for_each(|layer| self.add(layer, Some(place)))
    }

    /// The places of the layers that have a name, or are in a group that has.
    pub fn layers_named(&self, name: &str) -> Vec<usize> {
        named(&self.layers, name, |layer| match layer.content {
            Content::Image => &[],
            _ => &layer.names[..],
        })
    }

    /// Which rows or columns are shifted, if the map is staggered or hexagonal.
    pub fn layout(&self) -> HexLayout {
        match (self.map.stagger_axis, self.map.stagger_index) {
            (StaggerAxis::Y, StaggerIndex::Odd) => HexLayout::OddR,
            (StaggerAxis::Y, StaggerIndex::Even) => HexLayout::EvenR,
            (StaggerAxis::X, StaggerIndex::Odd) => HexLayout::OddQ,
            (StaggerAxis::X, StaggerIndex::Even) => HexLayout::EvenQ,
        }
    }

    pub fn axes(&self, options: &OpenOptions) -> Result<Axes, Error> {
        let chunks = || self.layers.iter().filter_map(Layer::chunks).flatten();
        let has_objects = |layer: &Layer| matches!(layer.content, Content::Objects(_));
        let has_tiles = chunks().next().is_some();
        let is_named =
            |name: &String| self.layers_named(name).iter().any(|&at| has_objects(&self.layers[at]));
        if !has_tiles && !options.walls.iter().chain(&options.floor).any(is_named) {
            let objects: Vec<_> =
                self.layers.iter().filter(|layer| has_objects(layer)).map(Layer::path).collect();
            let other_fix = match objects.is_empty() {
                true => String::new(),
                false => {
                    format!(", or add --walls LAYER with an object layer: {}", listed(objects))
                }
            };
            return Err(Error::bad_input(format!(
                "the map has no tile layer with tiles, so it holds nothing to walk on; add one in Tiled{other_fix}"
            )));
        }
        let (mut first, mut size) = ([0, 0], [self.map.width as usize, self.map.height as usize]);
        if self.map.infinite() && has_tiles {
            first = [0, 1].map(|axis| chunks().map(|chunk| chunk.corner[axis]).min().unwrap_or(0));
            size = [0, 1].map(|axis| {
                let end = |chunk: &Chunk| {
                    chunk.corner[axis].abs_diff(first[axis]) as usize + chunk.size[axis]
                };
                chunks().map(end).max().unwrap_or(0)
            });
        }
        Axes::new(
            first,
            size,
            (self.map.orientation == Orientation::Staggered).then(|| self.layout()),
        )
    }

    /// The offset that every tile layer has, and so the grid has too.
    pub fn grid_offset(&self) -> [f64; 2] {
        let mut offsets =
            self.layers.iter().filter(|layer| layer.chunks().is_some()).map(|layer| layer.offset);
        offsets.next().filter(|first| offsets.all(|offset| offset == *first)).unwrap_or_default()
    }

    /// The names of the properties, and the classes, of layers, objects and tiles, in use or not.
    pub fn vocabulary(&self) -> [Vec<String>; 2] {
        let (mut properties, mut classes) = (BTreeSet::new(), BTreeSet::new());
        let mut add = |own: &Properties, class: &str| {
            properties.extend(own.keys().cloned());
            classes.extend((!class.is_empty()).then(|| class.to_owned()));
        };
        let mut seen = HashSet::new();
        let tilesets =
            self.map.tilesets().iter().filter(|tileset| seen.insert(Arc::as_ptr(tileset)));
        for (_, tile) in tilesets.flat_map(|tileset| tileset.tiles()) {
            add(&tile.properties, &tile.user_type);
        }
        self.palette.tiles().for_each(|tile| add(&tile.properties, &tile.user_type));
        for layer in &self.layers {
            add(&layer.own.properties, "");
            layer
                .objects()
                .iter()
                .for_each(|(object, _)| add(&object.properties, &object.user_type));
        }
        [properties, classes].map(Vec::from_iter)
    }

    /// Refuses a map that uses a tileset or a template that is missing.
    pub fn need_every_file(&self) -> Result<(), Error> {
        for tileset in self.palette.entries.iter().filter_map(|entry| entry.tileset) {
            self.notes.tileset(tileset).origin.needed()?;
        }
        let mut objects = self.layers.iter().flat_map(Layer::objects);
        objects.try_for_each(|(object, _)| self.notes.object(object).needed())
    }
}
