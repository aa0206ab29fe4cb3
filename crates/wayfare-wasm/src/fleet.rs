//! The page's fleet: robots on a grid that keep getting new goals. They plan as they go, or all at once.

use fastrand::Rng;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::{Map as Object, Value, json};
use wayfare::{Cell, Grid, Quality};
use wayfare_fleet::{AgentId, AgentState, Fleet};
use wayfare_formats::Map;
use wayfare_runtime::{Error, FleetPlan, FleetPlanner, MapPoint, Options};

use crate::command::read_options;
use crate::floor::Floor;
use crate::point::PagePoint;
use crate::response::{Array, Response};

/// The work of one slice of planning, which is about a frame, and the effort of a whole plan.
const SLICE: u64 = 200_000;
const EFFORT: f64 = 2.0;

/// Each returns the cell, the goal and the state of every robot.
#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "snake_case")]
pub enum FleetCommand {
    /// Puts new robots on the map. Of the query's `options`, only `moves` counts.
    Place { count: usize, options: Object<String, Value> },
    /// Takes one step, with no plan for all.
    Step,
    /// Improves the plan for all by one slice, or takes one step of it once it is finished. With `is_hurried`, any plan will do.
    #[serde(rename_all = "camelCase")]
    Plan { is_hurried: bool },
}

/// The page's `ROBOT_STATES` has the same order.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Moving,
    Waiting,
    Arrived,
    Stuck,
}

struct Robot {
    at: Cell,
    goal: Option<Cell>,
    state: State,
}

/// What moves the robots. It leaves out those that were in a wall when it was made, and names the others by their places in the list.
enum Driver {
    Lifelong(Box<Fleet>, Ids),
    Planned(Box<Planned>),
}

/// The id in a lifelong fleet for each place in the list.
type Ids = Vec<(usize, AgentId)>;

struct Planned {
    robots: Vec<usize>,
    planner: FleetPlanner,
    best: FleetPlan,
    first_cost: Option<u64>,
    /// The steps that were taken. It is `None` until the planning is over.
    time: Option<usize>,
}

#[derive(Default)]
pub struct PageFleet(Option<Robots>);

struct Robots {
    list: Vec<Robot>,
    options: Options,
    random: Rng,
    floor: Floor,
    is_edited: bool,
    driver: Option<Driver>,
    steps: u64,
    arrivals: u64,
}

impl PageFleet {
    pub fn note_edit(&mut self) {
        self.0.iter_mut().for_each(|robots| robots.is_edited = true);
    }

    pub fn run(&mut self, command: FleetCommand, map: &Map) -> Result<Response, Error> {
        let Map::Grid(grid_map) = map else {
            return Err(Error::bad_input("the page's robots move only on grids; open one"));
        };
        let grid = &grid_map.grid;
        let robots = match (command, &mut self.0) {
            (FleetCommand::Place { count, options }, robots) => {
                robots.insert(Robots::new(map, grid, count, read_options(&options)?)?)
            }
            (_, None) => return Err(Error::bad_input("there are no robots; place some first")),
            (FleetCommand::Step, Some(robots)) => robots.step(map, grid).map(|()| robots)?,
            (FleetCommand::Plan { is_hurried }, Some(robots)) => {
                robots.plan(map, grid, is_hurried).map(|()| robots)?
            }
        };
        Ok(robots.describe())
    }
}

impl Robots {
    fn new(map: &Map, grid: &Grid, count: usize, options: Options) -> Result<Self, Error> {
        let (floor, mut random) = (Floor::of(grid, options.moves_on(map))?, Rng::with_seed(1));
        let robot = |at| Robot { at, goal: None, state: State::Waiting };
        let list = floor.places(count, &mut random).into_iter().map(robot).collect();
        let (is_edited, driver, steps, arrivals) = Default::default();
        Ok(Self { list, options, random, floor, is_edited, driver, steps, arrivals })
    }

    /// Reads the map again if it was edited, and says whether it was.
    fn follow_edits(&mut self, map: &Map, grid: &Grid) -> Result<bool, Error> {
        if self.is_edited {
            self.floor = Floor::of(grid, self.options.moves_on(map))?;
        }
        Ok(std::mem::take(&mut self.is_edited))
    }

