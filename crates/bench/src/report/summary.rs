//! Derives the summary of the performance page from the page's own tables.

/// Where a row of the summary gets its figure.
struct Source {
    /// The name of the table.
    table: &'static str,
    /// The rows to read are those that contain this text.
    rows: &'static str,
    column: &'static str,
}

const fn mean(table: &'static str, column: &'static str) -> Source {
    Source { table, rows: "mean", column }
}

const fn range(table: &'static str, rows: &'static str, column: &'static str) -> Source {
    Source { table, rows, column }
}

const ASTAR: &str = "`pathfinding`'s A*";
const POLYANYA: &str = "The `polyanya` crate";

/// Each row's case, its peer, and its source.
const ROWS: &[(&str, &str, Source)] = &[
    ("[Grids](#grids), `astar`", ASTAR, mean("speed", "`astar`")),
    ("[Grids](#grids), `auto` with no preparation", ASTAR, mean("speed", "`auto`")),
    (
        "[Prepared grids](#prepared-grids) that are not random noise",
        ASTAR,
        mean("prepared", "Prepared"),
    ),
    ("[Terrain](#terrain)", ASTAR, mean("terrain", "Patches")),
    ("[Terrain](#terrain), prepared", ASTAR, mean("prepared-terrain", "Prepared")),
    (
        "[Terrain](#terrain), prepared, with four edits before each query",
        ASTAR,
        mean("terrain", "Patches, with edits"),
    ),
    ("[Ten edits](#edits) before each query", ASTAR, mean("edits", "Speed-up")),
    ("[HPA*](#hpa), not exact", ASTAR, range("hpa", "**Mean** | wayfare", "Speed-up")),
    ("[Hexes](#sizes-profiles-links-and-hexes)", ASTAR, mean("needs", "Hexes")),
    ("[Voxels](#voxels)", ASTAR, range("voxels", "", "Speed-up")),
    ("[Flow fields](#flow-fields)", "`pathfinding`'s Dijkstra", mean("flow", "Speed-up")),
    ("[Prepared graphs](#graphs)", "`fast_paths`", range("graphs", "", "Speed-up")),
    ("[Navmeshes](#navmeshes)", POLYANYA, range("navmesh", "| `polyanya` |", "Times the crate")),
    (
        "[Navmeshes](#navmeshes)",
        "Detour, which is not exact",
        range("navmesh", "| `polyanya` |", "Times Detour"),
    ),
    (
        "[Navmeshes](#navmeshes), prepared",
        POLYANYA,
        range("navmesh", "prepared", "Times the crate"),
    ),
    ("[Crowds](#crowds)", "DetourCrowd", range("crowd-speed", "DetourCrowd", "Ratio")),
    ("[Crowds](#crowds)", "`landmass`", range("crowd-speed", "`landmass`", "Ratio")),
];

/// Builds the summary. `table` gives the text of a table by its name. A case that was not measured has no row.
pub fn derive<'a>(table: impl Fn(&str) -> Option<&'a str>) -> String {
    let rows = ROWS.iter().filter_map(|(case, peer, source)| {
        let figure = source.read(table(source.table)?)?;
        Some(format!("| {case} | {peer} | {figure} |\n"))
    });
    format!("| Case | Compared with | Times as fast |\n|---|---|--:|\n{}", String::from_iter(rows))
}

impl Source {
    /// The figure as the table prints it. For several rows, the lowest and the highest.
    fn read(&self, table: &str) -> Option<String> {
        let mut lines = table.lines().take_while(|line| line.starts_with('|'));
        let column = cells(lines.next()?).position(|name| name == self.column)?;
        let mut figures: Vec<(f64, &str)> = lines
            .filter(|line| line.contains(self.rows))
            .filter_map(|line| cells(line).nth(column))
            .filter_map(|cell| Some((cell.parse().ok()?, cell)))
            .collect();
        figures.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (lowest, highest) = (figures.first()?.1, figures.last()?.1);
        Some(if lowest == highest { lowest.into() } else { format!("{lowest} to {highest}") })
    }
}

/// The cells of a row, without their padding and bold marks.
fn cells(row: &str) -> impl Iterator<Item = &str> {
    row.split('|').map(|cell| cell.trim_matches([' ', '*']))
}
