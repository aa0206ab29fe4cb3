//! The names that a file gives to its terrain.

use crate::error::Error;
use crate::options::invalid;

/// The layers, values or colours of a grid's file that a query can give a cost. The grid holds them
/// as [labels](wayfare::Grid::with_labels).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend {
    pub(crate) classes: Vec<Class>,
    /// Each label, and the classes on its cells from the bottom layer up. A label with no classes
    /// marks the walls that pad a staggered grid.
    pub(crate) letters: Vec<(char, Vec<usize>)>,
}

/// One kind of terrain in a [`Legend`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "prepared", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Class {
    /// Its names. The first is the one that is shown.
    pub names: Vec<String>,
    /// Whether it is a wall until a query gives it a cost.
    pub is_wall: bool,
    /// The number of cells that had this class in the file.
    pub cells: u64,
}

impl Class {
    pub(crate) fn has_name(&self, name: &str) -> bool {
        self.names.iter().any(|own| is_same_name(own, name))
    }
}

/// Names ignore case, except single letters: those may be classes of a text grid.
fn is_same_name(own: &str, name: &str) -> bool {
    own == name || name.len() > 1 && own.to_lowercase() == name.to_lowercase()
}

impl Legend {
    /// Every class.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// The names of the classes that a label stands for, from the bottom, with `+` between them.
    pub fn name(&self, label: char) -> Option<String> {
        let (_, layers) =
            self.letters.iter().find(|(letter, layers)| *letter == label && !layers.is_empty())?;
        let names: Vec<_> = layers.iter().map(|&class| &*self.classes[class].names[0]).collect();
        Some(names.join("+"))
    }

    /// Whether a letter is a label or the name of a class.
    pub fn uses(&self, letter: char) -> bool {
        self.letters.iter().any(|&(label, _)| label == letter)
            || self.classes.iter().any(|class| class.has_name(&letter.to_string()))
    }

    /// Converts costs by name into costs by label, as [`Query::cost`](wayfare::Query::cost) takes
    /// them. A single character that names no class of the legend is passed through.
    ///
    /// A cost for a class's own name overrides one for its group or layer. Where classes overlap,
    /// the topmost one with a cost decides, unless another one is a wall that has no cost.
    pub fn costs(&self, named: &[(impl AsRef<str>, f64)]) -> Result<Vec<(char, f64)>, Error> {
        let (mut costs, mut by_class) = (Vec::new(), vec![None; self.classes.len()]);
        let is_digit = |name: &str| matches!(name.as_bytes(), [b'0'..=b'9']);
        let has_digits =
            || self.classes.iter().flat_map(|class| &class.names).any(|name| is_digit(name));
        for (name, cost) in named.iter().map(|(name, cost)| (name.as_ref(), *cost)) {
            let matches = self::named(&self.classes, name, |class| &class.names[..]);
            if matches.is_empty() {
                let class = name.parse().ok().filter(|_| !(is_digit(name) && has_digits()));
                costs.push((class.ok_or_else(|| self.unknown(name))?, cost));
            }
            for class in matches {
                let rank = self.classes[class].names.iter().position(|own| is_same_name(own, name));
                if by_class[class].is_none_or(|(best, _)| rank <= best) {
                    by_class[class] = Some((rank, cost));
                }
            }
        }
        let opens_walls = costs.iter().any(|&(class, _)| class == '#');
        for (letter, layers) in &self.letters {
            if layers.is_empty() {
                costs.retain(|(class, _)| class != letter);
                costs.extend(opens_walls.then_some((*letter, f64::INFINITY)));
            } else if !layers
                .iter()
                .any(|&class| self.classes[class].is_wall && by_class[class].is_none())
            {
                costs.extend(
                    layers.iter().rev().find_map(|&class| Some((*letter, by_class[class]?.1))),
                );
            }
        }
        Ok(costs)
    }

    fn unknown(&self, name: &str) -> Error {
        let known = match &self.classes[..] {
            [] => "a letter, a digit from 1 to 9, '#' or '.'".to_owned(),
            classes => {
                format!("one of {}", listed(classes.iter().flat_map(|class| class.names.first())))
            }
        };
        invalid(format!(
            "cost cannot be set for {name:?}; use {known}, or add --terrain NAME for a layer or a class of the map's file, or --cells colours for a colour"
        ))
    }
}

/// The indexes of the items that have a name. Case is ignored only if there is no exact match.
pub fn named<'a, T>(
    items: &'a [T],
    name: &str,
    names: impl Fn(&'a T) -> &'a [String],
) -> Vec<usize> {
    let indexes = |is_match: &dyn Fn(&String) -> bool| {
        (0..items.len())
            .filter(|&index| names(&items[index]).iter().any(is_match))
            .collect::<Vec<_>>()
    };
    let exact = indexes(&|own| own == name);
    if exact.is_empty() { indexes(&|own| is_same_name(own, name)) } else { exact }
}

/// A list of quoted names for a message. A long list is cut short.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    join_quoted(&mut names.into_iter().map(|name| format!("{:?}", name.as_ref())))
}

fn join_quoted(names: &mut dyn Iterator<Item = String>) -> String {
    const MAX_SHOWN: usize = 40;
    let mut shown: Vec<_> = names.take(MAX_SHOWN).collect();
    match names.count() {
        0 if shown.is_empty() => shown.push("none".to_owned()),
        0 => {}
        more => shown.push(format!("and {more} more")),
    }
    shown.join(", ")
}
