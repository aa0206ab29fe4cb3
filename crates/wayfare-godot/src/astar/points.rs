//! The points and connections of an A* graph, which can be added and removed at any time.

use godot::prelude::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use wayfare::{ErrorKind, Space};

use super::{check_weight_scale, weighted};
use crate::error::Error;

/// Where a point is stored. It stays the same until the point is removed.
pub type Slot = u32;

#[derive(Default)]
pub struct Point {
    pub id: i64,
    pub position: Vector3,
    pub is_disabled: bool,
    weight_scale: real,
    /// The points that it leads to, and those that lead to it.
    successors: Vec<Slot>,
    predecessors: Vec<Slot>,
}

impl Point {
    pub fn weight_scale(&self) -> real {
        self.weight_scale
    }
}

/// Points and connections are listed in Godot's order: as they were added, with the last one moved into
/// the place of one that is removed.
#[derive(Default)]
pub struct Points {
    slots: IndexMap<i64, Slot, FxBuildHasher>,
    points: Vec<Point>,
    free_slots: Vec<Slot>,
    last_free_id: i64,
    /// How far below 1 any weight scale has been. Estimates shrink by it, so that they are never too high.
    discount: real,
}

impl Points {
    pub fn slot(&self, id: i64) -> Result<Slot, Error> {
        self.slots.get(&id).copied().ok_or_else(|| {
            Error::new(
                ErrorKind::UnknownNode,
                format!("there is no point {id}; add it with add_point"),
            )
        })
    }

    pub fn at(&self, slot: Slot) -> &Point {
        &self.points[slot as usize]
    }

    pub fn get(&self, id: i64) -> Result<&Point, Error> {
        Ok(self.at(self.slot(id)?))
    }

    pub fn get_mut(&mut self, id: i64) -> Result<&mut Point, Error> {
        self.slot(id).map(|slot| &mut self.points[slot as usize])
    }

