//! An explanation in sentences.

use std::fmt;

use super::{Breach, Cause, Expense, Explanation, Inconsistency, Overestimate, Region, Via};
use crate::query::{Algorithm, Heuristic, Outcome, Quality, Reason};

/// The most items of a list that are spelled out.
const MOST: usize = 12;

impl<P> Explanation<P> {
    /// Its sentences, with your own names for points and for terrain classes.
    pub fn sentences(
        &self,
        point: impl Fn(&P) -> String,
        class: impl Fn(char) -> String,
    ) -> Vec<String> {
        let words = Words { facts: self, point: &point, class: &class };
        let causes = self.causes.iter().map(|cause| words.cause(cause));
        [Some(words.outcome()), words.expenses(), words.regions()]
            .into_iter()
            .flatten()
            .chain(causes)
            .chain(words.breach())
            .chain(self.via.iter().map(|via| words.via(via)))
            .chain([words.algorithm()])
            .chain(words.verdict())
            .chain(words.heuristic())
            .collect()
    }
}

impl<P: fmt::Debug> fmt::Display for Explanation<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.sentences(|point| format!("{point:?}"), |class| format!("{class:?}")).join("\n"),
        )
    }
}

struct Words<'a, P> {
    facts: &'a Explanation<P>,
    point: &'a dyn Fn(&P) -> String,
    class: &'a dyn Fn(char) -> String,
}

