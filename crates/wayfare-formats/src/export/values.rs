//! Writing Nav2's values of a grid's cells.

use std::path::Path;

use super::{Export, delimiter, extension};
use crate::error::Error;
use crate::grids::npy;
use crate::map::Map;

impl Export {
    /// The contents of a `.npy`, `.pgm`, `.csv` or `.tsv` file that holds a grid's
    /// [`costmap_values`](crate::GridMap::costmap_values).
    pub fn costmap_values(map: &Map, file: &Path) -> Result<Vec<u8>, Error> {
        let refuse = |message: &str| Error::bad_input(message).in_file(file);
        let Map::Grid(map) = map else {
            return Err(refuse("only a grid has the values of a costmap; remove --costmap-values"));
        };
        let (values, [width, height]) = (map.costmap_values(), map.axes.size());
        match &*extension(file) {
            "npy" => npy::array([height as u64, width as u64], values.into_iter())
                .map_err(|error| Error::io(file, &error)),
            "pgm" => Ok([format!("P5\n{width} {height}\n255\n").into_bytes(), values].concat()),
            format @ ("csv" | "tsv") => {
                let between = delimiter(format).to_string();
                let line = |row: &[u8]| {
                    Vec::from_iter(row.iter().map(u8::to_string)).join(&between) + "\n"
                };
                Ok(String::from_iter(values.chunks(width).map(line)).into())
            }
            _ => Err(refuse(
                "this format cannot hold a costmap's values; write .npy .pgm .csv or .tsv",
            )),
        }
    }
}
