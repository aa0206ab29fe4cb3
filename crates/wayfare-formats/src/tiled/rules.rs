//! What the options and the properties make of each layer, tile and object.

use tiled::Properties;

use super::properties::{self, is_alike};
use super::scene::{Content, Scene};
use super::shapes::has_collision_shapes;
use crate::canvas::{Canvas, Paint};
use crate::error::Error;
use crate::legend::{listed, named};
use crate::options::{OpenOptions, Shapes, invalid};

/// The properties that say what a wall is, and the value that makes one.
const WALL_PROPERTIES: [(&str, bool); 2] = [("collides", true), ("walkable", false)];
const COST: &str = "cost";

/// What a layer, a tile or an object does to its cells.
#[derive(Clone, Default)]
pub struct Effect {
    /// `None` leaves it to collision shapes.
    pub is_wall: Option<bool>,
    pub cost: Option<f64>,
    pub is_floor: bool,
    pub marks: Vec<Paint>,
}

impl Effect {
    /// With that of what it is in. A wall stays a wall, and its own cost comes first.
    pub fn within(&self, outer: &Self) -> Self {
        Self {
            is_wall: self.is_wall.max(outer.is_wall),
            cost: self.cost.or(outer.cost),
            is_floor: self.is_floor || outer.is_floor,
            marks: [&outer.marks[..], &self.marks[..]].concat(),
        }
    }

    pub fn paints(&self) -> impl Iterator<Item = Paint> {
        let wall = (self.is_wall == Some(true)).then_some(Paint::Wall);
        self.marks.iter().copied().chain(self.cost.map(Paint::price)).chain(wall)
    }

    pub fn is_idle(&self) -> bool {
        !self.is_floor && self.paints().next().is_none()
    }
}

pub struct Rules<'a> {
    scene: &'a Scene<'a>,
    pub options: &'a OpenOptions,
    cost: Option<&'a str>,
    /// The marks for properties that are true, and for classes.
    properties: Vec<(String, Paint)>,
    classes: Vec<(String, Paint)>,
    pub layers: Vec<Effect>,
    /// By their numbers in the palette.
    pub tiles: Vec<Effect>,
}

impl<'a> Rules<'a> {
    pub fn new(
        scene: &'a Scene<'a>,
        options: &'a OpenOptions,
        canvas: &mut Canvas,
    ) -> Result<Self, Error> {
        let mut rules = Self {
            scene,
            options,
            cost: options.cost_from.as_deref().or(options.walls.is_empty().then_some(COST)),
            properties: Vec::new(),
            classes: Vec::new(),
            layers: vec![Effect::default(); scene.layers.len()],
            tiles: Vec::new(),
        };
        rules.resolve_names(canvas)?;
        let mut inherited: Vec<Effect> = Vec::new();
        for (place, layer) in scene.layers.iter().enumerate() {
            let own = rules.effect(&layer.own.properties, "")?;
            inherited.push(
                layer.group.map_or_else(|| own.clone(), |group| own.within(&inherited[group])),
            );
            rules.layers[place] = inherited[place].within(&rules.layers[place]);
        }
        for entry in &scene.palette.entries {
            let effect =
                entry.tile.as_ref().map(|tile| rules.effect(&tile.properties, &tile.user_type));
            rules.tiles.push(effect.transpose()?.unwrap_or_default());
        }
        Ok(rules)
    }

    /// Finds what each name in the options stands for, and refuses a map with no rule at all.
    fn resolve_names(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        let (scene, options) = (self.scene, self.options);
        let is_layer = |name: &String| !scene.layers_named(name).is_empty();
        if self.cost.is_some() || !options.walls.iter().all(is_layer) {
            scene.need_every_file()?;
        }
        let [properties, classes] = scene.vocabulary();
        let refusal = |problem: String| {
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
            if !is_layer(name) {
                return Err(refusal(format!(
                    "there is no layer {name:?}; give --floor one of the layers"
                )));
            }
            scene
                .layers_named(name)
                .into_iter()
                .for_each(|layer| self.layers[layer].is_floor = true);
        }
        let has_property = |name: &str| properties.iter().any(|own| is_alike(own, name));
        if let Some(name) = options.cost_from.as_ref().filter(|name| !has_property(name)) {
            return Err(refusal(format!(
                "there is no property {name:?}; give --cost-from one of the properties"
            )));
        }
        let mut is_told = !options.floor.is_empty() || self.cost.is_some_and(has_property);
        let walls = options.walls.iter().map(|name| (name, true));
        for (name, is_wall) in walls.chain(options.terrain.iter().map(|name| (name, false))) {
            let is_found = self.mark_layers(name, is_wall, canvas)
                || is_wall && mark(&mut self.properties, &properties, name, true, canvas)
                || mark(&mut self.classes, &classes, name, is_wall, canvas);
            if is_wall && !is_found {
                return Err(refusal(format!(
                    "there is no layer, tile property or class {name:?}; give --walls one of these"
                )));
            }
            is_told |= is_found;
        }
        is_told |= WALL_PROPERTIES.iter().any(|(name, _)| has_property(name));
        if is_told
            || self.uses_collision_shapes() && scene.palette.tiles().any(has_collision_shapes)
        {
            return Ok(());
        }
        Err(refusal(
            "the map does not say what a wall is; add --walls NAME with a layer, a tile property or a class, or --floor LAYER".to_owned(),
        ))
    }

