use wayfare::{Grid, NavMesh};
use wayfare_crowd::{AgentId, AgentOptions, AgentState, Crowd, CrowdMap};
use wayfare_testkit::crowd::{CrowdRecord, CrowdScene, Xy, clearance_among_cells};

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
    NavMesh::builder().polygon([[0.0, 0.0], [width, 0.0], [width, depth], [0.0, depth]]).build().unwrap()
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
    crowd.agents().all(|agent| matches!(agent.state(), Idle | Arrived | NoPath | Stuck) && agent.velocity() == [0.0; D])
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
                self.run_on(&grid, scene, watch, |at, most| clearance_among_cells(|cell| grid.cost(cell).is_none(), at, most))
            }
            Kind::Mesh => self.run_on(&mesh_of(scene, 0.0), scene, watch, |at, _| scene.clearance(at)),
            Kind::Baked => self.run_on(&mesh_of(scene, 0.3), scene, watch, |at, _| scene.clearance(at)),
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
        while record.time < self.seconds && !(record.time > record.last_motion + 3.0 && is_settled(&crowd)) {
            crowd.tick(map, self.tick).unwrap();
            record.observe(&scene.walkers, positions(&crowd), self.tick, &clearance);
            watch(&crowd);
        }
        (crowd, record)
    }
}
