//! Works out the effect of each layer, tile and object from its properties and the options.

use std::collections::{HashMap, hash_map};

use tiled::{ObjectData, Properties};

use super::effect::Effect;
use super::load::parse_bool;
use super::palette::collision_shapes;
use super::properties::{Flag, PropertyList, eq_ignoring_case, member_name};
use super::scene::{Content, Scene};
use crate::error::Error;
use crate::grids::builder::{GridBuilder, Terrain};
use crate::map::legend::{listed, named};
use crate::options::{OpenOptions, Shapes, invalid};

/// The properties that say what a wall is, and the value that makes one.
const WALL_PROPERTIES: [(&str, bool); 2] = [("collides", true), ("walkable", false)];
const COST: &str = "cost";

/// The class of a tile, an object or a layer, and its values of the properties that matter.
#[derive(Clone, Default)]
struct Settings<'a> {
    class: Option<&'a str>,
    is_wall: Flag,
    costs: PropertyList<'a>,
    /// Whether each of [`Rules::properties`] makes it a wall.
    flags: Vec<Flag>,
}

impl Settings<'_> {
    /// Fills the unset values from a template, a tile or a tileset.
    fn or(mut self, inherited: &Self) -> Self {
        for (own, inherited) in self.flags.iter_mut().zip(&inherited.flags) {
            own.inherit(inherited);
        }
        self.is_wall.inherit(&inherited.is_wall);
        self.costs.inherit(&inherited.costs);
        Self { class: self.class.or(inherited.class), ..self }
    }
}

pub struct Rules<'a> {
    scene: &'a Scene<'a>,
    pub options: &'a OpenOptions,
    cost: Option<&'a str>,
    /// The terrain class of each property that the options name. `classes` is the same for Tiled
    /// classes.
    properties: Vec<(String, Terrain)>,
    classes: Vec<(String, Terrain)>,
    floor_classes: Vec<String>,
    pub layers: Vec<Effect>,
    /// Indexed by palette entry.
    pub tiles: Vec<TileRule<'a>>,
    pub warnings: Vec<String>,
}

pub struct TileRule<'a> {
    settings: Settings<'a>,
    pub effect: Effect,
    /// The effect of each collision shape's own class and properties.
    pub shapes: Vec<Effect>,
}

impl<'a> Rules<'a> {
    pub fn new(
        scene: &'a Scene<'a>,
        options: &'a OpenOptions,
        builder: &mut GridBuilder,
    ) -> Result<Self, Error> {
        let mut rules = Self {
            scene,
            options,
            cost: options.cost_from.as_deref().or(options.walls.is_empty().then_some(COST)),
            properties: Vec::new(),
            classes: Vec::new(),
            floor_classes: Vec::new(),
            layers: vec![Effect::default(); scene.layers.len()],
            tiles: Vec::new(),
            warnings: Vec::new(),
        };
        rules.resolve_names(builder)?;
        let mut inherited: Vec<Effect> = Vec::new();
        for (index, layer) in scene.layers.iter().enumerate() {
            let own =
                rules.effect(&rules.settings(&layer.own.properties, &layer.own.user_type)?)?;
            inherited.push(
                layer.group.map_or_else(|| own.clone(), |group| own.within(&inherited[group])),
            );
            rules.layers[index] = inherited[index].within(&rules.layers[index]);
        }
        rules.tiles = rules.tile_rules()?;
        rules.warnings.extend(rules.unused_properties());
        Ok(rules)
    }

