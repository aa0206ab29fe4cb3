//! Builds a grid from layers of walls, costs and terrain classes.

use std::collections::{BTreeSet, HashMap};

use rustc_hash::FxHashSet;
use wayfare::{Cell, Grid, Passage};

use crate::error::Error;
use crate::map::GridMap;
use crate::map::axes::Axes;
use crate::map::legend::{Class, Legend, listed};
use crate::options::OpenOptions;

const MAX_CELLS: u64 = 1 << 28;
const MAX_THIN_WALLS: usize = 1 << 21;
/// The most classes on one cell.
const MAX_DEPTH: usize = 64;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFHIJKLMNOPQRTUVWXYZ";

/// What a layer adds to a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// A permanent wall: no later layer and no query can open it.
    Wall,
    /// A cost, as the bits of an `f64`. It replaces an earlier cost.
    Cost(u64),
    Class(usize),
}

impl Terrain {
    /// A cost that is 0, negative or infinite is a wall, unless a later cost replaces it.
    pub fn cost(cost: f64) -> Self {
        Self::Cost(cost.to_bits())
    }
}

/// The combined terrain of all layers on one tile.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct TileState {
    is_wall: bool,
    cost: Option<u64>,
    classes: Vec<usize>,
}

/// The index of an interned [`TileState`]. State 0 is an empty tile.
pub type StateId = u16;

pub struct GridBuilder {
    axes: Axes,
    /// The state of each tile, row by row.
    pub tiles: Vec<StateId>,
    /// Which tiles a floor layer covers. If it is empty, every tile has a floor.
    has_floor: Vec<bool>,
    states: Vec<TileState>,
    ids: HashMap<TileState, StateId>,
    /// Caches the last call of `add_to_state`, because neighbouring tiles are often equal.
    last_added: Option<((StateId, Terrain), StateId)>,
    has_too_many_states: bool,
    classes: Vec<Class>,
    /// The neighbouring cells of the grid that have a thin wall between them.
    thin_walls: FxHashSet<[Cell; 2]>,
    /// The classes that made at least one thin wall.
    thin_classes: BTreeSet<usize>,
}

/// Refuses a size past the limit.
pub fn check_size([width, height]: [usize; 2]) -> Result<(), Error> {
    if (width as u64).saturating_mul(height as u64) <= MAX_CELLS {
        return crate::map::size::check_size(&[width.max(1), height.max(1)]);
    }
    Err(Error::bad_input(format!(
        "the map needs a grid of {width}x{height}, past the limit of {MAX_CELLS} cells; use larger cells or split the map"
    )))
}

impl GridBuilder {
    /// Every tile starts free. If the options name a floor, tiles that get none become walls.
    pub fn new(axes: Axes, options: &OpenOptions) -> Result<Self, Error> {
        let builder = Self::without_tiles(axes)?;
        let count = axes.size().iter().product();
        let has_floor = vec![false; if options.floor.is_empty() { 0 } else { count }];
        Ok(Self { tiles: vec![0; count], has_floor, ..builder })
    }

    /// For a caller that sets `tiles` whole.
    pub fn without_tiles(axes: Axes) -> Result<Self, Error> {
        check_size(axes.grid_size())?;
        Ok(Self {
            axes,
            tiles: Vec::new(),
            has_floor: Vec::new(),
            states: vec![TileState::default()],
            ids: HashMap::from([(TileState::default(), 0)]),
            last_added: None,
            has_too_many_states: false,
            classes: Vec::new(),
            thin_walls: FxHashSet::default(),
            thin_classes: BTreeSet::new(),
        })
    }

    pub fn axes(&self) -> &Axes {
        &self.axes
    }

    /// Adds a class to the legend. Its first name is the one that is shown.
    pub fn add_class(&mut self, names: Vec<String>, is_wall: bool) -> Terrain {
        self.classes.push(Class { names, is_wall, cells: 0 });
        Terrain::Class(self.classes.len() - 1)
    }

    /// Adds terrain to a tile, unless it is outside the map. Apply the layers from the bottom up.
    #[inline]
    pub fn add(&mut self, tile: Cell, terrain: Terrain) {
        if let Some(index) = self.axes.index(tile) {
            self.tiles[index] = self.add_to_state(self.tiles[index], terrain);
        }
    }

