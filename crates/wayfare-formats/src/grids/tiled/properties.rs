//! Custom properties as flags and as costs.

use std::collections::{BTreeMap, HashSet};

use tiled::Properties;
use wayfare::ErrorKind;

use super::load::{Property, SideTables, parse_bool, quoted};
use crate::error::Error;

pub fn eq_ignoring_case(own: &str, name: &str) -> bool {
    own.trim().eq_ignore_ascii_case(name)
}

/// The last part of a path such as `physics.collides`.
pub fn member_name(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(_, name)| name)
}

/// The names of the properties. A member of a class property has two: its path and its own name.
pub fn names<'a>(
    properties: &'a Properties,
    tables: &'a SideTables,
) -> impl Iterator<Item = &'a str> {
    properties.iter().flat_map(|(path, value)| {
        let is_member = tables.property(value).is_some_and(|property| property.depth > 0);
        [&**path].into_iter().chain(is_member.then(|| member_name(path)))
    })
}

/// The values of a true-or-false property. The key is the class property that has it as a member,
/// or `None` for the plain property.
#[derive(Clone, Default)]
pub struct Flag(BTreeMap<Option<String>, bool>);

impl Flag {
    /// Adds the inherited values. A value overrides only the one in the same place.
    pub fn inherit(&mut self, inherited: &Self) {
        for (owner, &value) in &inherited.0 {
            self.0.entry(owner.clone()).or_insert(value);
        }
    }

    /// The plain property if it is set, and otherwise whether any member is true.
    pub fn value(&self) -> Option<bool> {
        self.0.get(&None).or_else(|| self.0.values().max()).copied()
    }
}

/// Properties, each with its path.
#[derive(Clone, Default)]
pub struct PropertyList<'a>(Vec<(&'a str, &'a Property)>);

impl<'a> PropertyList<'a> {
    /// Splits properties into the object's own and those of its template. The `tiled` crate merges
    /// them.
    pub fn own_and_inherited(properties: &'a Properties, tables: &'a SideTables) -> [Self; 2] {
        let all =
            properties.iter().filter_map(|(path, value)| Some((&**path, tables.property(value)?)));
        let (inherited, own) = all.partition(|(_, property)| property.is_in_template);
        [Self(own), Self(inherited)]
    }

    /// Records in `flag` whether each property of this name has the `wanted` value.
    pub fn read_flag(&self, name: &str, wanted: bool, flag: &mut Flag) -> Result<(), Error> {
        for (path, Property { value, location, depth, .. }) in self.find(name, "--walls")?.0 {
            if !value.trim().is_empty() {
                let value = parse_bool(value).ok_or_else(|| {
                    let message = format!("{name} cannot be {}; use true or false", quoted(value));
                    location.locate(Error::bad_input(message))
                })?;
                let owner = path.rsplit_once('.').filter(|_| *depth > 0);
                let owner = owner.map(|(owner, _)| owner.to_ascii_lowercase());
                *flag.0.entry(owner).or_default() |= value == wanted;
            }
        }
        Ok(())
    }

    /// Adds the inherited properties, except those whose path is already here.
    pub fn inherit(&mut self, inherited: &Self) {
        let own: HashSet<_> = self.0.iter().map(|(path, _)| path.to_ascii_lowercase()).collect();
        self.0.extend(
            inherited.0.iter().filter(|(path, _)| !own.contains(&path.to_ascii_lowercase())),
        );
    }

    /// The cost that these properties give. A plain property comes before a member, and members at
    /// the same depth must agree.
    pub fn cost(&self, name: &str) -> Result<Option<f64>, Error> {
        let Some(&(path, first)) = self.0.iter().min_by_key(|(_, property)| property.depth) else {
            return Ok(None);
        };
        let cost = parse_cost(name, first)?;
        for (other_path, other) in self.0.iter().filter(|(_, other)| other.depth == first.depth) {
            if parse_cost(name, other)? != cost {
                return Err(other.location.locate(Error::bad_input(format!(
                    "{} and {} give different costs; choose one with --cost-from",
                    quoted(path),
                    quoted(other_path)
                ))));
            }
        }
        Ok(Some(cost))
    }

    /// The properties and members that have a name, with the least nested first. Case is ignored
    /// only if there is no exact match. `option` is the flag to suggest in an error.
    pub fn find(&self, name: &str, option: &str) -> Result<Self, Error> {
        let called = |is_match: &dyn Fn(&str) -> bool| -> Vec<_> {
            let all = self.0.iter().copied();
            all.filter(|(path, property)| {
                is_match(path) || property.depth > 0 && is_match(member_name(path))
            })
            .collect()
        };
        let mut found = called(&|own| own == name);
        if found.is_empty() {
            found = called(&|own| eq_ignoring_case(own, name));
        }
        found.sort_unstable_by_key(|&(path, property)| (property.depth, path));
        let members = self.0.iter().filter(|(path, property)| {
            property.depth > 0
                && path.split_once('.').is_some_and(|(class, _)| eq_ignoring_case(class, name))
        });
        match members.min_by_key(|(path, _)| *path) {
            Some((path, member)) if found.is_empty() => Err(member.location.locate(Error::bad_input(format!(
                "{name} is a class with members, not one value; name a member, as in {option} {}",
                quoted(path)
            )))),
            _ => Ok(Self(found)),
        }
    }
}

fn parse_cost(name: &str, Property { value, location, .. }: &Property) -> Result<f64, Error> {
    value.trim().parse().ok().filter(|cost: &f64| !cost.is_nan()).ok_or_else(|| {
        let message = format!(
            "{name} cannot be {}; use a number such as 2.5, or 0 for a wall",
            quoted(value)
        );
        location.locate(Error::new(ErrorKind::InvalidCost, message))
    })
}
