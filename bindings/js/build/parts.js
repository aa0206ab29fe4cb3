// The parts of the engine. Each can be imported as "wayfare/NAME", and comes after the parts that it needs.
//
// `calls` matches the functions of wayfare.h that are its entries. The core gets those that no part matches.
// `gates` match the paths of Rust functions that run only when the part is in use. In Rust, each is marked
// `#[cfg_attr(target_family = "wasm", inline(never))]`. A pattern must match no function that another part can run.

/** The methods through which a search enters a kind of map. */
const engineOf = (kind) => new RegExp(`^wayfare::${kind}::engine::.*Engine<.*>::(begin|advance|reachable|build_tables)$`);

export const PARTS = {
  core: {},
  grids: { calls: /^map_(from_(text|walls|costs)|set|set_cost|fill|fill_cost|set_passage)$/, gates: [engineOf("grid")] },
  graphs: { calls: /^map_(from_edges|ids?|node_at|geojson)$/, gates: [engineOf("graph"), /GraphMap>?::node_at$/] },
  navmeshes: {
    calls: /^(map_(from_polygons|polygons|changed|.*(obstacle.*|paint|tiles?))|raycast|slide|closest|height|random_point)$/,
    gates: [engineOf("navmesh"), /^wayfare::navmesh::codec::.*::read$/],
  },
  voxels: { needs: ["grids"], gates: [engineOf("voxel"), /^wayfare::voxel::codec::.*::read$/, /::Voxels::(write_all|edit_links)$/] },
  links: { calls: /^map_(add_link|remove_link|unlink)$/, gates: [/::LinkEdit::apply$/] },
  costmaps: { needs: ["grids"], calls: /^map_(with_costmap|cell_costs|costmap_values)$/ },
  hpa: { needs: ["grids"], gates: [/::HpaSearch::(begin|advance)$/, /hpa::builder::LevelBuilder as .*::resume$/] },
  "dstar-lite": { gates: [/replan::planner::Planner<W>>?::(begin|drive)$/] },
  radius: { needs: ["navmeshes"], gates: [/navmesh::erode::builder::ViewBuilder as .*::resume$/, /navmesh::radius::.*::(begin|finish)_on_view$/] },
  "any-angle": {
    needs: ["grids", "navmeshes"],
    gates: [/::AnyAngleSearch::(begin|advance)$/, /::linked_mesh$/, /::mesh_without_walls$/, /::GridMesh::whole$/],
  },
  prepare: {
    calls: /^map_prepare$/,
    gates: [
      /::(GridHierarchy|PackedLabels>?|graph::hubs::Hubs|HubLabels>?|RelaxedSearch)::(begin|advance)$/,
      /::IndexBound::set$/,
      /::CheckedLookup::begin$/,
      /^wayfare::.*::read_(index|angles)$/,
    ],
  },
  saving: { calls: /^(map_(save|from_saved)|check_save_name)$/ },
  stepping: { calls: /^(search|scheduler)_/ },
  fields: { calls: /^(range$|mesh_range_|flow_)/ },
  watcher: { calls: /^watcher_/ },
  explain: { calls: /^(explain|map_info)$/ },
  trace: { gates: [/::TraceWriter<W>::tracer::/] },
  crowds: { needs: ["radius"], calls: /^(crowd|agent)_/ },
  fleets: { calls: /^(fleet|reservations)_/ },
  vehicles: { needs: ["grids"], calls: /^(drive$|vehicle_)/ },
  routing: { calls: /^(cost_table|k_paths)$/ },
  "arc-overlay": { needs: ["graphs"], calls: /^options_set_arc_overlay$/, gates: [/::with_arc_overlay$/, /::arcs::(parse|place)_arcs$/] },
  bake: { needs: ["navmeshes"], calls: /^map_(bake_triangles|set_geometry|set_box|remove_geometry|rebake)$/ },
  readers: {
    needs: ["graphs", "voxels", "any-angle", "prepare", "saving", "bake"],
    calls: /^map_(read|bake_bytes)$/,
    gates: [/::Repair::apply$/],
  },
};
