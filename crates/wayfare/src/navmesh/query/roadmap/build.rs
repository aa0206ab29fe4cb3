//! Building one block of the roadmap.

use rustc_hash::FxHashSet;

use super::borders::{Border, is_border};
use super::sweep::ClusterSweep;
use crate::navmesh::mesh::{Block, Cluster, Entrance, EntranceKey, MeshState, NONE, Spacing};
use crate::util::disjoint_sets::DisjointSets;
use crate::util::monitor::Monitor;
use crate::util::parallel::Workers;

/// A cluster with more entrances than this gets no table, whose size is their square.
const MAX_ENTRANCES: usize = 512;

/// A block, which is built if this is its first use.
#[inline(always)]
pub fn block<'a>(
    mesh: &'a MeshState,
    id: u32,
    spacing: Spacing,
    sweep: &mut ClusterSweep,
) -> &'a Block {
    mesh.block_slot(id, spacing).get_or_init(|| build(mesh, id, spacing, sweep).into())
}

/// Builds those of these blocks that are not built yet. `None` if it is cancelled.
pub fn build_blocks(
    mesh: &MeshState,
    ids: &[u32],
    spacing: Spacing,
    monitor: Monitor,
) -> Option<()> {
    Workers::new().try_map(ids, monitor, |sweep, &id| _ = block(mesh, id, spacing, sweep)).map(drop)
}

#[inline(never)]
fn build(mesh: &MeshState, id: u32, spacing: Spacing, sweep: &mut ClusterSweep) -> Block {
    let (faces, mut polygons) = (mesh.base.block(id), Vec::new());
    faces
        .faces()
        .for_each(|face| mesh.for_each_polygon_of(face, |polygon| polygons.push(polygon.id)));
    polygons.sort_unstable();
    let place = |edge: u32| polygons.partition_point(|&polygon| polygon <= edge) - 1;
    let mut joined = DisjointSets::new(polygons.len());
    for edge in polygons.iter().flat_map(|&polygon| mesh.edges.polygon(polygon).ids()) {
        if mesh.edges[edge].twin < edge && !is_border(mesh, edge) {
            joined.join(place(edge) as u32, place(mesh.edges[edge].twin) as u32);
        }
    }
    let (labels, cluster_count) = joined.into_labels();
    let mut sizes = vec![0; cluster_count as usize];
    labels.iter().for_each(|&cluster| sizes[cluster as usize] += 1);

    let mut entrances = entrances(mesh, id, spacing, &polygons);
    entrances.iter_mut().for_each(|entrance| entrance.cluster = labels[place(entrance.key.edge())]);
    entrances.sort_unstable_by_key(|entrance| (entrance.cluster, entrance.key));
    let mut by_key: Vec<_> = entrances.iter().map(|entrance| entrance.key).zip(0..).collect();
    by_key.sort_unstable();
    let (mut clusters, mut table_size, mut is_complete) = (Vec::new(), 0, true);
    for (cluster, size) in (0..).zip(sizes) {
        let [first, end] =
            [cluster, cluster + 1].map(|next| entrances.partition_point(|it| it.cluster < next));
        is_complete &= end - first <= MAX_ENTRANCES;
        let table = (is_complete && size > 1).then_some(table_size);
        table_size += table.map_or(0, |_| (end - first) * (end - first));
        clusters.push(Cluster { entrances: first as u32..end as u32, table });
    }
    sweep.table_work += 16 * polygons.len() as u64;
    let polygons = polygons.into_iter().zip(labels).collect();
    let block = Block {
        size: faces.bounds.size(),
        polygons,
        clusters,
        entrances,
        by_key,
        lengths: Vec::new(),
        is_complete,
    };
    Block { lengths: measure(mesh, &block, table_size, sweep), ..block }
}

/// Fills the tables. Each length is measured from both ends, and the lower is kept.
fn measure(
    mesh: &MeshState,
    block: &Block,
    table_size: usize,
    sweep: &mut ClusterSweep,
) -> Vec<f32> {
    let mut lengths = vec![f32::INFINITY; table_size];
    for Cluster { entrances, table } in &block.clusters {
        let Some(table) = table.map(|first| &mut lengths[first..]) else { continue };
        for (row, from) in entrances.clone().map(|from| &block.entrances[from as usize]).enumerate()
        {
            sweep.table_work += sweep.measure_entrances(
                mesh,
                block,
                (from.vertex, from.key.edge()),
                |to, length| {
                    let column = (to - entrances.start) as usize;
                    let least = table[row * entrances.len() + column].min(length as f32);
                    table[row * entrances.len() + column] = least;
                    table[column * entrances.len() + row] = least;
                },
            );
        }
    }
    lengths
}

/// The entrances of a block: on its borders, and at the ends of links.
fn entrances(mesh: &MeshState, block: u32, spacing: Spacing, polygons: &[u32]) -> Vec<Entrance> {
    let (mut entrances, mut border, mut traced) =
        (Vec::new(), Border::default(), FxHashSet::default());
    for &polygon in polygons {
        for edge in mesh.edges.polygon(polygon).ids() {
            if is_border(mesh, edge) && !traced.contains(&edge) {
                border.trace(mesh, edge);
                traced.extend(border.edges(mesh));
                border.for_each_entrance(mesh, spacing, |entrance| {
                    entrances
                        .extend((mesh.block_of(entrance.key.edge()) == block).then_some(entrance))
                });
            }
        }
        entrances.extend(mesh.links.ends_in(polygon).map(|(location, arc)| Entrance {
            vertex: location.vertex,
            key: EntranceKey::at_link(polygon, arc),
            cluster: NONE,
            beyond: [NONE; 2],
            area_beyond: 0,
        }));
    }
    entrances
}