    /// Gives a goal of its own to each robot that has arrived, or is cut off from the one that it had.
    fn give_goals(&mut self) {
        let Self { list, floor, random, .. } = self;
        for robot in list.iter_mut() {
            robot.goal = robot.goal.filter(|&goal| goal != robot.at && floor.joins(robot.at, goal));
        }
        let mut taken = FxHashSet::from_iter(list.iter().filter_map(|robot| robot.goal));
        for robot in list.iter_mut().filter(|robot| robot.goal.is_none()) {
            if floor.is_free(robot.at) {
                // If no other cell is left, its own is.
                robot.goal = floor.goal(robot.at, &taken, random).or(Some(robot.at));
                taken.extend(robot.goal);
            } else {
                robot.state = State::Stuck;
            }
        }
    }

    /// The places in the list of the robots that are not in a wall, with their cells and goals.
    fn free(&self) -> impl Iterator<Item = (usize, [Cell; 2])> {
        let ends = |(place, robot): (usize, &Robot)| Some((place, [robot.at, robot.goal?]));
        self.list.iter().enumerate().filter_map(ends)
    }

    fn step(&mut self, map: &Map, grid: &Grid) -> Result<(), Error> {
        self.follow_edits(map, grid)?;
        self.give_goals();
        let has_all = |ids: &[(usize, AgentId)]| {
            self.free().all(|(place, _)| ids.binary_search_by_key(&place, |id| id.0).is_ok())
        };
        let is_kept = matches!(&self.driver, Some(Driver::Lifelong(_, ids)) if has_all(ids));
        let (mut fleet, ids) = match self.driver.take() {
            Some(Driver::Lifelong(fleet, ids)) if is_kept => (fleet, ids),
            _ => self.new_fleet(map, grid)?,
        };
        for &(place, id) in &ids {
            match self.list[place].goal {
                Some(goal) if fleet.agent(id)?.goal != Some(goal) => {
                    fleet.set_goal(grid, id, goal)?
                }
                Some(_) => {}
                None => fleet.stop(id)?,
            }
        }
        fleet.step(grid)?;
        for &(place, id) in &ids {
            let (agent, robot) = (fleet.agent(id)?, &mut self.list[place]);
            self.arrivals += u64::from(robot.move_to(agent.position));
            if matches!(agent.state, AgentState::Stuck | AgentState::NoPath) {
                robot.state = State::Stuck;
            }
        }
        self.steps += 1;
        self.driver = Some(Driver::Lifelong(fleet, ids));
        Ok(())
    }

    fn new_fleet(&self, map: &Map, grid: &Grid) -> Result<(Box<Fleet>, Ids), Error> {
        let mut fleet = Fleet::with_options(grid, |query| query.moves(self.options.moves_on(map)))?;
        let ids = self.free().map(|(place, [at, _])| fleet.add(grid, at).map(|id| (place, id)));
        let ids = ids.collect::<Result<_, _>>()?;
        Ok((Box::new(fleet), ids))
    }

    fn plan(&mut self, map: &Map, grid: &Grid, is_hurried: bool) -> Result<(), Error> {
        let is_edited = self.follow_edits(map, grid)?;
        let mut planned = match self.driver.take() {
            Some(Driver::Planned(planned)) if !is_edited && !planned.is_carried_out() => planned,
            _ => self.new_plan(map)?,
        };
        match planned.time {
            None => planned.improve(is_hurried)?,
            Some(time) if planned.first_cost.is_some() => {
                for (agent, &place) in planned.robots.iter().enumerate() {
                    let path = planned.best.points(agent);
                    if let Some(&MapPoint::Cell(cell)) = path.get(time + 1).or(path.last()) {
                        self.list[place].move_to(cell);
                    }
                    self.arrivals += u64::from(path.len() == time + 2);
                }
                (planned.time, self.steps) = (Some(time + 1), self.steps + 1);
            }
            Some(_) => {
                for &agent in planned.best.blocked_agents() {
                    self.list[planned.robots[agent]].state = State::Stuck;
                }
            }
        }
        self.driver = Some(Driver::Planned(planned));
        Ok(())
    }

    fn new_plan(&mut self, map: &Map) -> Result<Box<Planned>, Error> {
        self.list.iter_mut().for_each(|robot| robot.state = State::Waiting);
        self.give_goals();
        let point = |cell| PagePoint::Cell(cell).to_json(map).map(Into::into);
        let agents = self.free().map(|(_, [from, to])| Ok([point(from)?, point(to)?]));
        let agents = agents.collect::<Result<Vec<_>, Error>>()?;
        let mut planner = FleetPlanner::new(map, &agents, &[], &self.options)?;
        planner.set_effort(Some(EFFORT))?;
        let (robots, best) = (self.free().map(|(place, _)| place).collect(), planner.plan()?);
        Ok(Box::new(Planned { robots, planner, best, first_cost: None, time: None }))
    }

