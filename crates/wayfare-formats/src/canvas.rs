//! A grid that is laid down layer by layer.
#![cfg_attr(not(feature = "open"), allow(dead_code, reason = "each format uses a part"))]

use std::collections::HashMap;

use wayfare::{Cell, Grid};

use crate::axes::Axes;
use crate::error::Error;
use crate::legend::{Class, Legend, listed};
use crate::map::GridMap;
use crate::options::OpenOptions;

const MAX_CELLS: u64 = 1 << 28;
/// The most classes on one cell.
const MAX_DEPTH: usize = 64;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFHIJKLMNOPQRTUVWXYZ";

/// What can be put on a tile: a wall, a cost or a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Paint {
    /// No query can open it, whatever else is put there.
    Wall,
    /// The bits of a cost, which replaces an earlier one.
    Price(u64),
    Class(usize),
}

impl Paint {
    /// 0, negative or infinite is a wall, unless another cost is put over it.
    pub fn price(cost: f64) -> Self {
        Self::Price(cost.to_bits())
    }
}

/// All that has been put on a tile.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Stack {
    is_wall: bool,
    price: Option<u64>,
    classes: Vec<usize>,
}

/// The number of a [`Stack`]. Tiles start at 0, with nothing on them.
pub type StackId = u16;

pub struct Canvas {
    axes: Axes,
    /// Row by row.
    pub tiles: Vec<StackId>,
    stacks: Vec<Stack>,
    ids: HashMap<Stack, StackId>,
    /// The latest call of `painted`, which the next is likely to repeat.
    latest: Option<((StackId, Paint), StackId)>,
    is_overfull: bool,
    classes: Vec<Class>,
}

/// Refuses a size past the limit.
pub fn check_size([width, height]: [usize; 2]) -> Result<(), Error> {
    if (width as u64).saturating_mul(height as u64) <= MAX_CELLS {
        return Ok(());
    }
    Err(Error::bad_input(format!(
        "the map needs a grid of {width}x{height}, past the limit of {MAX_CELLS} cells; use larger cells or split the map"
    )))
}

impl Canvas {
    /// Every tile is free.
    pub fn new(axes: Axes) -> Result<Self, Error> {
        let canvas = Self::without_tiles(axes)?;
        Ok(Self { tiles: vec![0; axes.size().iter().product()], ..canvas })
    }

    /// For a caller that sets `tiles` whole.
    pub fn without_tiles(axes: Axes) -> Result<Self, Error> {
        check_size(axes.grid_size())?;
        Ok(Self {
            axes,
            tiles: Vec::new(),
            stacks: vec![Stack::default()],
            ids: HashMap::from([(Stack::default(), 0)]),
            latest: None,
            is_overfull: false,
            classes: Vec::new(),
        })
    }

    pub fn axes(&self) -> &Axes {
        &self.axes
    }

    /// Adds a class to the legend. Its first name is the one that is shown.
    pub fn class(&mut self, names: Vec<String>, is_wall: bool) -> Paint {
        self.classes.push(Class { names, is_wall, cells: 0 });
        Paint::Class(self.classes.len() - 1)
    }

    /// Paints over a tile, unless it is off the map. Layers are to be painted from the bottom.
    #[inline]
    pub fn put(&mut self, tile: Cell, paint: Paint) {
        if let Some(index) = self.axes.index(tile) {
            self.tiles[index] = self.painted(self.tiles[index], paint);
        }
    }

    /// What a tile holds once it is painted over.
    #[inline]
    pub fn painted(&mut self, old: StackId, paint: Paint) -> StackId {
        match self.latest {
            Some((asked, new)) if asked == (old, paint) => new,
            _ => self.stack_up(old, paint),
        }
    }

    fn stack_up(&mut self, old: StackId, paint: Paint) -> StackId {
        let mut stack = self.stacks[usize::from(old)].clone();
        match paint {
            _ if stack.is_wall => {}
            Paint::Wall => stack = Stack { is_wall: true, ..Stack::default() },
            Paint::Price(cost) => stack.price = Some(cost),
            Paint::Class(class) => {
                stack.classes.retain(|&other| other != class);
                stack.classes.push(class);
            }
        }
        let next =
            StackId::try_from(self.stacks.len()).ok().filter(|_| stack.classes.len() <= MAX_DEPTH);
        let new = self.ids.get(&stack).copied().or_else(|| {
            self.ids.insert(stack.clone(), next?);
            self.stacks.push(stack);
            next
        });
        self.is_overfull |= new.is_none();
        self.latest = Some(((old, paint), new.unwrap_or(old)));
        new.unwrap_or(old)
    }

