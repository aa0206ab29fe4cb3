//! A grid, or one slice of voxels.

use wayfare::{Cell, ErrorKind, Grid};
use wayfare_api::{Error, Options, Site};
use wayfare_formats::{GridMap, Map};

use super::terrain::{Ground, Terrain};
use super::tiling::Tiling;
use super::{Fit, Stage, Tint, by_colour};
use crate::colours::{BLOCKED, Colour, EDGE, FAINT_INK, INK, PAPER, RULE, WALL};
use crate::output::font;
use crate::shapes::{Mosaic, Pen, Shape, Xy};
use crate::sheet::Key;

const MAX_TILES: usize = 1 << 26;
/// In pixels: the largest tile, and the smallest that is outlined, and that is written on.
const SIDES: [f64; 3] = [56.0, 7.0, 17.0];
const RULER_TEXT: f32 = 10.0;

pub struct Tiles<'a> {
    map: &'a Map,
    /// The map itself, or for voxels a grid that is the size of a slice.
    flat: GridMap,
    z: i32,
    tiling: Tiling,
    fit: Fit,
    terrain: Terrain,
    colours: Vec<Colour>,
    /// The letters and costs on large tiles.
    marks: Vec<Shape>,
}

impl<'a> Tiles<'a> {
    pub fn new(map: &'a Map, options: &Options, room: f32, z: i32) -> Result<Self, Error> {
        let (flat, profile) = (flat(map, z)?, options.costs(map)?);
        let (axes, grid) = (flat.axes, flat.grid.clone());
        let cells = || axes.tiles().filter_map(|tile| axes.cell(tile));
        let ground = |cell @ [x, y]: Cell| match map {
            Map::Voxels(map) => Ground::new(
                map.voxels.get([x, y, z]).unwrap_or('#'),
                None,
                map.voxels.cost([x, y, z]),
                &profile,
            ),
            _ => Ground::new(
                grid.get(cell).unwrap_or('#'),
                grid.label(cell),
                grid.cost(cell),
                &profile,
            ),
        };
        let (tiling, terrain) =
            (Tiling::of(&axes, options.moves_on(map).hex()), Terrain::of(cells().map(ground)));
        let colours = cells().map(|cell| terrain.colour(ground(cell))).collect();
        let mut tiles = Self {
            map,
            fit: fit(&flat, tiling, room),
            flat,
            z,
            tiling,
            terrain,
            colours,
            marks: Vec::new(),
        };
        if tiles.fit.scale >= SIDES[2] {
            let mark = |(part, cell)| {
                let (text, side) = (ground(cell).mark()?, tiles.spacing());
                let size = (0.45 * side).min(15.0).min(8.0 * side / font::width(&text, 10.0));
                Some(Shape::text(
                    text,
                    tiles.centre(part),
                    size,
                    if tiles.colours[part] == BLOCKED { PAPER } else { INK },
                    0.5,
                ))
            };
            tiles.marks = cells().enumerate().filter_map(mark).collect();
        }
        Ok(tiles)
    }

    fn cell(&self, part: usize) -> Cell {
        let ([left, top], [width, _]) = (self.flat.axes.first(), self.flat.axes.size());
        self.flat
            .axes
            .cell([left + (part % width) as i32, top + (part / width) as i32])
            .unwrap_or_default()
    }

    fn outline(&self, part: usize, corners: &[[f64; 2]]) -> Vec<Xy> {
        let [x, y] = self.tiling.place(self.cell(part).map(f64::from));
        corners.iter().chain(&corners[..1]).map(|[dx, dy]| self.fit.at([x + dx, y + dy])).collect()
    }

    /// Where several tiles share a pixel, it has their mean colour.
    fn mosaic(&self, colour: impl Fn(usize) -> Colour) -> Mosaic {
        let ([width, height], size) =
            (self.flat.axes.size(), self.fit.inner().map(|side| side.max(1.0)));
        let block = (1.0 / self.fit.scale - 1e-6).ceil().max(1.0) as usize;
        let mean = |[left, top]: [usize; 2]| {
            let parts = (top..height.min(top + block))
                .flat_map(|y| (left..width.min(left + block)).map(move |x| y * width + x));
            let add = |(sums, count): ([u32; 3], u32), own: Colour| {
                ([0, 1, 2].map(|at| sums[at] + u32::from(own[at])), count + 1)
            };
            let (sums, count) = parts.map(&colour).fold(([0; 3], 0), add);
            sums.map(|sum| (sum / count) as u8)
        };
        let corners = (0..height)
            .step_by(block)
            .flat_map(|top| (0..width).step_by(block).map(move |left| [left, top]));
        let colours = if block == 1 {
            (0..self.parts()).map(&colour).collect()
        } else {
            corners.map(mean).collect()
        };
        Mosaic { corner: self.fit.margin, size, columns: width.div_ceil(block), colours }
    }

