//! The places of a group around its goal.

use crate::geometry::{Vec2, square};

/// In their places, neighbours are about this many times as far apart as when they touch.
const SPACING: f64 = 1.12;
/// The spacing of a group is measured at this many of its members.
const SAMPLES: usize = 15;

/// For each member, given by its position and its radius, its place as seen from the goal. The group keeps its
/// shape, and shrinks until its members stand side by side. One of them gets the goal itself.
pub fn offsets(members: &[(Vec2, f64)]) -> impl Iterator<Item = Vec2> {
    let mean = members.iter().map(|member| member.0).sum::<Vec2>() / members.len() as f64;
    let from_mean = |at: &Vec2| at.distance_squared(mean).to_bits();
    let centre = members.iter().map(|member| member.0).min_by_key(from_mean).unwrap_or_default();

    // For each sample, the scale at which it would touch its nearest neighbour.
    let samples = members.iter().enumerate().step_by(members.len() / SAMPLES + 1);
    let mut touching = Vec::from_iter(samples.map(|(index, &(at, radius))| {
        let others = members[..index].iter().chain(&members[index + 1..]);
        let scales = others.map(|other| square(radius + other.1) / at.distance_squared(other.0));
        scales.fold(0.0, f64::max).sqrt()
    }));
    touching.sort_unstable_by(f64::total_cmp);
    let side_by_side =
        SPACING * touching.get(touching.len() / 2).map_or(1.0, |scale| scale.min(1.0));

    // A group in several parts, or with stragglers, shrinks further, so that all of it ends near the goal.
    let area: f64 = members.iter().map(|member| square(SPACING * member.1)).sum();
    let widest = members.iter().map(|member| member.1).fold(0.0, f64::max);
    let allowed = (1.65 * area.sqrt()).max(12.0 * widest);
    let extent = members.iter().map(|member| member.0.distance(centre)).fold(0.0, f64::max);
    let scale = side_by_side.min(allowed / extent);
    members.iter().map(move |member| (member.0 - centre) * scale)
}