impl<P> Words<'_, P> {
    fn outcome(&self) -> String {
        let Explanation { answer, query, cheapest, .. } = self.facts;
        let from = (self.point)(&query.from);
        let to = match (answer.path().and_then(<[P]>::last), answer.reason()) {
            (Some(end), None) => (self.point)(end),
            _ => listed(query.goals().iter().map(self.point), "or"),
        };
        let why = |reason| match (reason, cheapest) {
            (Reason::StartBlocked, _) => ": the unit cannot stand at the start".to_owned(),
            (Reason::GoalBlocked, _) => ": the unit cannot stand at the goal".to_owned(),
            (Reason::OverMaxCost, Some(cost)) => {
                format!(
                    " within max_cost: the cheapest costs {}",
                    beside(*cost, query.budget.limits.max_cost.unwrap_or(0.0))
                )
            }
            (Reason::OverMaxCost, None) if self.facts.breach.is_none() => {
                " within max_cost".to_owned()
            }
            _ => String::new(),
        };
        match answer.outcome() {
            Outcome::Found { cost, .. } => {
                format!("The path from {from} to {to} costs {}.", brief(cost))
            }
            Outcome::NoPath { reason } => {
                format!("There is no path from {from} to {to}{}.", why(reason))
            }
            Outcome::Partial { cost, reason, .. } => format!(
                "There is no path from {from} to {to}{}. The path to the nearest point costs {}.",
                why(reason),
                brief(cost)
            ),
            Outcome::Incomplete { reason: Reason::Inconclusive, lower_bound } => format!(
                "The search from {from} to {to} is inconclusive. Its path costs more than max_cost, but it proved only that no path costs less than {}. Raise max_cost to get that path.",
                brief(lower_bound)
            ),
            Outcome::Incomplete { reason, lower_bound } => format!(
                "The search from {from} to {to} stopped with {reason}. It proved only that no path costs less than {}.",
                brief(lower_bound)
            ),
        }
    }

    fn expenses(&self) -> Option<String> {
        let part = |expense: &Expense<P>| {
            let what = match expense {
                Expense::Terrain { class: '.', length, .. } => {
                    format!("for a length of {} on open ground", brief(*length))
                }
                Expense::Terrain { class: '*', length, .. } => {
                    format!("for a length of {} on ground with its own costs", brief(*length))
                }
                Expense::Terrain { class, length, .. } => {
                    format!("for a length of {} on {}", brief(*length), (self.class)(*class))
                }
                Expense::Overlay { .. } => "for the overlay".to_owned(),
                Expense::Link { from, to, .. } => {
                    let [from, to] = [from, to].map(self.point);
                    format!("for the {} from {from} to {to}", self.facts.nouns[1])
                }
            };
            format!("{} {what}", brief(expense.cost()))
        };
        let expenses = &self.facts.expenses;
        (!expenses.is_empty())
            .then(|| format!("It pays {}.", listed(expenses.iter().map(part), "and")))
    }

    fn regions(&self) -> Option<String> {
        let Explanation { regions, query, nouns: [noun, _], .. } = self.facts;
        let place = |region: &Option<Region>| match *region {
            Some(Region { number, size }) => {
                format!("in region {number} ({})", counted(size, noun))
            }
            None => "in no region".to_owned(),
        };
        let (start, goals) = regions.split_first()?;
        if start.is_some() && goals.iter().all(|goal| goal == start) {
            return Some(format!("The ends are {}.", place(start)));
        }
        let ends = goals.iter().zip(query.goals()).map(|(region, goal)| match goals.len() {
            1 => format!("the goal is {}", place(region)),
            _ => format!("{} is {}", (self.point)(goal), place(region)),
        });
        let start = format!("The start is {}", place(start));
        Some(listed(Vec::from_iter([start].into_iter().chain(ends)).into_iter(), "and") + ".")
    }

    fn cause(&self, cause: &Cause<P>) -> String {
        let point = self.point;
        match cause {
            Cause::Size { fits, gap }
                if self.facts.query.ends().any(|end| point(end) == point(gap)) =>
            {
                format!(
                    "The unit is too big to be at {}, where it would cover a wall or overhang the map: it has size {}, and the largest with a path has size {fits}.",
                    point(gap),
                    self.facts.query.options.size
                )
            }
            Cause::Size { fits, gap } => format!(
                "The unit is too big for the gap at {}: it has size {}, and the largest that gets through has size {fits}.",
                point(gap),
                self.facts.query.options.size
            ),
            Cause::Radius { fits, gap } => {
                let is_end = self.facts.query.ends().any(|end| point(end) == point(gap));
                format!(
                    "The radius is to blame: the unit is too big {} {}. It has radius {}, and the largest with a path has about {}.",
                    if is_end { "to stand at" } else { "for the gap near" },
                    point(gap),
                    brief(self.facts.query.options.radius),
                    brief(*fits)
                )
            }
            Cause::Profile { classes } => format!(
                "The unit's profile is to blame: there is a path if it does not block {}.",
                listed(classes.iter().map(|&class| (self.class)(class)), "and")
            ),
            Cause::Overlay { at } => {
                format!("The overlay is to blame: it blocks the way at {}.", point(at))
            }
            Cause::OneWay { from, to } => format!(
                "One-way {}s are to blame: there is a path if they run both ways. The first in the way leads only from {} to {}.",
                self.facts.nouns[1],
                point(to),
                point(from)
            ),
            Cause::Passage { from, to } => format!(
                "Passages are to blame: there is a path if they are open. The first in the way is shut from {} to {}.",
                point(from),
                point(to)
            ),
            Cause::Seam { from, to, width } => format!(
                "A seam is to blame: the floors are {} apart from {} to {}, which is too wide to weld. Move their edges together, or add a link.",
                brief(*width),
                point(from),
                point(to)
            ),
            Cause::Obstacle { from, to } => format!(
                "Obstacles are to blame: there is a path without them. The first blocks the way from {} to {}.",
                point(from),
                point(to)
            ),
        }
    }

    fn breach(&self) -> Option<String> {
        let remove = |walls: &[P], proof: &str| {
            let (count, places) =
                (counted(walls.len() as u64, "wall"), listed(walls.iter().map(self.point), "and"));
            format!("Removing {count} would open a path, {proof}: {places}.")
        };
        Some(match self.facts.breach.as_ref()? {
            Breach::Fewest(walls) => remove(walls, "and no fewer would"),
            Breach::Enough(walls) => remove(walls, "though fewer might too"),
            Breach::Unknown => "The map is too large to find the walls in the way.".to_owned(),
            Breach::Impossible if !self.facts.causes.is_empty() => return None,
            Breach::Impossible => {
                "No one change of walls, size, profile or directions would open a path.".to_owned()
            }
        })
    }

    fn via(&self, via: &Via<P>) -> String {
        let point = (self.point)(&via.point);
        let best = if via.is_exact { "The best route" } else { "The best route found" };
        match via.cost.map(brief).zip(via.extra) {
            None => format!("No route leads through {point}."),
            Some((cost, 0.0)) => {
                format!("{best} through {point} costs {cost}, which is no dearer.")
            }
            Some((cost, extra)) => {
                format!("{best} through {point} costs {cost}, which is {} dearer.", brief(extra))
            }
        }
    }

    fn algorithm(&self) -> String {
        let Explanation { answer, query, why_not_jumps, .. } = self.facts;
        let (asked, ran) = (query.options.algorithm, answer.algorithm());
        if answer.cost().is_none() && answer.stats() == Default::default() {
            return "No search was needed to prove it.".to_owned();
        }
        let why = match (asked, ran) {
            _ if asked == ran => "as asked".to_owned(),
            (Algorithm::Auto, Algorithm::HubLabels) => {
                "because the map is prepared for this query".to_owned()
            }
            (Algorithm::Auto, Algorithm::Jps) => {
                "because the ground has one cost, so it can jump over open space".to_owned()
            }
            (Algorithm::Auto, Algorithm::Polyanya) => {
                "because it is exact at any angle on ground of one cost".to_owned()
            }
            (_, Algorithm::Corridor) => {
                "because the ground slopes or differs in cost, where nothing is exact".to_owned()
            }
            (Algorithm::Auto | Algorithm::AStar, Algorithm::Dijkstra) => {
                "because there is no heuristic to aim with".to_owned()
            }
            (Algorithm::Auto, _) => {
                format!("because no lookup answers this query, and {why_not_jumps}")
            }
            (_, Algorithm::Polyanya | Algorithm::HubLabels) if asked != Algorithm::Corridor => {
                format!("in place of {asked}, which cannot answer this query here")
            }
            (Algorithm::Jps, _) => format!("in place of jps, because {why_not_jumps}"),
            _ => format!("in place of {asked}, which needs {}", needs(asked)),
        };
        format!(
            "The algorithm was {ran}, {why}. It expanded {}.",
            counted(
                answer.stats().expanded,
                if ran == Algorithm::BlockAStar { "block" } else { "node" }
            )
        )
    }

    fn verdict(&self) -> Option<String> {
        let Explanation { answer, query, cheapest, heuristic, .. } = self.facts;
        let (options, ran) = (&query.options, answer.algorithm());
        // On a slope, these two prove only a lower bound.
        let is_on_slope = matches!(ran, Algorithm::Polyanya | Algorithm::HubLabels)
            && answer.quality() == Some(Quality::Bounded)
            && answer.bound() != Some(options.weight);
        let is_shortcut = matches!(ran, Algorithm::Hpa | Algorithm::Corridor)
            || is_on_slope
            || options.is_any_angle() && ran != Algorithm::Polyanya && ran != Algorithm::HubLabels;
        let verdict = match (answer.quality()?, answer.bound().map(|bound| beside(bound, 1.0))) {
            (Quality::Exact, _) => {
                let why = match ran {
                    _ if is_shortcut || answer.cost() == Some(0.0) => {
                        "it costs no more than a lower bound on every path"
                    }
                    _ if answer.reason().is_some() => {
                        "no cheaper way to such a point was left to try"
                    }
                    Algorithm::HubLabels => "the index holds true costs",
                    Algorithm::Dijkstra => "nodes were taken from the cheapest on",
                    _ => {
                        "the heuristic never overestimates, and no open node promised a cheaper path"
                    }
                };
                return Some(format!("The path is exact, because {why}."));
            }
            (_, Some(bound)) => {
                format!("bounded: it is proven only to cost at most {bound} times the cheapest")
            }
            _ => "unproven".to_owned(),
        };
        let is_admissible = heuristic.as_ref().is_some_and(|check| check.overestimate.is_none());
        let overestimates = answer.bound().is_none_or(|bound| bound > options.weight).then_some(
            match is_admissible {
                true => "the heuristic can overestimate a single move",
                false => "the heuristic can overestimate",
            },
        );
        let weighted = (options.weight > 1.0)
            .then(|| format!("the weight is {}", beside(options.weight, 1.0)));
        let why = match is_shortcut {
            true => "the search does not weigh every route".to_owned(),
            false => listed(
                Vec::from_iter(weighted.into_iter().chain(overestimates.map(String::from)))
                    .into_iter(),
                "and",
            ),
        };
        let truth = cheapest.map_or(String::new(), |cost| {
            format!(" An exact search finds {}.", beside(cost, answer.cost().unwrap_or(0.0)))
        });
        Some(format!("The path is {verdict}, because {why}.{truth}"))
    }

    fn heuristic(&self) -> Vec<String> {
        let (point, Some(check)) = (self.point, &self.facts.heuristic) else {
            let is_named = self.facts.query.options.heuristic != Heuristic::AUTO;
            return Vec::from_iter(is_named.then(|| "The heuristic was not checked.".to_owned()));
        };
        let overestimate = |Overestimate { at, h, cost }: &Overestimate<P>| {
            format!(
                "The heuristic is not admissible: at {} it is {}, and the true cost is {}.",
                point(at),
                beside(*h, *cost),
                beside(*cost, *h)
            )
        };
        let inconsistency = |Inconsistency { from, to, h, cost }: &Inconsistency<P>| {
            let subject = if check.overestimate.is_some() {
                "It is"
            } else {
                "The heuristic is admissible, but"
            };
            let spell = |number: f64| {
                if h[0] - h[1] - cost < 0.002 { number.to_string() } else { brief(number) }
            };
            format!(
                "{subject} not consistent: it falls from {} at {} to {} at {}, and that move costs only {}.",
                spell(h[0]),
                point(from),
                spell(h[1]),
                point(to),
                spell(*cost)
            )
        };
        match &check.inconsistency {
            Some(fault) => {
                check.overestimate.iter().map(overestimate).chain([inconsistency(fault)]).collect()
            }
            None if self.facts.query.guiding_heuristic() == Heuristic::ZERO => Vec::new(),
            None => vec!["The heuristic is admissible and consistent on this map.".to_owned()],
        }
    }
}

