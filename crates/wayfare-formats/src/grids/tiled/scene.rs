//! Flattens the layer tree of a map into a list, with the bottom layer first.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use tiled::{LayerType, Map, Object, Orientation, Properties, StaggerAxis, StaggerIndex, TileData};
use wayfare::HexLayout;

use super::limits::MAX_PATH;
use super::load::{Chunk, SideTables, quoted};
use super::palette::{Palette, collision_shapes};
use super::properties;
use crate::error::Error;
use crate::map::axes::Axes;
use crate::map::legend::{listed, named};
use crate::options::OpenOptions;

pub struct Scene<'a> {
    pub map: &'a Map,
    pub tables: SideTables,
    /// A group comes before the layers inside it.
    pub layers: Vec<Layer<'a>>,
    pub palette: Palette<'a>,
}

pub struct Layer<'a> {
    /// Its path and its name, and then those of each group around it.
    pub names: Vec<String>,
    pub group: Option<usize>,
    /// In pixels, including the offsets of its groups.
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
        if let Content::Tiles(chunks) = &self.content { Some(chunks) } else { None }
    }

    pub fn objects(&self) -> &[(Object<'_>, u32)] {
        if let Content::Objects(objects) = &self.content { objects } else { &[] }
    }
}

impl<'a> Scene<'a> {
    pub fn new(map: &'a Map, tables: SideTables) -> Result<Self, Error> {
        let mut scene = Self { map, tables, layers: Vec::new(), palette: Palette::new() };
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
                let mut chunks = self.tables.take_chunks(&own);
                for chunk in &mut chunks {
                    self.palette.renumber(chunk, self.map, &self.tables.first_gids);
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
        let index = self.layers.len();
        self.layers.push(Layer { names, group, offset, own, content });
        let mut inside = own.as_group_layer().into_iter().flat_map(|group| group.layers());
        inside.try_for_each(|layer| self.add(layer, Some(index)))
    }

    /// The indexes of the layers that have this name, or are in a group that has it.
    pub fn layers_named(&self, name: &str) -> Vec<usize> {
        named(&self.layers, name, |layer| match layer.content {
            Content::Image => &[],
            Content::Tiles(_) | Content::Objects(_) | Content::Group => &layer.names[..],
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
        let names_something = !(options.walls.is_empty() && options.floor.is_empty());
        if !(has_tiles || names_something && self.layers.iter().any(has_objects)) {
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

    /// The offset of the grid: the one that all tile layers share, or else zero.
    pub fn grid_offset(&self) -> [f64; 2] {
        let mut offsets =
            self.layers.iter().filter(|layer| layer.chunks().is_some()).map(|layer| layer.offset);
        offsets.next().filter(|first| offsets.all(|offset| offset == *first)).unwrap_or_default()
    }

    /// The properties and the class of each layer and object, and of the tiles in use with their
    /// tilesets and collision shapes.
    fn in_use(&self) -> impl Iterator<Item = (&Properties, &str)> {
        let mut seen = HashSet::new();
        let tilesets = self.palette.entries.iter().filter_map(|entry| entry.tileset);
        let tilesets = tilesets.filter(move |&tileset| seen.insert(std::ptr::from_ref(tileset)));
        let objects = self.layers.iter().flat_map(Layer::objects);
        (tilesets.map(|tileset| (&tileset.properties, &*tileset.user_type)))
            .chain(self.palette.tiles().flat_map(|tile| with_shapes(tile)))
            .chain(self.layers.iter().map(|layer| (&layer.own.properties, &*layer.own.user_type)))
            .chain(objects.map(|(object, _)| (&object.properties, &*object.user_type)))
    }

    /// The names of the properties of everything on the map.
    pub fn properties_in_use(&self) -> BTreeSet<&str> {
        self.in_use().flat_map(|(own, _)| properties::names(own, &self.tables)).collect()
    }

    /// The names of all properties and of all classes, even those of tiles that are not on the map.
    pub fn all_names(&self) -> [Vec<String>; 2] {
        let (mut names, mut classes) = (BTreeSet::new(), BTreeSet::new());
        let mut add = |(own, class): (&Properties, &str)| {
            names.extend(properties::names(own, &self.tables).map(str::to_owned));
            classes.extend((!class.is_empty()).then(|| class.to_owned()));
        };
        let mut seen = HashSet::new();
        for tileset in
            self.map.tilesets().iter().filter(|tileset| seen.insert(Arc::as_ptr(tileset)))
        {
            add((&tileset.properties, &tileset.user_type));
            tileset.tiles().for_each(|(_, tile)| with_shapes(&tile).for_each(&mut add));
        }
        self.in_use().for_each(add);
        [names, classes].map(Vec::from_iter)
    }

    /// Refuses a map that uses a tileset or a template that is missing.
    pub fn require_all_files(&self) -> Result<(), Error> {
        for tileset in self.palette.entries.iter().filter_map(|entry| entry.tileset) {
            self.tables.tileset(tileset).origin.require()?;
        }
        for shape in self.palette.tiles().flat_map(|tile| collision_shapes(tile)) {
            self.tables.object(shape).require()?;
        }
        let mut objects = self.layers.iter().flat_map(Layer::objects);
        objects.try_for_each(|(object, _)| self.tables.object(object).require())
    }
}

/// The properties and the class of a tile, and then those of each of its collision shapes.
fn with_shapes(tile: &TileData) -> impl Iterator<Item = (&Properties, &str)> {
    let shapes = collision_shapes(tile).iter().map(|shape| (&shape.properties, &*shape.user_type));
    [(&tile.properties, &*tile.user_type)].into_iter().chain(shapes)
}