    fn describe(&self) -> Response {
        let mut fields = json!({"steps": self.steps, "arrivals": self.arrivals, "plan": null});
        if let Some(Driver::Planned(planned)) = &self.driver {
            fields["plan"] = planned.describe();
        }
        let cells = |of: fn(&Robot) -> Cell| {
            Array::from_iter(self.list.iter().flat_map(of).map(|at| at as u32))
        };
        Response::new(fields)
            .with("cells", cells(|robot| robot.at))
            .with("goals", cells(|robot| robot.goal.unwrap_or(robot.at)))
            .with("states", Array::from_iter(self.list.iter().map(|robot| robot.state as u8)))
    }
}

impl Robot {
    /// Returns true if this move has brought it to its goal.
    fn move_to(&mut self, cell: Cell) -> bool {
        let has_moved = std::mem::replace(&mut self.at, cell) != cell;
        self.state = match self.goal {
            None => State::Stuck,
            Some(goal) if goal == cell => State::Arrived,
            Some(_) if has_moved => State::Moving,
            Some(_) => State::Waiting,
        };
        has_moved && self.state == State::Arrived
    }
}

impl Planned {
    fn improve(&mut self, is_hurried: bool) -> Result<(), Error> {
        let is_over = (is_hurried && self.first_cost.is_some()) || self.planner.step(SLICE);
        self.best = self.planner.plan()?;
        self.first_cost = self.first_cost.or(self.planner.cost());
        self.time = is_over.then_some(0);
        Ok(())
    }

    fn is_carried_out(&self) -> bool {
        self.time.zip(self.best.summary().makespan).is_some_and(|(time, end)| time as u64 >= end)
    }

    fn describe(&self) -> Value {
        let summary = self.best.summary();
        json!({
            "isPlanning": self.time.is_none(),
            "verdict": self.best.verdict(),
            "quality": summary.quality.map(Quality::name),
            "firstCost": self.first_cost,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(fleet: &mut PageFleet, command: Value, map: &Map) -> Value {
        let response = fleet.run(serde_json::from_value(command).unwrap(), map).unwrap();
        serde_json::from_slice::<Value>(&response.into_parts()[0]).unwrap()["fields"].take()
    }

    fn cells(fleet: &PageFleet) -> Vec<Cell> {
        fleet.0.iter().flat_map(|robots| &robots.list).map(|robot| robot.at).collect()
    }

    fn set(fleet: &mut PageFleet, map: &mut Map, cell: Cell, class: char) {
        let Map::Grid(map) = map else { panic!("{map:?}") };
        map.grid.set(cell, class).unwrap();
        fleet.note_edit();
    }

    #[test]
    fn robot_under_a_wall_stays_until_that_is_erased() {
        let commands = [json!({"verb": "step"}), json!({"verb": "plan", "isHurried": true})];
        for (command, moves) in commands.iter().flat_map(|verb| [(verb, "4"), (verb, "hex-odd-r")])
        {
            let rooms = ".....#.....\n".repeat(5);
            let map = &mut wayfare_formats::parse(&rooms, &Default::default()).unwrap();
            let fleet = &mut PageFleet::default();
            run(fleet, json!({"verb": "place", "count": 8, "options": {"moves": moves}}), map);
            let walled = cells(fleet)[0];
            for (class, stays) in [('#', true), ('.', false)] {
                set(fleet, map, walled, class);
                let (mut has_left, before) = (false, fleet.0.as_ref().unwrap().arrivals);
                for _ in 0..100 {
                    run(fleet, command.clone(), map);
                    assert_eq!(FxHashSet::from_iter(cells(fleet)).len(), 8);
                    has_left |= cells(fleet)[0] != walled;
                }
                assert!(has_left != stays, "{command} {moves} {class}");
                assert!(fleet.0.as_ref().unwrap().arrivals > before + 8, "{command} {moves}");
            }
        }
    }

    #[test]
    fn robots_leave_half_of_the_floor_free() {
        let map = &wayfare_formats::parse("...\n...", &Default::default()).unwrap();
        let fleet = &mut PageFleet::default();
        run(fleet, json!({"verb": "place", "count": 300, "options": {"moves": 4}}), map);
        assert_eq!(cells(fleet).len(), 3);
    }
}
