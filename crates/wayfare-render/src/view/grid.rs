//! A grid, or one slice of voxels.

use wayfare::{Cell, ErrorKind, Grid, Voxels};
use wayfare_formats::{GridMap, Map};
use wayfare_runtime::{Error, MapPoint, Options};

use super::terrain::{Ground, Terrain};
use super::tiling::Tiling;
use super::{MapView, Tint, Viewport, by_colour};
use crate::colours::{BLOCKED, Colour, EDGE, FAINT_INK, INK, RULE, WALL, WHITE};
use crate::output::font;
use crate::page::LegendEntry;
use crate::shapes::{Pen, PixelGrid, Shape, Xy};

const MAX_TILES: usize = 1 << 26;
/// The sides of tiles, in pixels.
const MAX_SIDE: f64 = 56.0;
const MIN_OUTLINED_SIDE: f64 = 7.0;
const MIN_LABELLED_SIDE: f64 = 17.0;
const RULER_TEXT: f32 = 10.0;

pub struct GridView<'a> {
    map: &'a Map,
    voxels: Option<&'a Voxels>,
    /// The map itself, or for voxels a grid that is the size of a slice.
    flat: GridMap,
    z: i32,
    tiling: Tiling,
    viewport: Viewport,
    terrain: Terrain,
    colours: Vec<Colour>,
    /// The letters and costs on large tiles.
    labels: Vec<Shape>,
}