/// What an algorithm needs, to say why another ran in its place.
fn needs(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::HubLabels => {
            "a map prepared for these moves, the auto heuristic, and a path that no edit, link or option of the unit has changed"
        }
        Algorithm::DStarLite => {
            "a grid, voxels or a graph, the auto or zero heuristic, exact goals, and on a grid or voxels no links or overlay"
        }
        Algorithm::Hpa => {
            "square moves to one goal, the auto heuristic, moderate costs, a diagonal cost from 1 to 2, and no links, overlay or max_cost"
        }
        Algorithm::BlockAStar => {
            "a grid, the auto heuristic, moderate costs, and no passages or overlay"
        }
        Algorithm::Corridor => "a navmesh, and no max_cost",
        _ => "a navmesh, or moves any on a grid of one cost",
    }
}

/// To three decimals, unless that would hide it.
fn brief(number: f64) -> String {
    match number {
        0.0 | 0.01..1e15 => ((number * 1e3).round() / 1e3).to_string(),
        _ => format!("{number:.3e}"),
    }
}

/// In full, if it would otherwise seem to be the same as another number.
fn beside(number: f64, other: f64) -> String {
    if brief(number) == brief(other) && number != other {
        number.to_string()
    } else {
        brief(number)
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Points contain commas, so a list of three or more is separated by semicolons.
fn listed(items: impl ExactSizeIterator<Item = String>, conjunction: &str) -> String {
    let more = items.len().checked_sub(MOST).filter(|&more| more > 1);
    let mut shown: Vec<_> = items.take(MOST + usize::from(more.is_none())).collect();
    shown.extend(more.map(|more| format!("{more} more")));
    match &shown[..] {
        [first, second] => format!("{first} {conjunction} {second}"),
        [others @ .., last] if !others.is_empty() => {
            format!("{}; {conjunction} {last}", others.join("; "))
        }
        _ => shown.concat(),
    }
}
