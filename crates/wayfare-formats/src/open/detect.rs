//! Detects the format of a file from its name and its contents.

use std::path::Path;

use super::foreign;
use crate::error::Error;
use crate::graphs::{edge_list, geojson, graphml};
use crate::grids::{image, ldtk, npy, ros, table, tiled, voxel};
use crate::input::lines::{Line, empty_file, lines};
use crate::meshes::gltf;
use crate::options::OpenOptions;

/// The formats that are told before a file is decoded as UTF-8.
#[derive(Clone, Copy)]
pub enum Binary {
    Glb,
    Image,
    Npy,
    /// Modelling tools write names and comments in the system's own encoding.
    Obj,
    Prepared,
}

impl Binary {
    pub fn of(bytes: &[u8], name: &Path) -> Option<Self> {
        let is_named = |extensions: &[&str]| is_named(name, extensions);
        Some(if is_named(&["wayfare"]) || wayfare::MapFile::is_one(bytes) {
            Self::Prepared
        } else if is_named(&["glb"]) || gltf::is_binary(bytes) {
            Self::Glb
        } else if is_named(&["png", "pgm", "bmp"]) || image::recognizes(bytes) {
            Self::Image
        } else if is_named(&["npy", "npz"]) || npy::recognizes(bytes) {
            Self::Npy
        } else {
            return is_named(&["obj"]).then_some(Self::Obj);
        })
    }

    /// The options that this format's reader uses for any file, by their flags.
    pub fn options(self) -> &'static [&'static str] {
        match self {
            Self::Image => &["cells", "threshold", "inflate"],
            Self::Npy => &["cells"],
            Self::Glb | Self::Obj | Self::Prepared => &[],
        }
    }
}

#[derive(Clone, Copy)]
pub enum Format {
    Dimacs,
    EdgeList,
    GeoJson,
    Gltf,
    GraphMl,
    JsonTable,
    JsonText,
    Ldtk,
    Mesh,
    MovingAi,
    NodeLink,
    Obj,
    Outline,
    Patches,
    Ros,
    Table,
    Text,
    Tiled,
    Voxels,
}

