//! A model's triangles, sorted into the named objects that a bake takes.

use std::collections::{BTreeMap, BTreeSet};

use wayfare_bake::{Geometry, Surface};
use wayfare_formats::Geometry as Model;

use super::invalid;
use crate::Error;

/// The most materials that an error lists.
const MAX_LISTED: usize = 40;

/// The objects by name. Triangles that are in none are in the one whose name is empty. `areas` has
/// the terrain class of some materials.
pub fn of(
    model: &Model,
    areas: &BTreeMap<String, char>,
) -> Result<BTreeMap<String, Geometry>, Error> {
    check_materials(model, areas)?;
    let (names, mut objects) = empty_objects(model);
    let name = |object: Option<usize>| object.map_or(String::new(), |at| names[at].clone());
    let mut volumes = BTreeMap::<_, Vec<_>>::new();
    for (part, range) in model.parts() {
        let triangles = &model.triangles()[range];
        if let Some(class) = part.volume {
            volumes.entry((part.object, class)).or_default().extend(triangles);
            continue;
        }
        let given = part.material.and_then(|at| areas.get(&model.materials()[at]));
        let area = given.copied().or(part.area).unwrap_or('.');
        let surface = Surface { area, is_double_sided: part.is_double_sided };
        let object = objects.entry(name(part.object)).or_default();
        for &triangle in triangles {
            object.add(triangle, surface);
        }
    }
    for ((object, class), triangles) in volumes {
        objects.entry(name(object)).or_default().add_volume(&triangles, class);
    }
    Ok(objects)
}

/// The name in the level of each of the model's objects, and those objects with no triangles yet.
///
/// Objects that have the same name and the same parent are joined. Under different parents they are
/// numbered, as in `door#2`, and are inside their shared name. So that name removes them all, and a
/// parent removes only its own.
fn empty_objects(model: &Model) -> (Vec<String>, BTreeMap<String, Geometry>) {
    let mut taken = BTreeSet::from_iter(model.objects().iter().map(|object| object.name.clone()));
    // An object stands for those that it is joined with by the index of the first of them.
    let (mut by_name, mut firsts) = (BTreeMap::<_, BTreeMap<_, _>>::new(), Vec::new());
    for (index, object) in model.objects().iter().enumerate() {
        let parent: Option<usize> = object.parent.map(|parent| firsts[parent]);
        firsts.push(*by_name.entry(&object.name).or_default().entry(parent).or_insert(index));
    }
    let (mut names, mut objects) = (Vec::<String>::new(), BTreeMap::new());
    for (index, object) in model.objects().iter().enumerate() {
        if let Some(name) = names.get(firsts[index]) {
            names.push(name.clone());
            continue;
        }
        let (mut name, mut geometry) = (object.name.clone(), Geometry::new());
        if by_name[&object.name].len() > 1 {
            geometry.inside(&name);
            while !taken.insert(name.clone()) {
                name = format!("{name}#{index}");
            }
        }
        if let Some(parent) = object.parent {
            geometry.inside(&names[parent]);
        }
        objects.insert(name.clone(), geometry);
        names.push(name);
    }
    (names, objects)
}

fn check_materials(model: &Model, areas: &BTreeMap<String, char>) -> Result<(), Error> {
    let known = BTreeSet::from_iter(model.materials().iter().filter(|name| !name.is_empty()));
    let Some(unknown) = areas.keys().find(|name| !known.contains(name)) else { return Ok(()) };
    let listed = Vec::from_iter(known.iter().take(MAX_LISTED).map(|name| format!("{name:?}")));
    let fix = match known.len() {
        0 => "it has none, so export it with its materials".to_owned(),
        1..=MAX_LISTED => format!("use one of {}", listed.join(", ")),
        count => format!("use one of its {count}, such as {}", listed.join(", ")),
    };
    Err(invalid(format!("the level has no material {unknown:?} for --area; {fix}")))
}
