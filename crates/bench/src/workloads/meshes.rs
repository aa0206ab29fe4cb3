//! The public navmeshes and their queries.

use std::path::{Path, PathBuf};

use wayfare::NavMesh;
use wayfare_formats::scenario::{Reader, Row};
use wayfare_formats::{Error, Map, OpenOptions, open};
use wayfare_testkit::data;
use wayfare_testkit::mesh::Point;

use super::{is_chosen, read_text, sample};

/// Each mesh's name, folder and scenario file, and the most rows to take from that file.
const MESHES: [(&str, &str, &str, usize); 2] = [
    ("aurora-merged", "navmesh/v2", "aurora.scen", 300),
    ("scene_mp_2p_01", "navmesh/v3", "scene_mp_2p_01.mesh.scen", usize::MAX),
];

pub struct Workload {
    pub name: &'static str,
    pub file: PathBuf,
    pub mesh: NavMesh,
    pub queries: Vec<[Point; 2]>,
}

/// Loads the public navmeshes whose names contain one of `names`.
pub fn load(names: &[String]) -> Result<Vec<Workload>, Error> {
    let Some(data) = data::folder("the public navmeshes") else { return Ok(Vec::new()) };
    let chosen = MESHES.into_iter().filter(|mesh| is_chosen(mesh.0, names));
    let load = |(name, folder, scenario, rows)| {
        let file = data.join(folder).join(format!("{name}.mesh"));
        let queries = sample(&read_queries(&data.join(folder).join(scenario))?, rows);
        Ok(Workload { name, mesh: read_mesh(&file)?, file, queries })
    };
    chosen.map(load).collect()
}

pub fn read_mesh(file: &Path) -> Result<NavMesh, Error> {
    let flat = match open(file, &OpenOptions::default())? {
        Map::Mesh(map) => map.mesh.flat(),
        _ => None,
    };
    flat.ok_or_else(|| Error::bad_input("this is not a flat navmesh").in_file(file))
}

fn read_queries(file: &Path) -> Result<Vec<[Point; 2]>, Error> {
    let (mut reader, mut queries) = (Reader::default(), Vec::new());
    for line in read_text(file)?.lines() {
        match reader.line(line)? {
            Some(Row::Query { from, to, .. }) => {
                queries.push([from, to].map(|at| at.map(f64::from)))
            }
            Some(Row::MeshQuery { from, to, .. }) => queries.push([from, to]),
            _ => {}
        }
    }
    Ok(queries)
}
