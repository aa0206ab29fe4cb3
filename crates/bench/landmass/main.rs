//! Times `landmass` on a square floor, with its default settings. Its input and output are those of `detour_crowd.cpp`.
//!
//! `landmass` only chooses velocities, so the time includes moving the agents by them.

use std::error::Error;
use std::time::Instant;

use landmass::{
    Agent, Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh, Transform,
    Vec3, XYZ,
};

fn point(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 0.0)
}

fn main() -> Result<(), Box<dyn Error>> {
    let input = std::io::read_to_string(std::io::stdin())?;
    let numbers = input.split_whitespace().map(str::parse).collect::<Result<Vec<f32>, _>>()?;
    let (&[side, _, ticks, seconds], rest) = numbers.split_first_chunk().ok_or("no scene")?;
    let floor = NavigationMesh::<XYZ> {
        vertices: vec![point(0.0, 0.0), point(side, 0.0), point(side, side), point(0.0, side)],
        polygons: vec![vec![0, 1, 2, 3]],
        polygon_type_indices: vec![0],
        height_mesh: None,
    };
    let mut world = Archipelago::<XYZ>::new(ArchipelagoOptions::from_agent_radius(0.5));
    world.add_island(Island::new(Transform::default(), floor.validate()?.into()));
    let mut agents = Vec::new();
    for &[x, y, to_x, to_y, radius, speed] in rest.as_chunks().0 {
        let mut agent = Agent::create(point(x, y), Vec3::ZERO, radius, speed, speed);
        agent.current_target = Some(point(to_x, to_y));
        agents.push((world.add_agent(agent), point(x, y)));
    }

    let began = Instant::now();
    for _ in 0..ticks as u32 {
        world.update(seconds);
        for &(id, _) in &agents {
            let agent = world.get_agent_mut(id).ok_or("an agent is gone")?;
            agent.velocity = *agent.get_desired_velocity();
            agent.position += agent.velocity * seconds;
        }
    }
    println!("{}", began.elapsed().as_micros());
    let distance = |&(id, start)| Some(world.get_agent(id)?.position.distance(start));
    println!("{}", agents.iter().filter_map(distance).sum::<f32>());
    Ok(())
}
