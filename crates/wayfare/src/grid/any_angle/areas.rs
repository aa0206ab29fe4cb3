//! The areas of a grid's mesh: a terrain class for each cost that its cells have.

use crate::grid::storage::{CellStorage, Rectangle};
use crate::query::Profile;
use crate::terrain::{self, CUSTOM_COST, FREE, WALL};

/// The classes for costs that are not whole numbers from 1 to 9.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFHIJKLMNOPQRTUVWXYZ";
/// The highest cost may be this many times the lowest. Beyond that, a path that strays into costly
/// ground by a rounding error would pay noticeably for it.
const MAX_RATIO: f64 = 1e6;

/// If there are more costs than classes, similar costs share a class. It costs the least of them,
/// so a lower bound on the mesh holds for the grid too.
pub struct Areas {
    /// Each class with its cost, the cheapest first.
    classes: Vec<(u8, f64)>,
    pub profile: Profile,
    /// True if some cells cost more than their class.
    pub is_rounded: bool,
}

impl Areas {
    /// `costs` are sorted, distinct and not empty. `None` if they are too far apart.
    pub fn new(costs: &[f64]) -> Option<Self> {
        let least_of_each = |ratio: f64| {
            std::iter::successors(costs.first().copied(), move |&least| {
                costs.get(costs.partition_point(|&cost| cost <= least * ratio)).copied()
            })
        };
        if costs[costs.len() - 1] > MAX_RATIO * costs[0] {
            return None;
        }
        let ratio = std::iter::successors(Some(1.0), |ratio| Some(ratio * 1.002))
            .find(|&ratio| least_of_each(ratio).nth(LETTERS.len()).is_none())?;
        let class = |(cost, &letter)| {
            let own = terrain::from_cost(cost, [0, 0]).ok().filter(|&own| own != CUSTOM_COST);
            (if costs.len() == 1 { FREE } else { own.unwrap_or(letter) }, cost)
        };
        let classes: Vec<_> = least_of_each(ratio).zip(LETTERS).map(class).collect();
        let mut profile = Profile::default();
        classes.iter().for_each(|&(class, cost)| profile.set(class.into(), cost));
        Some(Self { is_rounded: classes.len() < costs.len(), classes, profile })
    }

    /// True if all cells cost the same.
    pub fn is_uniform(&self) -> bool {
        self.classes.len() == 1 && !self.is_rounded
    }

    /// True if each cost that both have is sure to be in the same class.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let agrees = |ours: &(u8, f64)| {
            other.classes.iter().all(|theirs| ours.1 != theirs.1 || ours.0 == theirs.0)
        };
        match self.is_rounded || other.is_rounded {
            true => self.classes == other.classes,
            false => self.classes.iter().all(agrees),
        }
    }

    /// The class of each cell of a rectangle, row by row. A wall has `WALL`.
    pub fn read(&self, storage: &CellStorage, area: Rectangle) -> Vec<u8> {
        let (width, mut last) = (area.size()[0], (f64::INFINITY, WALL));
        let mut classes = vec![WALL; area.area() as usize];
        for (first @ [x, y], offsets) in area.runs() {
            let start = (y - area.first[1]) as usize * width + (x - area.first[0]) as usize;
            let chunk = storage.chunk(first);
            for (offset, class) in offsets.zip(&mut classes[start..]) {
                if chunk.classes[offset] != WALL {
                    let cost = chunk.cost(offset);
                    last = if cost == last.0 { last } else { (cost, self.class(cost)) };
                    *class = last.1;
                }
            }
        }
        classes
    }

    /// The class of one of the grid's costs.
    pub fn class(&self, cost: f64) -> u8 {
        self.classes[self.classes.partition_point(|class| class.1 <= cost) - 1].0
    }
}
