//! The page's crowd. The page names an agent by its place in the list, and gives positions with Y up.

use serde::Deserialize;
use serde_json::{Map as Object, Value};
use wayfare::Profile;
use wayfare_crowd::{AgentOptions, AgentState, Crowd};
use wayfare_formats::Map;
use wayfare_runtime::{Error, Walkable};

use crate::command::read_options;
use crate::response::{Array, Response};

type Position = [f64; 3];

#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "snake_case")]
pub enum CrowdCommand {
    Clear,
    /// Of the query's `options`, only `cost` counts.
    Add {
        agents: Vec<NewAgent>,
        radius: f64,
        options: Object<String, Value>,
    },
    /// Sends each group of agents to its position.
    Order {
        groups: Vec<(Position, Vec<usize>)>,
    },
    /// Returns the position and the state of every agent.
    Tick {
        seconds: f64,
    },
}

#[derive(Deserialize)]
pub struct NewAgent {
    at: Position,
    speed: f64,
}

#[derive(Default)]
pub struct PageCrowd(Option<Crowd<3>>);

impl PageCrowd {
    pub fn run(&mut self, command: CrowdCommand, map: &Map) -> Result<Response, Error> {
        // On the page a cell's centre has whole coordinates, and in a crowd its corner has.
        let (shift, up) = match map {
            Map::Grid(_) => ([0.5, 0.0, 0.5], wayfare::Up::Y),
            Map::Mesh(map) => ([0.0; 3], map.mesh.up()),
            Map::Graph(_) | Map::Voxels(_) => {
                return Err(Error::bad_input(
                    "agents walk only on squares and navmeshes; open such a map",
                ));
            }
        };
        let from_page = |at: Position| up.swap_with_y([0, 1, 2].map(|axis| at[axis] + shift[axis]));
        let ground = &Walkable(map);
        let crowd = self.0.get_or_insert_with(|| Crowd::new(ground));
        match command {
            CrowdCommand::Clear => self.0 = None,
            CrowdCommand::Add { agents, radius, options } => {
                let mut costs = Profile::default();
                read_options(&options)?
                    .costs(map)?
                    .into_iter()
                    .for_each(|(class, cost)| costs.set(class, cost));
                let options = AgentOptions::new().radius(radius).costs(costs);
                for NewAgent { at, speed } in agents {
                    crowd.add(ground, from_page(at), options.clone().speed(speed))?;
                }
            }
            CrowdCommand::Order { groups } => {
                let ids = Vec::from_iter(crowd.agents().map(|agent| agent.id()));
                for (to, places) in groups {
                    let group =
                        Vec::from_iter(places.iter().filter_map(|&at| ids.get(at).copied()));
                    crowd.order(ground, &group, from_page(to))?;
                }
            }
            CrowdCommand::Tick { seconds } => {
                crowd.tick(ground, seconds)?;
                let on_page = |at: Position| {
                    [0, 1, 2].map(|axis| (up.swap_with_y(at)[axis] - shift[axis]) as f32)
                };
                let positions: Array<f32> =
                    crowd.agents().flat_map(|agent| on_page(agent.position())).collect();
                let states: Array<u8> =
                    crowd.agents().map(|agent| state_number(agent.state())).collect();
                return Ok(Response::empty().with("positions", positions).with("states", states));
            }
        }
        Ok(Response::empty())
    }
}

/// The page's `AGENT_COLOURS` has the same order.
fn state_number(state: AgentState) -> u8 {
    match state {
        AgentState::Idle => 0,
        AgentState::Planning | AgentState::Moving | AgentState::OnLink => 1,
        AgentState::Waiting => 2,
        AgentState::Arrived => 3,
        AgentState::NoPath | AgentState::Stuck => 4,
    }
}