    /// Records that a floor layer covers a tile.
    #[inline]
    pub fn add_floor(&mut self, tile: Cell) {
        if let Some(index) = self.axes.index(tile) {
            self.has_floor[index] = true;
        }
    }

    /// If the terrain is a wall, puts a thin wall between two neighbouring tiles and returns true.
    pub fn close_border(&mut self, tiles: [Cell; 2], terrain: Terrain) -> bool {
        let is_wall = match terrain {
            Terrain::Wall => true,
            Terrain::Cost(bits) => {
                f64::from_bits(bits) <= 0.0 || f64::from_bits(bits).is_infinite()
            }
            Terrain::Class(class) => self.classes[class].is_wall,
        };
        if let [Some(one), Some(other)] = tiles.map(|tile| self.axes.cell(tile))
            && is_wall
            && self.thin_walls.len() <= MAX_THIN_WALLS
        {
            self.thin_walls.insert([one.min(other), one.max(other)]);
            if let Terrain::Class(class) = terrain {
                self.thin_classes.insert(class);
            }
        }
        is_wall
    }

    /// The state that results from adding terrain to the state `old`.
    #[inline]
    pub fn add_to_state(&mut self, old: StateId, terrain: Terrain) -> StateId {
        match self.last_added {
            Some((key, new)) if key == (old, terrain) => new,
            _ => self.intern(old, terrain),
        }
    }

    fn intern(&mut self, old: StateId, terrain: Terrain) -> StateId {
        let mut state = self.states[usize::from(old)].clone();
        match terrain {
            _ if state.is_wall => {}
            Terrain::Wall => state = TileState { is_wall: true, ..TileState::default() },
            Terrain::Cost(cost) => state.cost = Some(cost),
            Terrain::Class(class) => {
                state.classes.retain(|&other| other != class);
                state.classes.push(class);
            }
        }
        let next =
            StateId::try_from(self.states.len()).ok().filter(|_| state.classes.len() <= MAX_DEPTH);
        let new = self.ids.get(&state).copied().or_else(|| {
            self.ids.insert(state.clone(), next?);
            self.states.push(state);
            next
        });
        self.has_too_many_states |= new.is_none();
        self.last_added = Some(((old, terrain), new.unwrap_or(old)));
        new.unwrap_or(old)
    }

    /// Makes the grid. If there are more combinations of classes than labels, only the classes that
    /// the options name are kept.
    pub fn finish(mut self, options: &OpenOptions) -> Result<GridMap, Error> {
        for (index, has_floor) in std::mem::take(&mut self.has_floor).into_iter().enumerate() {
            if !has_floor {
                self.tiles[index] = self.add_to_state(self.tiles[index], Terrain::Wall);
            }
        }
        let too_many = || {
            Error::bad_input(format!(
                "the map mixes its classes and costs in too many ways (the limit is {} mixes of classes, and {} with costs); name fewer of them",
                LETTERS.len(),
                StateId::MAX
            ))
        };
        if self.has_too_many_states {
            return Err(too_many());
        } else if self.thin_walls.len() > MAX_THIN_WALLS {
            return Err(Error::bad_input(format!(
                "the map is past the limit of {MAX_THIN_WALLS} cell borders with a line along them; use fewer lines, or split the map"
            )));
        }
        let mut counts = vec![0; self.states.len()];
        if !self.classes.is_empty() {
            self.tiles.iter().for_each(|&state| counts[usize::from(state)] += 1);
        }
        for (state, &count) in self.states.iter_mut().zip(&counts) {
            state.classes.retain(|_| count > 0);
            state.classes.iter().for_each(|&class| self.classes[class].cells += count);
        }
        let mut warnings = Vec::from_iter(self.thin_wall_warning(options));
        let letters = self.letters().or_else(|| {
            warnings.push(format!(
                "its classes mix in more than {} ways, so only those that --cost or --terrain names are kept; they are {}",
                LETTERS.len(),
                listed(self.classes.iter().flat_map(|class| class.names.first()))
            ));
            self.keep_only(|class| options.terrain.iter().any(|name| class.has_name(name)));
            self.letters()
        });
        let legend = Legend {
            letters: letters.ok_or_else(too_many)?,
            classes: std::mem::take(&mut self.classes),
        };
        let mut grid = self.grid(&legend)?;
        for &[one, other] in &self.thin_walls {
            grid.set_passage(one, other, Passage::Closed)?;
        }
        Ok(GridMap { axes: self.axes, legend: legend.into(), warnings, ..grid.into() })
    }