impl<'a> GridView<'a> {
    pub fn new(map: &'a Map, options: &Options, room: f32, z: i32) -> Result<Self, Error> {
        let (flat, profile) = (flat(map, z)?, options.costs(map)?);
        let (axes, grid) = (flat.axes, flat.grid.clone());
        let cells = || axes.tiles().filter_map(|tile| axes.cell(tile));
        let voxels = if let Map::Voxels(map) = map { Some(&map.voxels) } else { None };
        let ground = |cell @ [x, y]: Cell| match voxels {
            Some(voxels) => Ground::new(
                voxels.get([x, y, z]).unwrap_or('#'),
                None,
                voxels.cost([x, y, z]),
                &profile,
            ),
            None => Ground::new(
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
            voxels,
            viewport: viewport(&flat, tiling, room),
            flat,
            z,
            tiling,
            terrain,
            colours,
            labels: Vec::new(),
        };
        if tiles.viewport.scale >= MIN_LABELLED_SIDE {
            let mark = |(element, cell)| {
                let (text, side) = (ground(cell).mark()?, tiles.spacing());
                let size = (0.45 * side).min(15.0).min(8.0 * side / font::width(&text, 10.0));
                let ink = if tiles.colours[element] == BLOCKED { WHITE } else { INK };
                Some(Shape::text(text, tiles.centre(element), size, ink, 0.5))
            };
            tiles.labels = cells().enumerate().filter_map(mark).collect();
        }
        Ok(tiles)
    }

    fn cell(&self, element: usize) -> Cell {
        let ([left, top], [width, _]) = (self.flat.axes.first(), self.flat.axes.size());
        let tile = [left + (element % width) as i32, top + (element / width) as i32];
        self.flat.axes.cell(tile).unwrap_or_default()
    }

    fn outline(&self, element: usize, corners: &[[f64; 2]]) -> Vec<Xy> {
        let [x, y] = self.tiling.place(self.cell(element).map(f64::from));
        corners
            .iter()
            .chain(&corners[..1])
            .map(|[dx, dy]| self.viewport.at([x + dx, y + dy]))
            .collect()
    }

    /// Where several tiles share a pixel, it has their mean colour.
    fn pixel_grid(&self, colour: impl Fn(usize) -> Colour) -> PixelGrid {
        let ([width, height], size) =
            (self.flat.axes.size(), self.viewport.inner().map(|side| side.max(1.0)));
        let block = (1.0 / self.viewport.scale - 1e-6).ceil().max(1.0) as usize;
        let mean = |[left, top]: [usize; 2]| {
            let elements = (top..height.min(top + block))
                .flat_map(|y| (left..width.min(left + block)).map(move |x| y * width + x));
            let add = |(sums, count): ([u32; 3], u32), own: Colour| {
                ([0, 1, 2].map(|at| sums[at] + u32::from(own[at])), count + 1)
            };
            let (sums, count) = elements.map(&colour).fold(([0; 3], 0), add);
            sums.map(|sum| (sum / count) as u8)
        };
        let corners = (0..height)
            .step_by(block)
            .flat_map(|top| (0..width).step_by(block).map(move |left| [left, top]));
        let colours = if block == 1 {
            (0..self.elements()).map(&colour).collect()
        } else {
            corners.map(mean).collect()
        };
        PixelGrid { corner: self.viewport.margin, size, columns: width.div_ceil(block), colours }
    }

    /// The border of the map and, if the tiles are large, the grid lines.
    fn rules(&self) -> Vec<Shape> {
        let ([left, top], [width, height], side) =
            (self.viewport.margin.map(|at| at - 0.5), self.viewport.inner(), self.spacing());
        let (right, bottom, [columns, rows]) = (left + width, top + height, self.flat.axes.size());
        let down =
            (1..columns).map(|x| left + x as f32 * side).map(|x| vec![[x, top], [x, bottom]]);
        let across = (1..rows).map(|y| top + y as f32 * side).map(|y| vec![[left, y], [right, y]]);
        let lines =
            down.chain(across).take_while(|_| self.viewport.scale >= MIN_OUTLINED_SIDE).collect();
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
            let [left, top] = self.viewport.margin;
            numbered.map(move |(place, number)| {
                let at = [[centre(place), top - 9.0], [left - 5.0, centre(place)]][axis];
                Shape::text(number.to_string(), at, RULER_TEXT, FAINT_INK, [0.5, 1.0][axis])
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
        Map::Graph(_) | Map::Mesh(_) => {
            Err(Error::bad_input("only a grid or voxels are drawn as tiles"))
        }
    }
}

/// Chooses the scale: a whole number of pixels for each tile, or of tiles for each pixel.
fn viewport(GridMap { axes, .. }: &GridMap, tiling: Tiling, room: f32) -> Viewport {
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
    let viewport =
        Viewport::around(corners, [(ruler[0].max(ruler[1]) + 6.0).ceil(), 18.0]).within(room);
    let Viewport { scale, .. } = viewport;
    let scale = if scale >= 1.0 { scale.floor().min(MAX_SIDE) } else { 1.0 / (1.0 / scale).ceil() };
    Viewport { scale, ..viewport }
}

impl MapView for GridView<'_> {
    fn size(&self) -> Xy {
        [0, 1].map(|axis| self.viewport.margin[axis] + self.viewport.inner()[axis] + 4.0)
    }

    fn spacing(&self) -> f32 {
        self.viewport.scale as f32
    }

    fn elements(&self) -> usize {
        self.colours.len()
    }

    fn centre(&self, element: usize) -> Xy {
        self.grid_position(self.cell(element).map(f64::from))
    }

    fn element(&self, point: MapPoint) -> Option<usize> {
        let ([x, y], [left, top]) = match point {
            MapPoint::Cell(cell) => (self.flat.axes.tile(cell), self.flat.axes.first()),
            MapPoint::Voxel([x, y, z]) if z == self.z => ([x, y], [0, 0]),
            MapPoint::Voxel(_) | MapPoint::Node(_) | MapPoint::Position(_) => return None,
        };
        self.flat.axes.cell([x, y])?;
        Some((y - top) as usize * self.flat.axes.size()[0] + (x - left) as usize)
    }

    fn at(&self, point: MapPoint) -> Xy {
        let (MapPoint::Cell([x, y]) | MapPoint::Voxel([x, y, _])) = point else { return [0.0; 2] };
        self.grid_position([x, y].map(f64::from))
    }

    fn grid_position(&self, place: [f64; 2]) -> Xy {
        self.viewport.at(self.tiling.place(place))
    }

    fn links(&self) -> Vec<[MapPoint; 2]> {
        match self.voxels {
            Some(voxels) => voxels
                .links()
                .filter(|link| link.0[2] == self.z || link.1[2] == self.z)
                .map(|(from, to, _)| [from, to].map(MapPoint::from))
                .collect(),
            None => {
                self.flat.grid.links().map(|(from, to, _)| [from, to].map(MapPoint::from)).collect()
            }
        }
    }

    fn regions(&self, options: &Options) -> Result<Vec<u32>, Error> {
        let (numbers, width) = (options.region_numbers(self.map)?, self.flat.grid.width());
        let first = if self.voxels.is_some() { self.z as usize * self.elements() } else { 0 };
        Ok((0..self.elements())
            .map(|element| self.cell(element))
            .map(|[x, y]| numbers[first + y as usize * width + x as usize])
            .collect())
    }

    fn ground(&self, tint: Tint) -> Vec<Shape> {
        // A large tile shows its ground colour inside a frame of the tint, so that both match the
        // legend.
        let is_inset = |element: usize| {
            self.viewport.scale >= MIN_LABELLED_SIDE
                && ![WALL, BLOCKED].contains(&self.colours[element])
                && ![WHITE, tint(element, self.colours[element])].contains(&tint(element, WHITE))
        };
        let colour = |element: usize| match self.colours[element] {
            colour @ (WALL | BLOCKED) => colour,
            _ if is_inset(element) => tint(element, WHITE),
            colour => tint(element, colour),
        };
        let mut shapes = if self.tiling == Tiling::Squares
            || self.viewport.scale < MIN_OUTLINED_SIDE
        {
            [Shape::PixelGrid(self.pixel_grid(colour))].into_iter().chain(self.rules()).collect()
        } else {
            let corners = self.tiling.corners();
            let outlines = || (0..self.elements()).map(|element| self.outline(element, &corners));
            let mut shapes =
                by_colour((0..self.elements()).map(colour).zip(outlines()), Shape::Fill);
            shapes.push(Shape::Stroke(outlines().collect(), Pen::new(RULE, 0.8)));
            shapes
        };
        let inner: Vec<_> = self.tiling.corners().iter().map(|at| at.map(|at| 0.64 * at)).collect();
        let insets = (0..self.elements()).filter(|&element| is_inset(element));
        shapes.extend(by_colour(
            insets.map(|element| (self.colours[element], self.outline(element, &inner))),
            Shape::Fill,
        ));
        shapes.extend(self.rulers().chain(self.labels.iter().cloned()));
        shapes
    }

    fn legend(&self, has_terrain: bool) -> Vec<LegendEntry> {
        self.terrain.legend(&self.flat.legend, has_terrain)
    }
}
