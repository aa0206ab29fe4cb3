//! The names that a file gives to its terrain.

use crate::error::Error;
use crate::options::invalid;

/// The layers, values or colours of a grid's file that a query can give a cost. The grid holds them
/// as [labels](wayfare::Grid::with_labels).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend {
    pub(crate) classes: Vec<Class>,
    /// Each letter, and the classes that lie on its cells, from the bottom. A letter with none is
    /// for the walls that only pad the grid.
    pub(crate) letters: Vec<(char, Vec<usize>)>,
}

/// One kind of terrain in a [`Legend`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "prepared", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Class {
    /// What it may be called, the best name first.
    pub names: Vec<String>,
    /// Whether it is a wall until a query gives it a cost.
    pub is_wall: bool,
    /// The cells that had it in the file.
    pub cells: u64,
}

impl Class {
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.names.iter().any(|own| is_same_name(own, name))
    }
}

/// Letter case matters only in a name of one letter, which may be a class of a text grid.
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
        let (_, stack) =
            self.letters.iter().find(|(letter, stack)| *letter == label && !stack.is_empty())?;
        Some(
            stack.iter().map(|&class| &*self.classes[class].names[0]).collect::<Vec<_>>().join("+"),
        )
    }

    /// Turns costs by name into what [`Query::cost`](wayfare::Query::cost) takes. A character that
    /// names no class here stands for itself.
    ///
    /// A class's own name comes before that of its group or layer. Where classes overlap the topmost of those named counts, unless another is a wall.
    pub fn costs(&self, named: &[(impl AsRef<str>, f64)]) -> Result<Vec<(char, f64)>, Error> {
        let (mut costs, mut by_class) = (Vec::new(), vec![None; self.classes.len()]);
        let is_digit = |name: &str| matches!(name.as_bytes(), [b'0'..=b'9']);
        let has_digits =
            || self.classes.iter().flat_map(|class| &class.names).any(|name| is_digit(name));
        for (name, cost) in named.iter().map(|(name, cost)| (name.as_ref(), *cost)) {
            let meant = self::named(&self.classes, name, |class| &class.names[..]);
            if meant.is_empty() {
                let class = name.parse().ok().filter(|_| !(is_digit(name) && has_digits()));
                costs.push((class.ok_or_else(|| self.unknown(name))?, cost));
            }
            for class in meant {
                let rank = self.classes[class].names.iter().position(|own| is_same_name(own, name));
                if by_class[class].is_none_or(|(best, _)| rank <= best) {
                    by_class[class] = Some((rank, cost));
                }
            }
        }
        let opens_walls = costs.iter().any(|&(class, _)| class == '#');
        for (letter, stack) in &self.letters {
            if stack.is_empty() {
                costs.retain(|(class, _)| class != letter);
                costs.extend(opens_walls.then_some((*letter, f64::INFINITY)));
            } else if !stack
                .iter()
                .any(|&class| self.classes[class].is_wall && by_class[class].is_none())
            {
                costs.extend(
                    stack.iter().rev().find_map(|&class| Some((*letter, by_class[class]?.1))),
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

/// The places of the items that have a name: as it is spelled or, failing that, in any letter case.
pub fn named<'a, T>(
    items: &'a [T],
    name: &str,
    names: impl Fn(&'a T) -> &'a [String],
) -> Vec<usize> {
    let places = |is_it: &dyn Fn(&String) -> bool| {
        (0..items.len()).filter(|&place| names(&items[place]).iter().any(is_it)).collect::<Vec<_>>()
    };
    let exact = places(&|own| own == name);
    if exact.is_empty() { places(&|own| is_same_name(own, name)) } else { exact }
}

/// Names for a message: quoted, and not too many.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 40;
    let mut names = names.into_iter();
    let mut shown: Vec<_> =
        names.by_ref().take(MOST).map(|name| format!("{:?}", name.as_ref())).collect();
    match names.count() {
        0 if shown.is_empty() => shown.push("none".to_owned()),
        0 => {}
        more => shown.push(format!("and {more} more")),
    }
    shown.join(", ")
}