    /// The lines between square tiles, if they are large, and around them all.
    fn rules(&self) -> Vec<Shape> {
        let ([left, top], [width, height], side) =
            (self.fit.margin.map(|at| at - 0.5), self.fit.inner(), self.spacing());
        let (right, bottom, [columns, rows]) = (left + width, top + height, self.flat.axes.size());
        let down =
            (1..columns).map(|x| left + x as f32 * side).map(|x| vec![[x, top], [x, bottom]]);
        let across = (1..rows).map(|y| top + y as f32 * side).map(|y| vec![[left, y], [right, y]]);
        let lines = down.chain(across).take_while(|_| self.fit.scale >= SIDES[1]).collect();
        let border = vec![
            [left, top],
            [right + 1.0, top],
            [right + 1.0, bottom + 1.0],
            [left, bottom + 1.0],
            [left, top],
        ];
        vec![
            Shape::Stroke(lines, Pen::new(RULE, 0.6)),
            Shape::Stroke(vec![border], Pen::new(EDGE, 1.0)),
        ]
    }

    /// The numbers of some columns and rows.
    fn rulers(&self) -> impl Iterator<Item = Shape> {
        let (first, size) = (self.flat.axes.first(), self.flat.axes.size());
        (0..2).flat_map(move |axis| {
            let centre = move |place: usize| self.centre(place * [1, size[0]][axis])[axis];
            let pitch = ((centre(size[axis] - 1) - centre(0)) / (size[axis] - 1) as f32)
                .min(self.spacing() * 2.0);
            let steps = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i32.pow(power)));
            let step = { steps }
                .find(|&step| step as f32 * pitch >= if step == 1 { 17.0 } else { 44.0 })
                .unwrap_or(i32::MAX);
            let numbered =
                (0..size[axis]).zip(first[axis]..).filter(move |(_, number)| number % step == 0);
            numbered.map(move |(place, number)| match axis {
                0 => Shape::text(
                    number.to_string(),
                    [centre(place), self.fit.margin[1] - 9.0],
                    RULER_TEXT,
                    FAINT_INK,
                    0.5,
                ),
                _ => Shape::text(
                    number.to_string(),
                    [self.fit.margin[0] - 5.0, centre(place)],
                    RULER_TEXT,
                    FAINT_INK,
                    1.0,
                ),
            })
        })
    }
}

fn flat(map: &Map, z: i32) -> Result<GridMap, Error> {
    let check = |[width, height]: [usize; 2]| match width * height {
        0..=MAX_TILES => Ok(()),
        _ => Err(Error::bad_input(format!(
            "{width}x{height} cells are past the limit of {MAX_TILES} for a picture; draw a part of the map"
        ))),
    };
    match map {
        Map::Grid(map) => check(map.axes.size()).map(|()| map.clone()),
        Map::Voxels(map) => match map.voxels.size() {
            [width, height, depth] if (0..depth as i32).contains(&z) => {
                check([width, height])?;
                Ok(Grid::from_walls(width, height, |_| false)?.into())
            }
            [.., depth] => Err(Error::new(
                ErrorKind::OutOfBounds,
                format!("z cannot be {z}; use 0 to {}", depth - 1),
            )),
        },
        _ => Err(Map::only_patches()),
    }
}

/// Squares take whole pixels, or share them evenly.
fn fit(GridMap { axes, .. }: &GridMap, tiling: Tiling, room: f32) -> Fit {
    let ([left, top], [width, height]) = (axes.first(), axes.size().map(|side| side as i32));
    let near_ends =
        |first: i32, count: i32| [0, 1, count - 2, count - 1].map(|place| first + place);
    let tiles =
        near_ends(left, width).into_iter().flat_map(|x| near_ends(top, height).map(|y| [x, y]));
    let centres =
        tiles.filter_map(|tile| axes.cell(tile)).map(|cell| tiling.place(cell.map(f64::from)));
    let corners = centres
        .flat_map(|[x, y]| tiling.corners().into_iter().map(move |[dx, dy]| [x + dx, y + dy]));
    let ruler = [top, top + height].map(|row| font::width(&row.to_string(), RULER_TEXT));
    let fit = Fit::around(corners, [(ruler[0].max(ruler[1]) + 6.0).ceil(), 18.0]).within(room);
    Fit {
        scale: if fit.scale >= 1.0 {
            fit.scale.floor().min(SIDES[0])
        } else {
            1.0 / (1.0 / fit.scale).ceil()
        },
        ..fit
    }
}

