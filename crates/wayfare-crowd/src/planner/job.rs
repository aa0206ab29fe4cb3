//! Planning for the agents that have one goal and are alike.
//!
//! Each first tries the straight line. The others get a search each, until those show that one flow field
//! would serve the rest for less.

use serde::{Deserialize, Serialize};
use wayfare::Cell;

use super::engine::{Engine, Errand, FieldRead, UnitKind};
use super::grid;
use super::jam::Jam;
use super::path::{Ends, Path};
use crate::agent::Agent;
use crate::geometry::{Point, Vec2, square};
use crate::options::AgentOptions;
use crate::route::Route;
use crate::status::{AgentId, AgentReason};
use crate::surface::{Ground, GroundScratch, Surface};

/// The work of handing out one result.
const RESULT_WORK: u64 = 12;
/// A search for the gaps that a disc passes and a square does not is repeated at most this often.
const MAX_SQUEEZE_ROUNDS: u32 = 32;

/// An agent as it was when the job began.
#[derive(Clone)]
pub struct Member {
    pub id: AgentId,
    pub options: AgentOptions,
    pub from: Point,
    pub offset: Option<Vec2>,
    pub leader_range: f64,
}

impl Member {
    pub fn of(agent: &Agent) -> Option<Self> {
        let (trip, options) = (agent.trip.as_ref()?, agent.options.clone());
        Some(Self {
            id: agent.id,
            options,
            from: agent.start(),
            offset: trip.offset,
            // A search on a grid measures in whole cells, so it needs some slack.
            leader_range: trip.leader.map_or(0.0, |_| trip.leader_range + agent.options.radius),
        })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Product {
    /// A step on the way to an answer.
    Nothing,
    View(UnitKind),
    Answer(AgentId, Result<Route, AgentReason>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Priced {
    pub price: u64,
    pub product: Product,
}

/// A search on a grid with a square that is smaller than the agent. It finds the diagonal gaps that only a
/// disc can pass. Each round closes the cells where the last path was too narrow after all.
#[derive(Clone, Default)]
pub struct Squeeze {
    pub closed: Vec<Cell>,
    round: u32,
}

#[derive(Clone)]
pub struct Job {
    surface: Surface,
    goal: Point,
    /// The next one last.
    members: Vec<Member>,
    jam: Option<Jam>,
    /// The next member's ends, once it has found that it cannot go straight.
    ends: Option<Ends>,
    squeeze: Option<Squeeze>,
    /// The view that the members need, if it has not been paid for, and the work spent on it.
    view: Option<(UnitKind, u64)>,
    /// Where the field leads, while the members are read from one.
    field: Option<Point>,
    has_had_field: bool,
    /// The members that the field does not reach. Each gets a search in the end.
    strays: Vec<Member>,
}

impl Job {
    pub fn new(
        surface: Surface,
        goal: Point,
        mut members: Vec<Member>,
        jam: Option<Jam>,
        view: Option<UnitKind>,
    ) -> Self {
        members.sort_by_cached_key(|member| {
            std::cmp::Reverse((member.from.distance(goal).to_bits(), member.id))
        });
        let (ends, squeeze, field, has_had_field, strays) = Default::default();
        Self {
            surface,
            goal,
            members,
            jam,
            ends,
            squeeze,
            view: view.map(|kind| (kind, 0)),
            field,
            has_had_field,
            strays,
        }
    }

    /// The next result. `None` if there are no more, or if that one costs more than `credit`. The results
    /// and their prices are the same however the credit grows.
    pub fn next(
        &mut self,
        engine: &mut Engine,
        scratch: &mut GroundScratch,
        credit: u64,
    ) -> Option<Priced> {
        if self.members.is_empty() {
            engine.stop();
            (self.members, self.field) = (self.strays.drain(..).rev().collect(), None);
        }
        let (member, surface) = (self.members.last()?.clone(), self.surface.clone());
        let ground = &mut Ground::new(&surface, &member.options, scratch);
        let (price, product) = match (self.ends, self.field) {
            (None, _) => (0, self.go_straight(ground, &member)),
            (Some(_), _) if self.view.is_some() => self.build_view(engine, &member, credit)?,
            (Some(ends), Some(to)) => self.read_field(engine, ground, &member, &ends, to),
            (Some(ends), None) => self.search(engine, ground, &member, &ends, credit)?,
        };
        Some(Priced { price: price.saturating_add(RESULT_WORK + scratch.take_work()), product })
    }

    fn answer(&mut self, member: &Member, answer: Result<Route, AgentReason>) -> Product {
        self.members.pop();
        (self.ends, self.squeeze) = (None, None);
        Product::Answer(member.id, answer)
    }

    fn route(&self, ground: &mut Ground, path: Path, ends: &Ends) -> Route {
        path.into_route(ground, ends, self.jam.as_ref().map_or(Vec::new(), |jam| jam.discs.clone()))
    }

    fn go_straight(&mut self, ground: &mut Ground, member: &Member) -> Product {
        let ends = match Ends::new(ground, member, self.goal) {
            Ok(ends) => *self.ends.insert(ends),
            Err(reason) => return self.answer(member, Err(reason)),
        };
        let route = self.jam.is_none().then(|| ends.straight_route(ground)).flatten();
        route.map_or(Product::Nothing, |route| self.answer(member, Ok(route)))
    }

    fn build_view(
        &mut self,
        engine: &mut Engine,
        member: &Member,
        credit: u64,
    ) -> Option<(u64, Product)> {
        let (price, (_, spent)) =
            (Engine::view_price(&self.surface, &member.options), self.view.as_mut()?);
        if credit < price {
            engine.build_view(
                &self.surface,
                &member.options,
                credit - std::mem::replace(spent, credit),
            );
            return None;
        }
        if price > 0 {
            engine.build_view(&self.surface, &member.options, u64::MAX);
            engine.stop();
        }
        Some((price, Product::View(self.view.take()?.0)))
    }

    fn search(
        &mut self,
        engine: &mut Engine,
        ground: &mut Ground,
        member: &Member,
        ends: &Ends,
        credit: u64,
    ) -> Option<(u64, Product)> {
        let errand = Errand {
            options: &member.options,
            ends,
            jam: self.jam.as_ref(),
            squeeze: self.squeeze.as_ref(),
        };
        let (price, mut found) = engine.search(ground, errand, credit)?;
        engine.stop();
        let may_squeeze =
            self.jam.is_none() && grid::may_squeeze(&self.surface, member.options.radius);
        match (&mut found, &mut self.squeeze) {
            (Err(_), None) if may_squeeze => {
                self.squeeze = Some(Squeeze::default());
                return Some((price, Product::Nothing));
            }
            (Ok(path), Some(Squeeze { closed, round })) => {
                if !grid::fit_disc(ground, path, closed) {
                    *round += 1;
                    if *round < MAX_SQUEEZE_ROUNDS {
                        return Some((price, Product::Nothing));
                    }
                    found = Err(AgentReason::Unreachable);
                }
            }
            (Ok(path), None) => self.consider_field(path, price),
            (Err(_), _) => {
                if let Some(wider) = ends.short_of_leader(member).filter(|_| self.jam.is_none()) {
                    (self.ends, self.squeeze) = (Some(wider), None);
                    return Some((price, Product::Nothing));
                }
            }
        }
        let route = found.map(|path| self.route(ground, path, ends));
        Some((price, self.answer(member, route)))
    }

    /// Turns to a field toward the end of this path, if that costs less than a search of this price for each other member.
    fn consider_field(&mut self, path: &Path, price: u64) {
        let (Some(first), Some(&last)) = (path.points.first(), path.points.last()) else { return };
        let area = 3.0 * square(first.at.distance(last.at));
        let searches = (self.members.len() as u64 - 1).saturating_mul(price);
        if !self.has_had_field && searches > Engine::field_price(&self.surface, area) {
            (self.field, self.has_had_field) = (Some(last), true);
        }
    }

    fn read_field(
        &mut self,
        engine: &mut Engine,
        ground: &mut Ground,
        member: &Member,
        ends: &Ends,
        to: Point,
    ) -> (u64, Product) {
        let (price, read) = engine.read_field(ground, &member.options, to, ends.start);
        match read {
            FieldRead::Path(path) => {
                let route = self.route(ground, path, ends);
                return (price, self.answer(member, Ok(route)));
            }
            FieldRead::NotYet => {}
            FieldRead::Never => {
                self.strays.extend(self.members.pop());
                self.ends = None;
            }
        }
        (price, Product::Nothing)
    }
}
