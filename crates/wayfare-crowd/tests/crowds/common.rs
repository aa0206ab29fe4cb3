use wayfare::{Grid, Link, NavMesh};
use wayfare_crowd::{AgentId, AgentOptions, AgentState, Crowd, CrowdMap};
use wayfare_testkit::crowd::{CrowdRecord, CrowdScene, Xy, clearance_among_cells, distance};

pub const TICK: f64 = 1.0 / 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Grid,
    Mesh,
    /// A mesh whose edges already keep 0.3 from the walls.
    Baked,
}

pub const KINDS: [Kind; 3] = [Kind::Grid, Kind::Mesh, Kind::Baked];

pub fn floor(width: f64, depth: f64) -> NavMesh {
    NavMesh::builder()
        .polygon([[0.0, 0.0], [width, 0.0], [width, depth], [0.0, depth]])
        .build()
        .unwrap()
}

pub fn grid_of(scene: &CrowdScene) -> Grid {
    Grid::from_walls(scene.side, scene.side, |cell| scene.is_wall(cell)).unwrap()
}

pub fn mesh_of(scene: &CrowdScene, baked: f64) -> NavMesh {
    let [low, high] = [baked, scene.side as f64 - baked];
    let outline = [[low, low], [high, low], [high, high], [low, high]];
    let mut mesh = NavMesh::builder().polygon(outline).agent_radius(baked).build().unwrap();
    scene.walls.iter().for_each(|wall| _ = mesh.add_obstacle(wall, baked).unwrap());
    mesh
}

pub fn populate(map: &impl CrowdMap<2>, scene: &CrowdScene) -> Crowd {
    let mut crowd = Crowd::new(map);
    for walker in &scene.walkers {
        let options = AgentOptions::new().radius(walker.radius).speed(walker.speed);
        let agent = crowd.add(map, walker.at, options).unwrap();
        walker.to.into_iter().for_each(|to| crowd.set_goal(map, agent, to).unwrap());
    }
    crowd
}

pub fn positions<const D: usize>(crowd: &Crowd<D>) -> Vec<[f64; D]> {
    crowd.agents().map(|agent| agent.position()).collect()
}

pub fn ids<const D: usize>(crowd: &Crowd<D>) -> Vec<AgentId> {
    crowd.agents().map(|agent| agent.id()).collect()
}

pub fn is_settled<const D: usize>(crowd: &Crowd<D>) -> bool {
    use AgentState::*;
    crowd.agents().all(|agent| {
        matches!(agent.state(), Idle | Arrived | NoPath | Stuck) && agent.velocity() == [0.0; D]
    })
}

/// How a scene is played.
#[derive(Clone, Copy)]
pub struct Play {
    pub kind: Kind,
    pub seconds: f64,
    pub tick: f64,
    /// Send all to the first agent's goal, in one order.
    pub is_order: bool,
}

impl Play {
    pub fn on(kind: Kind) -> Self {
        Self { kind, seconds: 120.0, tick: TICK, is_order: false }
    }

    /// Runs until the time is up, or nothing has moved for a few seconds.
    pub fn run(self, scene: &CrowdScene, watch: impl FnMut(&Crowd)) -> (Crowd, CrowdRecord) {
        match self.kind {
            Kind::Grid => {
                let grid = grid_of(scene);
                self.run_on(&grid, scene, watch, |at, most| {
                    clearance_among_cells(|cell| grid.cost(cell).is_none(), at, most)
                })
            }
            Kind::Mesh => {
                self.run_on(&mesh_of(scene, 0.0), scene, watch, |at, _| scene.clearance(at))
            }
            Kind::Baked => {
                self.run_on(&mesh_of(scene, 0.3), scene, watch, |at, _| scene.clearance(at))
            }
        }
    }

    pub fn run_on(
        self,
        map: &impl CrowdMap<2>,
        scene: &CrowdScene,
        mut watch: impl FnMut(&Crowd),
        clearance: impl Fn(Xy, f64) -> f64,
    ) -> (Crowd, CrowdRecord) {
        let (mut crowd, mut record) = (populate(map, scene), CrowdRecord::default());
        if self.is_order {
            crowd.order(map, &ids(&crowd), scene.walkers[0].to.unwrap()).unwrap();
        }
        while record.time < self.seconds
            && !(record.time > record.last_motion + 3.0 && is_settled(&crowd))
        {
            crowd.tick(map, self.tick).unwrap();
            record.observe(&scene.walkers, positions(&crowd), self.tick, &clearance);
            watch(&crowd);
        }
        (crowd, record)
    }
}

