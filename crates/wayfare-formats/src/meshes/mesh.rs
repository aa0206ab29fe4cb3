//! Polyanya's `.mesh` files, versions 2 and 3.
//!
//! ```
//! let mesh = wayfare_formats::mesh::read("mesh\n3\n3 1\n0 0\n4 0\n0 3\n1 3  1 2 3  0 0 0")?;
//! assert_eq!(mesh.path([4.0, 0.0], [0.0, 3.0])?.cost(), Some(5.0));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use std::str::FromStr;

use wayfare::NavMesh;

use super::indexed::{IndexedMesh, edges};
use crate::error::Error;
use crate::input::lines::{Line, field, lines};

/// Reads a mesh. Text above the header, and comments after `//` or `#`, are skipped.
pub fn read(text: &str) -> Result<NavMesh, Error> {
    let words = lines(text).skip_while(|line| line.after("mesh").is_none()).flat_map(|line| {
        let words = line.text.split_whitespace().take_while(|word| !word.starts_with(['/', '#']));
        words.map(move |word| (word, line))
    });
    let mut input = Tokens { words, last: None };
    input.advance();
    let version: u32 = input.next("the version", "2 or 3")?;
    if !matches!(version, 2 | 3) {
        return Err(
            input.error(format!("version {version} of the mesh format is not read; use 2 or 3"))
        );
    }
    let (vertex_count, polygon_count) =
        (input.count("the count of vertices")?, input.count("the count of polygons")?);
    let mut vertices: Vec<[f64; 2]> = Vec::new();
    for _ in 0..vertex_count {
        vertices.push([
            input.next("a vertex's x", "a number")?,
            input.next("a vertex's y", "a number")?,
        ]);
        if version == 2 {
            for _ in 0..input.count("a vertex's count of polygons")? {
                input.next::<i64>("a polygon at a vertex", "its number, or -1")?;
            }
        }
    }
    let (first, mut builder, mut starts) =
        (usize::from(version == 3), NavMesh::builder(), Vec::new());
    for number in first..first + polygon_count {
        let is_walkable = version == 2 || input.count("whether a polygon can be walked on")? != 0;
        let (count, mut ring) = (input.count("a polygon's count of vertices")?, Vec::new());
        starts.push(input.line());
        for _ in 0..count {
            let vertex = input.count("a polygon's vertex")?;
            ring.push(*vertices.get(vertex.wrapping_sub(first)).ok_or_else(|| {
                input.error(format!("polygon {number} has vertex {vertex}, and there is none; number the {vertex_count} vertices from {first}"))
            })?);
        }
        for edge in 0..count {
            let neighbour: i64 = input.next("a polygon's neighbour", "a whole number")?;
            if neighbour >= (first + polygon_count) as i64 {
                return Err(input.error(format!("polygon {number} has neighbour {neighbour}, and there is none; number the {polygon_count} polygons from {first}")));
            } else if neighbour < first as i64 && is_walkable {
                builder.wall(ring[(edge + count - 1) % count], ring[edge]);
            }
        }
        if is_walkable {
            builder.number(number).polygon(ring);
        }
    }
    if input.advance().is_some() {
        return Err(input.error(format!(
            "there is more after the {polygon_count} polygons that the header counts; correct the counts"
        )));
    }
    builder.build().map_err(|error| match error.polygon() {
        Some(number) => Error::from(error).at_line(starts[number - first]),
        None => error.into(),
    })
}

/// Writes version 3, which has no terrain classes or links.
pub fn write(mesh: &NavMesh) -> Result<String, Error> {
    let IndexedMesh { vertices, faces, owners, fences, .. } =
        IndexedMesh::new(&mesh.clone().into())?;
    let mut text = format!("mesh\n3\n{} {}\n", vertices.len(), faces.len());
    text.extend(vertices.iter().map(|[x, _, y]| format!("{x} {y}\n")));
    for (face, _) in &faces {
        text += &format!("1 {}", face.len());
        text.extend(face.iter().map(|vertex| format!(" {}", vertex + 1)));
        text.extend(edges(face).map(|[from, to]| {
            let sign = if fences.contains(&[from.min(to), from.max(to)]) { "-" } else { "" };
            format!(" {sign}{}", owners.get(&[to, from]).map_or(0, |face| face + 1))
        }));
        text.push('\n');
    }
    Ok(text)
}

/// The words of the file, which may be spread over lines in any way.
struct Tokens<'a, I> {
    words: I,
    last: Option<(&'a str, Line<'a>)>,
}

impl<'a, I: Iterator<Item = (&'a str, Line<'a>)>> Tokens<'a, I> {
    fn advance(&mut self) -> Option<&'a str> {
        Some(self.last.insert(self.words.next()?).0)
    }

    fn next<T: FromStr>(&mut self, what: &str, form: &str) -> Result<T, Error> {
        let word = self.advance().ok_or_else(|| {
            let message = format!(
                "the file ends before {what}; copy it again, or correct the counts in its header"
            );
            Error::bad_input(message).at_line(self.line())
        })?;
        field(word, what, form).map_err(|error| self.locate(error))
    }

    fn count(&mut self, what: &str) -> Result<usize, Error> {
        self.next::<u32>(what, "a whole number from 0").map(|count| count as usize)
    }

    fn line(&self) -> usize {
        self.last.map_or(1, |(_, line)| line.number)
    }

    fn error(&self, message: String) -> Error {
        self.locate(Error::bad_input(message))
    }

    /// Gives an error the location of the last word that was read.
    fn locate(&self, error: Error) -> Error {
        self.last.iter().fold(error, |error, (word, line)| line.locate(word, error))
    }
}