    /// Makes the grid. If it has too few letters for every class, it keeps those that the options name.
    pub fn finish(mut self, options: &OpenOptions) -> Result<GridMap, Error> {
        let too_many = || {
            Error::bad_input(format!(
                "the map mixes its classes and costs in too many ways (the limit is {} mixes of classes, and {} with costs); name fewer of them",
                LETTERS.len(),
                StackId::MAX
            ))
        };
        if self.is_overfull {
            return Err(too_many());
        }
        let mut counts = vec![0; self.stacks.len()];
        if !self.classes.is_empty() {
            self.tiles.iter().for_each(|&stack| counts[usize::from(stack)] += 1);
        }
        for (stack, &count) in self.stacks.iter_mut().zip(&counts) {
            stack.classes.retain(|_| count > 0);
            stack.classes.iter().for_each(|&class| self.classes[class].cells += count);
        }
        let mut warnings = Vec::new();
        let letters = self.letters().or_else(|| {
            warnings.push(format!(
                "its classes mix in more than {} ways, so only those that --cost or --terrain names are kept; they are {}",
                LETTERS.len(),
                listed(self.classes.iter().flat_map(|class| class.names.first()))
            ));
            self.keep_only(|class| options.terrain.iter().any(|name| class.is_called(name)));
            self.letters()
        });
        let legend = Legend {
            letters: letters.ok_or_else(too_many)?,
            classes: std::mem::take(&mut self.classes),
        };
        let grid = self.grid(&legend)?;
        Ok(GridMap { axes: self.axes, legend: legend.into(), warnings, ..grid.into() })
    }

    fn grid(&self, Legend { classes, letters }: &Legend) -> Result<Grid, Error> {
        let letter_of =
            |mix: &[usize]| letters.iter().find(|letter| letter.1 == mix).map(|letter| letter.0);
        let padding = (0.0, letter_of(&[]));
        let ground = |stack: &Stack| {
            let is_wall =
                stack.is_wall || stack.classes.iter().any(|&class| classes[class].is_wall);
            let letter = letter_of(&stack.classes).filter(|_| !stack.classes.is_empty());
            (if is_wall { 0.0 } else { stack.price.map_or(1.0, f64::from_bits) }, letter)
        };
        let grounds: Vec<_> = self.stacks.iter().map(ground).collect();
        let ground = |cell| {
            let index = self.axes.index(self.axes.tile(cell));
            index.map_or(padding, |index| grounds[usize::from(self.tiles[index])])
        };
        let [width, height] = self.axes.grid_size();
        let grid = if self.axes.first() == [0, 0]
            && !self.axes.is_staggered()
            && self.stacks.iter().all(|stack| stack.price.is_none())
        {
            let stack = |[x, y]: Cell| self.tiles[y as usize * width + x as usize];
            Grid::from_walls(width, height, |cell| grounds[usize::from(stack(cell))].0 == 0.0)?
        } else {
            Grid::from_costs(width, height, |cell| ground(cell).0)?
        };
        Ok(if letters.is_empty() { grid } else { grid.with_labels(|cell| ground(cell).1)? })
    }

    /// A letter for each mix of classes, if there are enough: the first of its name where that is free.
    fn letters(&self) -> Option<Vec<(char, Vec<usize>)>> {
        let is_padded = self.axes.grid_size() != self.axes.size();
        let mut letters = Vec::from_iter(is_padded.then_some(('Z', Vec::new())));
        for Stack { classes, .. } in &self.stacks {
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

    /// Makes the other classes plain walls or plain ground.
    fn keep_only(&mut self, is_kept: impl Fn(&Class) -> bool) {
        let kept: Vec<usize> =
            (0..self.classes.len()).filter(|&class| is_kept(&self.classes[class])).collect();
        let place = |class: &usize| kept.binary_search(class).ok();
        for stack in &mut self.stacks {
            stack.is_wall |= stack
                .classes
                .iter()
                .any(|class| self.classes[*class].is_wall && place(class).is_none());
            stack.classes =
                stack.classes.iter().filter_map(place).filter(|_| !stack.is_wall).collect();
        }
        self.classes.retain(is_kept);
    }
}