/// Ticks until `done`, and returns the seconds that it took. Panics if that is more than `most`.
#[track_caller]
pub fn tick_until<const D: usize>(
    crowd: &mut Crowd<D>,
    map: &impl CrowdMap<D>,
    most: f64,
    mut done: impl FnMut(&Crowd<D>) -> bool,
) -> f64 {
    let began = crowd.time();
    loop {
        crowd.tick(map, TICK).unwrap();
        if done(crowd) {
            return crowd.time() - began;
        }
        assert!(
            crowd.time() - began < most,
            "not done: {:?}",
            Vec::from_iter(crowd.agents().take(12))
        );
    }
}

pub fn send<const D: usize>(
    crowd: &mut Crowd<D>,
    map: &impl CrowdMap<D>,
    [from, to]: [[f64; D]; 2],
    options: AgentOptions,
) -> AgentId {
    let agent = crowd.add(map, from, options).unwrap();
    crowd.set_goal(map, agent, to).unwrap();
    agent
}

pub fn state<const D: usize>(crowd: &Crowd<D>, agent: AgentId) -> AgentState {
    crowd.agent(agent).unwrap().state()
}

pub fn position<const D: usize>(crowd: &Crowd<D>, agent: AgentId) -> [f64; D] {
    crowd.agent(agent).unwrap().position()
}

/// A map of either kind, so that one test can run on both.
#[derive(Clone)]
pub enum Level {
    Grid(Grid),
    Mesh(NavMesh),
}

impl CrowdMap<2> for Level {
    fn surface(&self) -> wayfare_crowd::Surface {
        match self {
            Self::Grid(grid) => CrowdMap::<2>::surface(grid),
            Self::Mesh(mesh) => mesh.surface(),
        }
    }
}

impl Level {
    pub fn both(rows: &str) -> [Self; 2] {
        let grid: Grid = rows.parse().unwrap();
        [Self::Mesh(NavMesh::from_grid(&grid).unwrap()), Self::Grid(grid)]
    }

    pub fn open(width: usize, depth: usize) -> [Self; 2] {
        [
            Self::Mesh(floor(width as f64, depth as f64)),
            Self::Grid(Grid::from_walls(width, depth, |_| false).unwrap()),
        ]
    }

    /// Puts up a building, and returns what takes it down.
    pub fn build(&mut self, first @ [x, y]: [i32; 2], size: [usize; 2]) -> Box<dyn Fn(&mut Self)> {
        let [x, y, width, depth] = [x.into(), y.into(), size[0] as f64, size[1] as f64];
        let obstacle = match self {
            Self::Grid(grid) => grid.fill(first, size, '#').map(|()| None),
            Self::Mesh(mesh) => mesh
                .add_obstacle(
                    &[[x, y], [x + width, y], [x + width, y + depth], [x, y + depth]],
                    0.0,
                )
                .map(Some),
        };
        let obstacle = obstacle.unwrap();
        Box::new(move |level| match level {
            Self::Grid(grid) => grid.fill(first, size, '.').unwrap(),
            Self::Mesh(mesh) => mesh.remove_obstacle(obstacle.unwrap()).unwrap(),
        })
    }

    pub fn link(&mut self, link: Link<[i32; 2]>) {
        let [from, to] = [link.from, link.to].map(|cell| cell.map(|at| f64::from(at) + 0.5));
        match self {
            Self::Grid(grid) => grid.add_link(link).unwrap(),
            Self::Mesh(mesh) => mesh.add_link(link.between(from, to)).unwrap(),
        }
    }
}

/// The deepest overlap of any two agents that are on the ground, as a share of the smaller radius.
pub fn overlap(crowd: &Crowd) -> f64 {
    let walking = crowd.agents().filter(|agent| agent.state() != AgentState::OnLink);
    let discs = Vec::from_iter(walking.map(|agent| (agent.position(), agent.options().radius)));
    let pairs = discs
        .iter()
        .enumerate()
        .flat_map(|(index, one)| discs[..index].iter().map(move |other| (one, other)));
    pairs.map(|(a, b)| (a.1 + b.1 - distance(a.0, b.0)) / a.1.min(b.1)).fold(0.0, f64::max)
}