    /// Warns that a cost for a wall class opens its cells but not its thin walls.
    fn thin_wall_warning(&self, options: &OpenOptions) -> Option<String> {
        let is_thin = |name: &&String| {
            self.thin_classes.iter().any(|&class| self.classes[class].has_name(name))
        };
        options.terrain.iter().find(is_thin).map(|name| {
            format!("the lines of {name:?} along cell borders stay closed at any cost; leave it out of --walls to open them")
        })
    }

    fn grid(&self, Legend { classes, letters }: &Legend) -> Result<Grid, Error> {
        let letter_of = |combination: &[usize]| {
            letters.iter().find(|letter| letter.1 == combination).map(|letter| letter.0)
        };
        let padding = (0.0, letter_of(&[]));
        let ground = |state: &TileState| {
            let is_wall =
                state.is_wall || state.classes.iter().any(|&class| classes[class].is_wall);
            let letter = letter_of(&state.classes).filter(|_| !state.classes.is_empty());
            (if is_wall { 0.0 } else { state.cost.map_or(1.0, f64::from_bits) }, letter)
        };
        let grounds: Vec<_> = self.states.iter().map(ground).collect();
        let ground = |cell| {
            let index = self.axes.index(self.axes.tile(cell));
            index.map_or(padding, |index| grounds[usize::from(self.tiles[index])])
        };
        let [width, height] = self.axes.grid_size();
        let grid = if self.axes.first() == [0, 0]
            && !self.axes.is_staggered()
            && self.states.iter().all(|state| state.cost.is_none())
        {
            let state = |[x, y]: Cell| self.tiles[y as usize * width + x as usize];
            Grid::from_walls(width, height, |cell| grounds[usize::from(state(cell))].0 == 0.0)?
        } else {
            Grid::from_costs(width, height, |cell| ground(cell).0)?
        };
        Ok(if letters.is_empty() { grid } else { grid.with_labels(|cell| ground(cell).1)? })
    }

    /// Assigns a label to each combination of classes, preferring the initial of its top class.
    /// `None` if the labels run out.
    fn letters(&self) -> Option<Vec<(char, Vec<usize>)>> {
        let is_padded = self.axes.grid_size() != self.axes.size();
        let mut letters = Vec::from_iter(is_padded.then_some(('Z', Vec::new())));
        for TileState { classes, .. } in &self.states {
            if let Some(&top) = classes.last()
                && letters.iter().all(|(_, other)| other != classes)
            {
                let initial = self.classes[top].names.first().and_then(|name| name.chars().next());
                let initial = initial
                    .map(|letter| letter.to_ascii_lowercase())
                    .filter(char::is_ascii_lowercase);
                let is_free = |letter: &char| letters.iter().all(|(taken, _)| taken != letter);
                letters.push((
                    initial.into_iter().chain(LETTERS.chars()).find(is_free)?,
                    classes.clone(),
                ));
            }
        }
        Some(letters)
    }

    /// Removes the classes that are not kept. Their tiles become plain walls or plain ground.
    fn keep_only(&mut self, is_kept: impl Fn(&Class) -> bool) {
        let kept: Vec<usize> =
            (0..self.classes.len()).filter(|&class| is_kept(&self.classes[class])).collect();
        let new_index = |class: &usize| kept.binary_search(class).ok();
        for state in &mut self.states {
            state.is_wall |= state
                .classes
                .iter()
                .any(|class| self.classes[*class].is_wall && new_index(class).is_none());
            state.classes =
                state.classes.iter().filter_map(new_index).filter(|_| !state.is_wall).collect();
        }
        self.classes.retain(is_kept);
    }
}
