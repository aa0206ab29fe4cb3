//! Saving a live level. The manual's page on the `.wayfare` file has the layout.

use wayfare::{Error, Up};

use super::Bake;
use super::config::Config;
use super::geometry::{Geometry, Surface, Triangle};
use super::live::LiveLevel;
use super::object::Object;
use crate::bad_input;

const VERSION: u32 = 1;

impl LiveLevel {
    /// Its settings and objects, and the tiles that are out of date. Save its mesh with it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Config {
            radius,
            height,
            climb,
            slope,
            cell_size,
            cell_height,
            jump_down,
            jump_across,
            ..
        } = self.config;
        let mut out = Vec::from(VERSION.to_le_bytes());
        let numbers = [
            radius,
            height,
            climb,
            slope,
            cell_size,
            cell_height,
            self.tile_size(),
            jump_down,
            jump_across,
        ];
        out.extend(numbers.into_iter().flat_map(f64::to_le_bytes));
        out.push(u8::from(self.config.up == Up::Z));
        put_list(&mut out, self.objects.iter(), |out, (name, object)| {
            let Geometry { triangles, surfaces, volumes, groups } = &object.geometry;
            put_text(out, name);
            put_list(out, groups.iter(), put_text);
            put_list(out, triangles.iter().zip(surfaces), |out, (triangle, surface)| {
                put_triangle(out, triangle);
                out.extend([surface.area as u8, u8::from(surface.is_double_sided)]);
            });
            put_list(out, volumes.iter(), |out, (triangles, area)| {
                out.push(*area as u8);
                put_list(out, triangles.iter(), put_triangle);
            });
        });
        put_list(&mut out, self.dirty.keys(), |out, tile| {
            out.extend(tile.iter().flat_map(|at| at.to_le_bytes()))
        });
        out
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. The level rebakes on one thread until
    /// [`set_threads`](Self::set_threads) says otherwise.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let input = &mut Reader(bytes);
        if u32::from_le_bytes(input.bytes()?) != VERSION {
            return Err(bad_input(
                "the level is from a newer release; update wayfare, or bake it again",
            ));
        }
        let [
            radius,
            height,
            climb,
            slope,
            cell_size,
            cell_height,
            tile_size,
            jump_down,
            jump_across,
        ] = input.numbers()?;
        let agent = Bake::new().radius(radius).height(height).climb(climb).slope(slope);
        let cells = agent.cell_size(cell_size).cell_height(cell_height).tile_size(tile_size);
        let up = if input.bytes()? == [0] { Up::Y } else { Up::Z };
        let config = Config::new(&cells.jump_down(jump_down).jump_across(jump_across).up(up));
        let mut level = Self::new(config.map_err(|_| damaged())?, 1);
        for (name, geometry) in input.list(|input| Ok((input.text()?, input.geometry()?)))? {
            let object = Object::new(&level.config, geometry)
                .ok()
                .filter(|_| !level.objects.contains_key(&name));
            level.insert(&name, object.ok_or_else(damaged)?);
        }
        let tile = |input: &mut Reader| {
            Ok(([i32::from_le_bytes(input.bytes()?), i32::from_le_bytes(input.bytes()?)], 0))
        };
        level.dirty = input.list(tile)?.into_iter().collect();
        if input.0.is_empty() { Ok(level) } else { Err(damaged()) }
    }
}

fn put_list<T>(
    out: &mut Vec<u8>,
    items: impl ExactSizeIterator<Item = T>,
    put: impl Fn(&mut Vec<u8>, T),
) {
    out.extend((items.len() as u64).to_le_bytes());
    items.for_each(|item| put(out, item));
}

fn put_text(out: &mut Vec<u8>, text: impl AsRef<str>) {
    put_list(out, text.as_ref().bytes(), Vec::push);
}

fn put_triangle(out: &mut Vec<u8>, triangle: &Triangle) {
    out.extend(triangle.as_flattened().iter().flat_map(|at| at.to_le_bytes()));
}

fn damaged() -> Error {
    bad_input("the saved level is damaged; bake it again from its source")
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (first, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        self.0 = rest;
        Ok(*first)
    }

    fn numbers<const N: usize>(&mut self) -> Result<[f64; N], Error> {
        let mut numbers = [0.0; N];
        numbers
            .iter_mut()
            .try_for_each(|number| self.bytes().map(|bytes| *number = f64::from_le_bytes(bytes)))?;
        Ok(numbers)
    }

    /// Every item takes at least a byte, so a forged count cannot use up memory.
    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        (0..u64::from_le_bytes(self.bytes()?)).map(|_| item(self)).collect()
    }

    fn text(&mut self) -> Result<String, Error> {
        String::from_utf8(self.list(|input| input.bytes().map(|[byte]| byte))?)
            .map_err(|_| damaged())
    }

    fn triangle(&mut self) -> Result<Triangle, Error> {
        Ok([self.numbers()?, self.numbers()?, self.numbers()?])
    }

    fn geometry(&mut self) -> Result<Geometry, Error> {
        let groups = self.list(Self::text)?;
        let faces = self.list(|input| {
            let (triangle, [area, sides]) = (input.triangle()?, input.bytes()?);
            Ok((triangle, Surface { area: area.into(), is_double_sided: sides != 0 }))
        })?;
        let volumes = self.list(|input| {
            let [area] = input.bytes()?;
            Ok((input.list(Self::triangle)?, area.into()))
        })?;
        let (triangles, surfaces) = faces.into_iter().unzip();
        Ok(Geometry { triangles, surfaces, volumes, groups })
    }
}