impl Format {
    /// The options that this format's reader uses, by their flags.
    pub fn options(self) -> &'static [&'static str] {
        use Format::*;
        match self {
            EdgeList | GeoJson | GraphMl | NodeLink => &["cost-from", "directed"],
            JsonTable | Table => &["cells"],
            Ldtk => &["walls", "floor", "level"],
            Ros => &["inflate", "world"],
            Tiled => &["walls", "floor", "cost-from", "shapes"],
            Dimacs | Gltf | JsonText | Mesh | MovingAi | Obj | Outline | Patches | Text
            | Voxels => &[],
        }
    }

    /// Detects the format from the file's name if that decides it, and otherwise from the text.
    pub fn of(text: &str, name: &Path, options: &OpenOptions) -> Result<Self, Error> {
        let is_named = |extensions: &[&str]| is_named(name, extensions);
        Ok(if graphml::recognizes(text) {
            Self::GraphMl
        } else if geojson::recognizes(text) {
            Self::GeoJson
        } else if is_named(&["gltf"]) || gltf::recognizes(text) {
            Self::Gltf
        } else if is_named(&["ldtk", "ldtkl"]) || ldtk::recognizes(text) {
            Self::Ldtk
        } else if is_named(&["tmx", "tmj"]) || tiled::recognizes(text) {
            Self::Tiled
        } else if is_named(&["yaml", "yml"]) || !is_named(&["csv", "tsv"]) && ros::recognizes(text)
        {
            Self::Ros
        } else {
            foreign::check_text(text)?;
            match (is_named(&["graphml"]), is_named(&["geojson"])) {
                (true, _) => Self::GraphMl,
                (_, true) => Self::GeoJson,
                _ => Self::of_contents(text, options)?,
            }
        })
    }

    fn of_contents(text: &str, options: &OpenOptions) -> Result<Self, Error> {
        let start = text.trim_start();
        let last = start
            .trim_end()
            .rsplit('\n')
            .next()
            .filter(|line| !line.is_empty())
            .ok_or_else(empty_file)?;
        if start.starts_with('{') {
            return Ok(Self::of_object(start));
        }
        if let Some(at) = table::opening(text) {
            return Ok(if start.starts_with('[') && text[at + 1..].trim_start().starts_with('"') {
                Self::JsonText
            } else {
                Self::JsonTable
            });
        }
        // A header may come after comments or a title.
        for line in lines(text).filter(|line| line.after("c").is_none()).take(8) {
            let starts_with_digit =
                |rest: &str| rest.starts_with(|digit: char| digit.is_ascii_digit());
            if line.after("p").is_some_and(|rest| rest.to_ascii_lowercase().starts_with("sp")) {
                return Ok(Self::Dimacs);
            } else if line.after("mesh").is_some_and(|rest| {
                starts_with_digit(rest) || rest.is_empty() && last.contains(' ')
            }) {
                return Ok(Self::Mesh);
            } else if voxel::header(line.text).is_some() {
                return Ok(Self::Voxels);
            } else if line.after("patches").is_some_and(starts_with_digit) {
                return Ok(Self::Patches);
            } else if line.after("height").or(line.after("width")).is_some_and(starts_with_digit) {
                return Ok(Self::MovingAi);
            } else if line.after("version").is_some_and(starts_with_digit) {
                let message =
                    "this is a scenario, not a map; give its map first and this file after it";
                return Err(Error::bad_input(message).at_line(line.number));
            }
        }
        if lines(text).filter(|line| !line.text.starts_with('#')).take(64).any(is_vertex) {
            return Ok(Self::Obj);
        }
        let is_json =
            |line: Line| line.text.starts_with(['{', '[']) && last.trim().ends_with(['}', ']']);
        if let Some(line) = lines(text).take(8).find(|&line| is_json(line)) {
            let message = "JSON begins here, with other text above it; remove that text";
            return Err(Error::bad_input(message).at_line(line.number));
        }
        if options.directed.is_some() || edge_list::recognizes(text) {
            return Ok(Self::EdgeList);
        }
        Ok(if is_table(text, last.trim(), options) { Self::Table } else { Self::Text })
    }

    /// Classifies a JSON object by its keys. It is not parsed, because it may be large or invalid.
    fn of_object(text: &str) -> Self {
        let has = |key: &str| {
            let key = format!("\"{key}\"");
            // `contains` is several times faster than `split`, so it runs first.
            text.contains(&key)
                && text.split(&key).skip(1).any(|rest| rest.trim_start().starts_with(':'))
        };
        let is_graph = || has("edges") || has("links");
        if has("asset") && (has("accessors") || !is_graph()) {
            Self::Gltf
        } else if (has("outline") || has("obstacles")) && !is_graph() {
            Self::Outline
        } else {
            Self::NodeLink
        }
    }
}

pub fn is_named(name: &Path, extensions: &[&str]) -> bool {
    let own = name.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

/// Whether a line is a vertex of an OBJ file, and could not be a row of a text grid.
fn is_vertex(line: Line) -> bool {
    let numbers = || line.after("v").into_iter().flat_map(str::split_whitespace).take(3);
    numbers().filter(|word| word.contains(|digit: char| digit.is_ascii_digit())).count() == 3
        && numbers().any(|word| word.len() > 1 || word == "0")
}

/// Whether a text is a table of numbers and not a text grid. It looks at the rows that are as long
/// as the last one.
fn is_table(text: &str, last: &str, options: &OpenOptions) -> bool {
    let rows = || lines(text).map(|line| line.text).filter(|row| row.len() == last.len());
    let has = |character: char| rows().any(|row| row.contains(character));
    let fields =
        |row| str::split(row, [' ', '\t', ',', ';', '"']).filter(|field| !field.is_empty());
    if fields(last).eq([last]) {
        // Rows of digits are a text grid unless they hold a 0, which a text grid cannot.
        let told = || options.cells.is_some() || has('0');
        return last.parse::<f64>().is_ok() && told() && !has('#');
    }
    let marks: &[char] = if has('0') { &['.', '#'] } else { &['.', '#', 'S', 'G'] };
    let has_mark = |row: &str| marks.iter().any(|&mark| row.contains(mark));
    !rows().any(|row| has_mark(row) && fields(row).all(|field| field.len() == 1))
}