    fn mark_layers(&mut self, name: &str, is_wall: bool, canvas: &mut Canvas) -> bool {
        let places = self.scene.layers_named(name);
        for &place in &places {
            let (layer, marks) = (&self.scene.layers[place], &mut self.layers[place].marks);
            if marks.is_empty() && !matches!(layer.content, Content::Group) {
                marks.push(canvas.class(layer.names.clone(), is_wall));
            }
        }
        !places.is_empty()
    }

    pub fn effect(&self, own: &Properties, class: &str) -> Result<Effect, Error> {
        let (mut effect, notes) = (Effect::default(), &self.scene.notes);
        if self.options.walls.is_empty() {
            for (name, wall) in WALL_PROPERTIES {
                effect.is_wall = effect
                    .is_wall
                    .max(properties::flag(own, name, notes)?.map(|flag| flag == wall));
            }
        }
        if let Some(name) = self.cost {
            effect.cost = properties::cost(own, name, notes)?;
        }
        for (name, mark) in &self.properties {
            // `--walls walkable` can only mean the tiles that are not.
            let wall = WALL_PROPERTIES.iter().all(|&(known, wall)| wall || !is_alike(name, known));
            effect
                .marks
                .extend((properties::flag(own, name, notes)? == Some(wall)).then_some(*mark));
        }
        effect
            .marks
            .extend(self.classes.iter().filter(|(name, _)| name == class).map(|(_, mark)| *mark));
        Ok(effect)
    }

    pub fn uses_collision_shapes(&self) -> bool {
        self.options.walls.is_empty() && self.options.shapes != Some(Shapes::None)
    }

    /// A warning of the properties that `--walls` has turned off.
    pub fn unused_properties(&self) -> Option<String> {
        let names = self.scene.palette.property_names();
        let has = |name: &str| names.iter().any(|own| is_alike(own, name));
        let is_marked = |name: &str| self.properties.iter().any(|(own, _)| is_alike(own, name));
        let walls = WALL_PROPERTIES.iter().filter(|(name, _)| has(name) && !is_marked(name));
        let cost = (self.cost.is_none() && has(COST)).then_some((COST, "--cost-from"));
        let unused: Vec<_> =
            cost.into_iter().chain(walls.map(|&(name, _)| (name, "--walls"))).collect();
        let fixes: Vec<_> = unused.iter().map(|(name, flag)| format!("{flag} {name}")).collect();
        (!self.options.walls.is_empty() && !unused.is_empty()).then(|| {
            format!(
                "with --walls, these tile properties are not used: {}; add {} to use them",
                listed(unused.iter().map(|(name, _)| name)),
                fixes.join(" ")
            )
        })
    }

    /// What is taken for a wall.
    pub fn in_words(&self) -> String {
        let OpenOptions { walls, floor, .. } = self.options;
        let mut words = match walls.is_empty() {
            true => "tiles with collides true or walkable false".to_owned(),
            false => format!("everything in {}", listed(walls)),
        };
        if self.uses_collision_shapes() && self.scene.palette.tiles().any(has_collision_shapes) {
            words += ", and collision shapes";
        }
        if !floor.is_empty() {
            words += &format!(", and cells outside {}", listed(floor));
        }
        words
    }
}

/// Makes a mark for each of the `known` words that a name stands for, and tells if there are any.
fn mark(
    marks: &mut Vec<(String, Paint)>,
    known: &[String],
    name: &str,
    is_wall: bool,
    canvas: &mut Canvas,
) -> bool {
    let places = named(known, name, std::slice::from_ref);
    for word in places.iter().map(|&place| &known[place]) {
        if marks.iter().all(|(marked, _)| marked != word) {
            marks.push((word.clone(), canvas.class(vec![word.clone()], is_wall)));
        }
    }
    !places.is_empty()
}
