//! A cascaded union of obstacles.
//!
//! Where the radius is many times the spacing of the corners, each strip crosses many others. Nearly
//! all of those crossings are inside the union, and uniting a few neighbours at a time drops them
//! before they multiply.

use wayfare::{Error, Monitor};

use super::Point;
use super::strip_tree::StripTree;
use super::triangulation::{Role, Shape, ShapeTriangulation};

/// With more crossings than this for each side, a union is quicker than one arrangement.
const MAX_CROSSINGS: usize = 4;

/// True if the sides of the shapes cross each other so often that they should be united first.
pub fn is_crowded(shapes: &[Shape], monitor: Monitor) -> Result<bool, Error> {
    let sides = shapes.iter().flat_map(|shape| &shape.sides).map(|&side| (side, ()));
    let (tree, mut crossings) = (StripTree::new(sides.collect(), 0.0), 0);
    let separates = |[a, b]: [Point; 2], ends: [Point; 2]| {
        let [c, d] = ends.map(|[x, y]| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
        c * d < 0.0
    };
    for (index, &(side, ())) in tree.segments().iter().enumerate() {
        monitor.count(index, tree.segments().len())?;
        tree.for_each_later(index, |&(other, ())| {
            crossings += usize::from(separates(side, other) && separates(other, side));
        });
        if crossings > MAX_CROSSINGS * tree.segments().len() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// One obstacle that covers all the groups. Each has a place, and a few shapes that are near it.
pub fn unite(groups: &mut [(Point, Vec<Shape>)], monitor: Monitor) -> Result<Shape, Error> {
    let mut parts = match groups {
        [(_, shapes)] => std::mem::take(shapes),
        _ => {
            let quarters =
                halves(groups).into_iter().flat_map(halves).filter(|part| !part.is_empty());
            let share = |nth: u8| 0.225 * f64::from(nth);
            let united = (0..)
                .zip(quarters)
                .map(|(nth, part)| unite(part, monitor.part(share(nth), share(nth + 1))));
            united.collect::<Result<_, _>>()?
        }
    };
    parts.iter_mut().for_each(|part| part.role = Role::Floor('.'));
    let sides = ShapeTriangulation::new(&parts, monitor.part(0.9, 1.0))?.border();
    Ok(Shape { role: Role::Obstacle, sides })
}

/// Splits the groups at the median of the longer side of their box.
fn halves<T>(groups: &mut [(Point, T)]) -> [&mut [(Point, T)]; 2] {
    let spread = |axis: usize| {
        let places = || groups.iter().map(|(place, _)| place[axis]);
        places().fold(f64::NEG_INFINITY, f64::max) - places().fold(f64::INFINITY, f64::min)
    };
    let axis = usize::from(spread(1) > spread(0));
    groups.sort_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
    groups.split_at_mut(groups.len() / 2).into()
}
