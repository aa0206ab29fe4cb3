//! Setting a query's options by name, and checking that a map supports them.

use super::Query;
use super::info::{MapKind, OptionSet, Support, ValueKind};
use super::table::{Limits, Options, QueryOption};
use super::value::OptionValue;
use crate::error::Error;

impl<P> Query<P> {
    /// Sets an option that has a single value, or with `None` restores its default. A value that is
    /// refused leaves the query as it was.
    pub fn set(&mut self, option: QueryOption, value: Option<OptionValue>) -> Result<(), Error> {
        let set = self.options.set(option, value).or_else(|| self.budget.limits.set(option, value));
        set.unwrap_or_else(|| {
            Err(Error::invalid_option(format!("{option} is not a single value of a query")))
        })
    }

    /// The options that are fixed once a search has begun.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Its limits on cost and work.
    pub fn limits(&self) -> &Limits {
        &self.budget.limits
    }

    /// The value of an option that is a number, a flag or one name. `None` if it has no value.
    pub(crate) fn get(&self, option: QueryOption) -> Option<OptionValue<'static>> {
        self.options.get(option).or_else(|| self.budget.limits.get(option))
    }

    /// Converts every option that is a [distance](ValueKind::Distance) to another unit.
    pub fn convert_distances(&mut self, convert: impl Fn(f64) -> f64) -> Result<(), Error> {
        let is_distance = |option: &&QueryOption| option.info().value == ValueKind::Distance;
        QueryOption::ALL.iter().filter(is_distance).try_for_each(|&option| match self.get(option) {
            Some(OptionValue::Number(old)) => {
                self.set(option, Some(OptionValue::Number(convert(old))))
            }
            _ => Ok(()),
        })
    }

    /// Takes the options of another query, which may be for another kind of map. The ends and the
    /// overlay stay this query's own.
    #[inline]
    pub fn with_options_of<Q>(self, other: &Query<Q>) -> Self {
        let (options, budget, profile) =
            (other.options, other.budget.clone(), other.profile.clone());
        let (arc_overlay, progress) = (other.arc_overlay.clone(), other.progress.clone());
        Self { options, budget, profile, arc_overlay, progress, ..self }
    }

    /// The options that are not at their defaults.
    #[inline]
    pub(crate) fn used(&self) -> OptionSet {
        (self.options.used().union(self.budget.limits.used()))
            .with_if(QueryOption::Cost, !self.profile.0.is_empty())
            .with_if(QueryOption::Overlay, self.overlay.is_some())
            .with_if(QueryOption::ArcOverlay, self.arc_overlay.is_some())
    }

    /// Refuses the options that the table says this kind of map does not take.
    #[inline]
    pub(crate) fn check_support(&self, map: MapKind) -> Result<(), Error> {
        const RESTRICTED: [OptionSet; 5] = {
            let (mut sets, mut at) = ([OptionSet::NONE; 5], 0);
            while at < sets.len() {
                sets[at] = OptionSet::restricted_on(MapKind::ALL[at]);
                at += 1;
            }
            sets
        };
        let (used, restricted) = (self.used(), RESTRICTED[map as usize]);
        if used.without(restricted) == used {
            return Ok(());
        }
        let mut options = QueryOption::ALL.iter().filter(|&&option| used.contains(option));
        options.try_for_each(|&option| self.check_option(option, map))
    }

    fn check_option(&self, option: QueryOption, map: MapKind) -> Result<(), Error> {
        let noun = map.noun();
        match (option.info().support(map), self.get(option)) {
            (Support::Refused { needs, fix }, _) => Err(Error::invalid_option(format!(
                "{option} needs {needs}, and {noun} has none; {fix}"
            ))),
            (Support::IgnoredIf(names), Some(OptionValue::Text(name)))
                if !names.contains(&name) =>
            {
                Err(option
                    .invalid(format_args!("{name} on {noun}, which has no cells"), "leave it out"))
            }
            (Support::Honoured | Support::Ignored | Support::IgnoredIf(_), _) => Ok(()),
        }
    }
}