impl Stage for Tiles<'_> {
    fn size(&self) -> Xy {
        [0, 1].map(|axis| self.fit.margin[axis] + self.fit.inner()[axis] + 4.0)
    }

    fn spacing(&self) -> f32 {
        self.fit.scale as f32
    }

    fn parts(&self) -> usize {
        self.colours.len()
    }

    fn centre(&self, part: usize) -> Xy {
        self.between_cells(self.cell(part).map(f64::from))
    }

    fn part(&self, site: Site) -> Option<usize> {
        let ([x, y], [left, top]) = match site {
            Site::Cell(cell) => (self.flat.axes.tile(cell), self.flat.axes.first()),
            Site::Voxel([x, y, z]) if z == self.z => ([x, y], [0, 0]),
            _ => return None,
        };
        self.flat
            .axes
            .cell([x, y])
            .map(|_| (y - top) as usize * self.flat.axes.size()[0] + (x - left) as usize)
    }

    fn at(&self, site: Site) -> Xy {
        let (Site::Cell([x, y]) | Site::Voxel([x, y, _])) = site else { return [0.0; 2] };
        self.between_cells([x, y].map(f64::from))
    }

    fn between_cells(&self, place: [f64; 2]) -> Xy {
        self.fit.at(self.tiling.place(place))
    }

    fn links(&self) -> Vec<[Site; 2]> {
        match self.map {
            Map::Voxels(map) => map
                .voxels
                .links()
                .filter(|link| link.0[2] == self.z || link.1[2] == self.z)
                .map(|(from, to, _)| [from, to].map(Site::from))
                .collect(),
            _ => self.flat.grid.links().map(|(from, to, _)| [from, to].map(Site::from)).collect(),
        }
    }

    fn regions(&self, options: &Options) -> Result<Vec<u32>, Error> {
        let (numbers, width) = (options.region_numbers(self.map)?, self.flat.grid.width());
        let first =
            if matches!(self.map, Map::Voxels(_)) { self.z as usize * self.parts() } else { 0 };
        Ok((0..self.parts())
            .map(|part| self.cell(part))
            .map(|[x, y]| numbers[first + y as usize * width + x as usize])
            .collect())
    }

    fn ground(&self, tint: Tint) -> Vec<Shape> {
        // A large tile has room to show its ground within its tint, so that both match the legend.
        let is_inset = |part: usize| {
            self.fit.scale >= SIDES[2]
                && ![WALL, BLOCKED].contains(&self.colours[part])
                && ![PAPER, tint(part, self.colours[part])].contains(&tint(part, PAPER))
        };
        let colour = |part: usize| match self.colours[part] {
            colour @ (WALL | BLOCKED) => colour,
            _ if is_inset(part) => tint(part, PAPER),
            colour => tint(part, colour),
        };
        let mut shapes = if self.tiling == Tiling::Squares || self.fit.scale < SIDES[1] {
            [Shape::Mosaic(self.mosaic(colour))].into_iter().chain(self.rules()).collect()
        } else {
            let corners = self.tiling.corners();
            let outlines = || (0..self.parts()).map(|part| self.outline(part, &corners));
            let mut shapes = by_colour((0..self.parts()).map(colour).zip(outlines()), Shape::Fill);
            shapes.push(Shape::Stroke(outlines().collect(), Pen::new(RULE, 0.8)));
            shapes
        };
        let inner: Vec<_> = self.tiling.corners().iter().map(|at| at.map(|at| 0.64 * at)).collect();
        let insets = (0..self.parts()).filter(|&part| is_inset(part));
        shapes.extend(by_colour(
            insets.map(|part| (self.colours[part], self.outline(part, &inner))),
            Shape::Fill,
        ));
        shapes.extend(self.rulers().chain(self.marks.iter().cloned()));
        shapes
    }

    fn keys(&self, has_terrain: bool) -> Vec<Key> {
        self.terrain.keys(&self.flat.legend, has_terrain)
    }
}