    pub fn has(&self, id: i64) -> bool {
        self.slots.contains_key(&id)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Point> {
        self.slots.values().map(|&slot| self.at(slot))
    }

    pub fn capacity(&self) -> usize {
        self.slots.capacity()
    }

    pub fn reserve(&mut self, count: i64) -> Result<(), Error> {
        let more = usize::try_from(count).ok().filter(|_| count > 0);
        let more = more.map(|count| count.saturating_sub(self.slots.len()));
        more.and_then(|more| self.slots.try_reserve(more).ok()).ok_or_else(|| {
            Error::bad_input(format!(
                "cannot reserve {count} points; use 1 or more, within the memory"
            ))
        })
    }

    pub fn available_id(&mut self) -> i64 {
        while self.has(self.last_free_id) {
            self.last_free_id = self.last_free_id.checked_add(1).unwrap_or(0);
        }
        self.last_free_id
    }

    /// Adds a point, or changes the one that has this id.
    pub fn add(&mut self, id: i64, position: Vector3, weight_scale: real) -> Result<(), Error> {
        if id < 0 {
            return Err(Error::bad_input(format!("a point's id cannot be {id}; use 0 or more")));
        }
        check_weight_scale(weight_scale)?;
        let slot = *self.slots.entry(id).or_insert_with(|| {
            self.free_slots.pop().unwrap_or_else(|| {
                self.points.push(Point::default());
                self.points.len() as Slot - 1
            })
        });
        let point = &mut self.points[slot as usize];
        (point.id, point.position, point.weight_scale) = (id, position, weight_scale);
        self.discount = self.discount.max(1.0 - weight_scale);
        Ok(())
    }

    pub fn remove(&mut self, id: i64) -> Result<(), Error> {
        let slot = self.slot(id)?;
        let point = std::mem::take(&mut self.points[slot as usize]);
        point.successors.iter().for_each(|&to| self.remove_arc(slot, to));
        point.predecessors.iter().for_each(|&from| self.remove_arc(from, slot));
        self.slots.swap_remove(&id);
        self.free_slots.push(slot);
        self.last_free_id = id;
        Ok(())
    }

    pub fn connect(&mut self, ids: [i64; 2], both_ways: bool) -> Result<(), Error> {
        if ids[0] == ids[1] {
            let message =
                format!("point {} cannot be connected to itself; give two points", ids[0]);
            return Err(Error::bad_input(message));
        }
        for [from, to] in self.arcs(ids, both_ways)? {
            if !self.at(from).successors.contains(&to) {
                self.points[from as usize].successors.push(to);
                self.points[to as usize].predecessors.push(from);
            }
        }
        Ok(())
    }

    pub fn disconnect(&mut self, ids: [i64; 2], both_ways: bool) -> Result<(), Error> {
        self.arcs(ids, both_ways)?.for_each(|[from, to]| self.remove_arc(from, to));
        Ok(())
    }

    /// True if the first point leads to the second or, with `either_way`, the second to the first.
    pub fn are_connected(&self, ids: [i64; 2], either_way: bool) -> bool {
        let exists = |[from, to]: [Slot; 2]| self.at(from).successors.contains(&to);
        self.arcs(ids, either_way).is_ok_and(|mut arcs| arcs.any(exists))
    }

    fn arcs(
        &self,
        [from, to]: [i64; 2],
        both_ways: bool,
    ) -> Result<impl Iterator<Item = [Slot; 2]> + use<>, Error> {
        let (from, to) = (self.slot(from)?, self.slot(to)?);
        Ok([[from, to], [to, from]].into_iter().take(1 + usize::from(both_ways)))
    }

    fn remove_arc(&mut self, from: Slot, to: Slot) {
        let remove = |slots: &mut Vec<Slot>, slot| {
            slots.iter().position(|&other| other == slot).map(|index| slots.swap_remove(index))
        };
        remove(&mut self.points[from as usize].successors, to);
        remove(&mut self.points[to as usize].predecessors, from);
    }

    /// The points that one leads to, disabled or not.
    pub fn connections<'a>(&'a self, point: &'a Point) -> impl Iterator<Item = &'a Point> {
        point.successors.iter().map(|&slot| self.at(slot))
    }

    /// Of several that are equally close, the one with the lowest id.
    pub fn closest(&self, to: Vector3, includes_disabled: bool) -> Option<i64> {
        let points = self.iter().filter(|point| includes_disabled || !point.is_disabled);
        let distances = points.map(|point| (point.position.distance_squared_to(to), point.id));
        distances.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|closest| closest.1)
    }

    /// The closest position on a connection between two points that are enabled.
    pub fn closest_on_connection(&self, to: Vector3) -> Option<Vector3> {
        let arcs = self.iter().flat_map(|a| self.connections(a).map(move |b| (a, b)));
        let positions = arcs.filter(|(a, b)| !a.is_disabled && !b.is_disabled).map(|(a, b)| {
            let along = b.position - a.position;
            let share =
                (to - a.position).dot(along) / along.length_squared().max(real::MIN_POSITIVE);
            a.position + along * share.clamp(0.0, 1.0)
        });
        positions.min_by(|a, b| a.distance_squared_to(to).total_cmp(&b.distance_squared_to(to)))
    }
}

pub fn distance(from: &Point, to: &Point) -> f64 {
    let [from, to] = [from, to].map(|point| point.position.to_array().map(f64::from));
    (0..3).map(|axis| (to[axis] - from[axis]).powi(2)).sum::<f64>().sqrt()
}

impl Space for Points {
    type Node = Slot;

    fn successors(&self, &slot: &Slot, mut each: impl FnMut(Slot, f64)) {
        let from = self.at(slot);
        for &slot in &from.successors {
            let to = self.at(slot);
            if !to.is_disabled {
                each(slot, weighted(distance(from, to), to.weight_scale));
            }
        }
    }

    fn heuristic(&self, &slot: &Slot, &goal: &Slot) -> Option<f64> {
        Some(distance(self.at(slot), self.at(goal)) * f64::from(1.0 - self.discount))
    }
}
