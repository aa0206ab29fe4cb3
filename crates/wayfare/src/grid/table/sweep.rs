//! Many sweeps of one grid. Its moves and prices are read once into flat arrays, and each sweep takes a
//! flow field's buckets as they lie, with no heap.

use crate::error::Error;
use crate::grid::Cell;
use crate::grid::moves::CornerRule;
use crate::grid::storage::{CellStorage, headings, shift};
use crate::lattice::Units;
use crate::query::Cancel;
use crate::replan::OpenList;
use crate::terrain::WALL;

/// The number of cells that are expanded between two looks at the cancel flag.
const CANCEL_INTERVAL: u32 = 1 << 14;

pub struct FlatGrid<'a> {
    storage: &'a CellStorage,
    units: Units,
    /// What a move along each heading adds to a cell's id.
    strides: [i32; 8],
    /// By id, the set of legal moves. Each is legal backward too.
    moves: Vec<u8>,
    /// By id, the cost of entering by a straight move and by a diagonal one.
    prices: Vec<[u64; 2]>,
}

impl<'a> FlatGrid<'a> {
    /// The units must fit every path.
    pub fn new(storage: &'a CellStorage, rule: CornerRule, units: Units) -> Self {
        let (mut moves, mut prices) = (vec![0; storage.area()], vec![[0; 2]; storage.area()]);
        for cell in storage.cells().filter(|&cell| storage.class(cell) != WALL) {
            let id = storage.id(cell) as usize;
            moves[id] = rule.legal_at(storage, cell);
            prices[id] = [0, 1].map(|heading| units.step(heading, storage.cost(cell)));
        }
        let strides = std::array::from_fn(|heading| {
            let [x, y] = shift([0, 0], heading as u8, 1);
            y * storage.width + x
        });
        Self { storage, units, strides, moves, prices }
    }

    /// The cost from a cell to each of some others or, if `backward`, from each of them to it. `costs`
    /// is scratch memory.
    pub fn sweep(
        &self,
        costs: &mut Vec<u64>,
        cell: Cell,
        others: &[Cell],
        backward: bool,
        cancel: Option<&Cancel>,
    ) -> Result<Vec<f64>, Error> {
        let Self { storage, units, strides, moves, prices } = self;
        costs.clear();
        costs.resize(storage.area(), u64::MAX);
        let mut open = OpenList::default();
        open.fit(units.cheapest[0].min(units.cheapest[1]));
        if storage.class(cell) != WALL {
            costs[storage.id(cell) as usize] = 0;
            open.push(0, storage.id(cell));
        }
        let mut expanded = 0_u32;
        while let Some((cost, id)) = open.pop(&mut 0) {
            if costs[id as usize] < cost {
                continue;
            }
            expanded += 1;
            if expanded.is_multiple_of(CANCEL_INTERVAL) && cancel.is_some_and(Cancel::is_cancelled)
            {
                return Err(Error::cancelled());
            }
            let mut relax = |heading: u8| {
                let next = id.wrapping_add_signed(strides[usize::from(heading)]);
                let entered = if backward { id } else { next };
                let offer = cost + prices[entered as usize][usize::from(heading % 2)];
                if offer < costs[next as usize] {
                    costs[next as usize] = offer;
                    open.push(offer, next);
                }
            };
            headings(moves[id as usize]).for_each(&mut relax);
        }
        let report = |&other: &Cell| match costs[storage.id(other) as usize] {
            u64::MAX => f64::INFINITY,
            cost => units.report(cost),
        };
        Ok(others.iter().map(report).collect())
    }
}