    fn tile_rules(&self) -> Result<Vec<TileRule<'a>>, Error> {
        let (mut rules, mut tilesets) = (Vec::new(), HashMap::new());
        for entry in &self.scene.palette.entries {
            let (mut settings, mut shapes) = (Settings::default(), Vec::new());
            if let Some(tileset) = entry.tileset {
                settings = match tilesets.entry(std::ptr::from_ref(tileset)) {
                    hash_map::Entry::Occupied(known) => Settings::clone(known.get()),
                    new => new
                        .or_insert(self.settings(&tileset.properties, &tileset.user_type)?)
                        .clone(),
                };
            }
            if let Some(tile) = &entry.tile {
                settings = self.settings(&tile.properties, &tile.user_type)?.or(&settings);
                for shape in collision_shapes(tile) {
                    shapes.push(self.effect(&self.settings(&shape.properties, &shape.user_type)?)?);
                }
            }
            rules.push(TileRule { effect: self.effect(&settings)?, settings, shapes });
        }
        Ok(rules)
    }

    /// Resolves the names in the options. Refuses a map for which nothing defines a wall.
    fn resolve_names(&mut self, builder: &mut GridBuilder) -> Result<(), Error> {
        let (scene, options) = (self.scene, self.options);
        let is_layer = |name: &String| !scene.layers_named(name).is_empty();
        if self.cost.is_some() || !options.walls.iter().chain(&options.floor).all(is_layer) {
            scene.require_all_files()?;
        }
        let [properties, classes] = scene.all_names();
        let name_error = |problem: String| {
            let layers =
                scene.layers.iter().filter(|layer| !matches!(layer.content, Content::Image));
            invalid(format!(
                "{problem} (layers: {}; tile properties: {}; classes: {})",
                listed(layers.map(|layer| layer.path())),
                listed(&properties),
                listed(&classes)
            ))
        };
        for name in &options.floor {
            let (layers, of_class) =
                (scene.layers_named(name), named(&classes, name, std::slice::from_ref));
            if layers.is_empty() && of_class.is_empty() {
                return Err(name_error(format!(
                    "there is no layer or class {name:?}; give --floor one of these"
                )));
            }
            layers.into_iter().for_each(|layer| self.layers[layer].is_floor = true);
            self.floor_classes.extend(of_class.into_iter().map(|class| classes[class].clone()));
        }
        let has_property = |name: &str| properties.iter().any(|own| eq_ignoring_case(own, name));
        if let Some(name) = options.cost_from.as_ref().filter(|name| !has_property(name)) {
            return Err(name_error(format!(
                "there is no property {name:?}; give --cost-from one of the properties"
            )));
        }
        let mut has_wall_rule = !options.floor.is_empty() || self.cost.is_some_and(has_property);
        let walls = options.walls.iter().map(|name| (name, true));
        for (name, is_wall) in walls.chain(options.terrain.iter().map(|name| (name, false))) {
            let is_layer = self.add_layer_classes(name, is_wall, builder);
            let is_class = add_classes(&mut self.classes, &classes, name, is_wall, builder);
            let is_property = is_wall
                && !is_layer
                && add_classes(&mut self.properties, &properties, name, true, builder);
            if is_wall && is_layer && has_property(name) {
                self.warnings.push(format!(
                    "{name:?} is both a layer and a property, and --walls takes only the layer; rename the layer to use the property"
                ));
            }
            let is_found = is_layer || is_class || is_property;
            if is_wall && !is_found {
                return Err(name_error(format!(
                    "there is no layer, tile property or class {name:?}; give --walls one of these"
                )));
            }
            has_wall_rule |= is_found;
        }
        has_wall_rule |= WALL_PROPERTIES.iter().any(|(name, _)| has_property(name));
        if has_wall_rule || self.has_shapes_as_walls() {
            return Ok(());
        }
        Err(name_error(
            "the map does not say what a wall is; add --walls NAME with a layer, a tile property or a class, or --floor LAYER".to_owned(),
        ))
    }

    fn add_layer_classes(&mut self, name: &str, is_wall: bool, builder: &mut GridBuilder) -> bool {
        let indexes = self.scene.layers_named(name);
        for &index in &indexes {
            let (layer, classes) = (&self.scene.layers[index], &mut self.layers[index].classes);
            if classes.is_empty() && !matches!(layer.content, Content::Group) {
                classes.push(builder.add_class(layer.names.clone(), is_wall));
            }
        }
        !indexes.is_empty()
    }

    /// The effect of an object whose tile has this number in the palette.
    pub fn object(&self, object: &ObjectData, tile: usize) -> Result<Effect, Error> {
        let own = self.settings(&object.properties, &object.user_type)?;
        self.effect(&own.or(&self.tiles[tile].settings))
    }

    fn settings<'s>(
        &self,
        properties: &'s Properties,
        class: &'s str,
    ) -> Result<Settings<'s>, Error>
    where
        'a: 's,
    {
        let [own, inherited] = PropertyList::own_and_inherited(properties, &self.scene.tables);
        let class = Some(class).filter(|class| !class.is_empty());
        Ok(Settings { class, ..self.values(&own)?.or(&self.values(&inherited)?) })
    }

    fn values<'s>(&self, list: &PropertyList<'s>) -> Result<Settings<'s>, Error> {
        let mut settings = Settings::default();
        if self.options.walls.is_empty() {
            for (name, wall) in WALL_PROPERTIES {
                list.read_flag(name, wall, &mut settings.is_wall)?;
            }
        }
        if let Some(name) = self.cost {
            settings.costs = list.find(name, "--cost-from")?;
        }
        for (name, _) in &self.properties {
            let mut flag = Flag::default();
            list.read_flag(name, wall_value(name), &mut flag)?;
            settings.flags.push(flag);
        }
        Ok(settings)
    }

    fn effect(&self, settings: &Settings) -> Result<Effect, Error> {
        let is_class = |name: &String| settings.class == Some(name.as_str());
        let properties = self.properties.iter().zip(&settings.flags);
        let by_property =
            properties.filter(|(_, flag)| flag.value() == Some(true)).map(|(entry, _)| entry);
        let by_class = self.classes.iter().filter(|(name, _)| is_class(name));
        Ok(Effect {
            is_wall: settings.is_wall.value(),
            cost: self.cost.map_or(Ok(None), |name| settings.costs.cost(name))?,
            is_floor: self.floor_classes.iter().any(is_class),
            classes: by_property.chain(by_class).map(|(_, class)| *class).collect(),
        })
    }

    /// Whether a member of a class would make a wall or a cost with this value, unless the options
    /// name the class itself.
    pub fn would_apply(&self, class: &str, member: &str, value: &str) -> bool {
        let is_member = |name: &str| eq_ignoring_case(member, member_name(name));
        let is_read = self.properties.iter().any(|(name, _)| is_member(name))
            || self.options.walls.is_empty()
                && WALL_PROPERTIES.iter().any(|(name, _)| is_member(name));
        let is_wall = is_read && parse_bool(value) == Some(wall_value(member));
        let is_cost =
            self.cost.is_some_and(is_member) && value.parse().is_ok_and(|cost: f64| cost != 1.0);
        (is_wall || is_cost) && self.classes.iter().all(|(name, _)| name != class)
    }

    fn has_shapes_as_walls(&self) -> bool {
        self.uses_collision_shapes()
            && self.scene.palette.tiles().any(|tile| !collision_shapes(tile).is_empty())
    }

    pub fn uses_collision_shapes(&self) -> bool {
        self.options.walls.is_empty() && self.options.shapes != Some(Shapes::None)
    }

    /// A warning of the properties that `--walls` has turned off.
    fn unused_properties(&self) -> Option<String> {
        let names = self.scene.properties_in_use();
        let has = |name: &str| names.iter().any(|own| eq_ignoring_case(own, name));
        let is_used = |name: &str| {
            self.properties.iter().any(|(own, _)| eq_ignoring_case(member_name(own), name))
        };
        let walls = WALL_PROPERTIES.iter().filter(|(name, _)| has(name) && !is_used(name));
        let cost = (self.cost.is_none() && has(COST)).then_some((COST, "--cost-from"));
        let unused: Vec<_> =
            cost.into_iter().chain(walls.map(|&(name, _)| (name, "--walls"))).collect();
        let fixes: Vec<_> = unused.iter().map(|(name, flag)| format!("{flag} {name}")).collect();
        (!self.options.walls.is_empty() && !unused.is_empty()).then(|| {
            format!(
                "with --walls, these properties are not used: {}; add {} to use them",
                listed(unused.iter().map(|(name, _)| name)),
                fixes.join(" ")
            )
        })
    }

    /// Describes which cells are walls.
    pub fn describe_walls(&self) -> String {
        let OpenOptions { walls, floor, .. } = self.options;
        let mut words = match walls.is_empty() {
            true => "tiles with collides true or walkable false".to_owned(),
            false => format!("everything in {}", listed(walls)),
        };
        if self.has_shapes_as_walls() {
            words += ", and collision shapes";
        }
        if !floor.is_empty() {
            words += &format!(", and cells outside {}", listed(floor));
        }
        words
    }
}

/// The value of a property that makes a wall: false for `walkable`, and true for any other.
fn wall_value(name: &str) -> bool {
    WALL_PROPERTIES.iter().all(|&(known, wall)| wall || !eq_ignoring_case(member_name(name), known))
}

/// Adds a terrain class for each of the `known` words that matches `name`. Returns whether any did.
fn add_classes(
    classes: &mut Vec<(String, Terrain)>,
    known: &[String],
    name: &str,
    is_wall: bool,
    builder: &mut GridBuilder,
) -> bool {
    let indexes = named(known, name, std::slice::from_ref);
    for word in indexes.iter().map(|&index| &known[index]) {
        if classes.iter().all(|(added, _)| added != word) {
            classes.push((word.clone(), builder.add_class(vec![word.clone()], is_wall)));
        }
    }
    !indexes.is_empty()
}
