//! The colours of the terrain, by its cost to one unit.

use std::collections::BTreeMap;

use wayfare_formats::Legend;
use wayfare_runtime::short;

use crate::colours::{BLOCKED, CHEAP, CLASSES, Colour, EXPENSIVE, WALL, WHITE, mix};
use crate::page::LegendEntry;

const MAX_LEGEND_ENTRIES: usize = 12;

/// A class of ground, and what it costs the unit. Infinite is blocked.
#[derive(Clone, Copy, PartialEq)]
pub struct Ground(pub char, pub f64);

impl Ground {
    /// From the character of a cell or an area, its label and its own cost.
    pub fn new(
        class: char,
        label: Option<char>,
        cost: Option<f64>,
        profile: &[(char, f64)],
    ) -> Self {
        let named = |class| profile.iter().rfind(|entry| entry.0 == class).map(|entry| entry.1);
        match (label.and_then(named), named(class).or(cost)) {
            (None, None) => Self('#', f64::INFINITY),
            (own, usual) => Self(label.unwrap_or(class), own.or(usual).unwrap_or(1.0)),
        }
    }

    /// Whether it has a colour of its own, rather than that of its cost.
    fn is_named(self) -> bool {
        self.0.is_ascii_alphabetic() || self.0 == '#' && self.1.is_finite()
    }

    /// The text to draw on a large cell.
    pub fn mark(self) -> Option<String> {
        match self {
            _ if self.is_named() => Some(self.0.into()),
            Self(_, cost) => (cost != 1.0 && cost.is_finite()).then(|| two_digits(cost)),
        }
    }
}

/// A cost in few characters.
pub fn two_digits(cost: f64) -> String {
    match cost {
        10.0..1e5 => format!("{cost:.0}"),
        0.1..10.0 => short((cost * 100.0).round() / 100.0),
        0.0 => "0".to_owned(),
        _ => format!("{cost:.1e}"),
    }
}

#[derive(Default)]
pub struct Terrain {
    /// The cost of each named class, unless it has several.
    classes: BTreeMap<char, Option<f64>>,
    /// Up to six of the other costs, in order. They include the lowest and the highest.
    costs: Vec<f64>,
    has_walls: bool,
    has_blocked: bool,
}

impl Terrain {
    pub fn of(grounds: impl Iterator<Item = Ground>) -> Self {
        let mut terrain = Self::default();
        for ground @ Ground(class, cost) in grounds {
            let Self { classes, costs, has_walls, has_blocked } = &mut terrain;
            if ground.is_named() {
                classes.entry(class).or_insert(Some(cost)).take_if(|known| *known != cost);
            } else if cost.is_infinite() {
                *(if class == '#' { has_walls } else { has_blocked }) = true;
            } else if cost != 1.0
                && let Err(place) = costs.binary_search_by(|known| known.total_cmp(&cost))
            {
                costs.insert(place, cost);
                if costs.len() > 6 {
                    costs.remove(place.clamp(1, 5));
                }
            }
        }
        terrain
    }

    pub fn colour(&self, ground @ Ground(class, cost): Ground) -> Colour {
        match cost {
            f64::INFINITY if class == '#' => WALL,
            f64::INFINITY => BLOCKED,
            _ if ground.is_named() => CLASSES[self.classes.range(..class).count() % CLASSES.len()],
            1.0 => WHITE,
            ..1.0 => CHEAP,
            _ => {
                let highest = self.costs.last().map_or(cost, |highest| highest.max(9.0));
                mix(EXPENSIVE, (16.0 * cost.ln() / highest.ln()).round() / 16.0)
            }
        }
    }

    pub fn legend(&self, legend: &Legend, has_terrain: bool) -> Vec<LegendEntry> {
        let class = |(&class, &cost): (&char, &Option<f64>)| {
            let name = legend.name(class).map_or(class.into(), |name| format!("{name} ({class})"));
            let meaning = match cost {
                Some(f64::INFINITY) => format!("{name}: blocked"),
                Some(cost) => format!("{name}: cost {}", two_digits(cost)),
                None => name,
            };
            LegendEntry::swatch(self.colour(Ground(class, cost.unwrap_or(1.0))), meaning)
        };
        let cost = |&cost: &f64| {
            LegendEntry::swatch(
                self.colour(Ground('*', cost)),
                format!("cost {}", two_digits(cost)),
            )
        };
        let is_shown =
            |entry: &(&char, &Option<f64>)| has_terrain || *entry.1 == Some(f64::INFINITY);
        let walls = [
            self.has_walls.then(|| LegendEntry::swatch(WALL, "wall")),
            self.has_blocked.then(|| LegendEntry::swatch(BLOCKED, "blocked")),
        ];
        (walls.into_iter().flatten())
            .chain(self.costs.iter().filter(|_| has_terrain).map(cost))
            .chain(self.classes.iter().filter(is_shown).take(MAX_LEGEND_ENTRIES).map(class))
            .collect()
    }
}
