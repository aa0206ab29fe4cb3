//! The cells where the agent can stand, and the steps that take some of them away.

use std::collections::VecDeque;

use super::frame::SLACK;

pub const NONE: u32 = u32::MAX;
/// The step in x and z across each side, in the order that `rerecast` numbers them.
const STEPS: [[i32; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

#[derive(Clone, Copy)]
pub struct Cell {
    pub place: [u16; 2],
    /// The top of its voxel.
    pub top: u16,
    /// The cell across each side, or `NONE` at a wall or a ledge.
    pub beside: [u32; 4],
}

pub struct Floor {
    pub cells: Vec<Cell>,
}

impl Floor {
    /// The cells met on the way round a corner, without end if they close, each with its own number
    /// for that corner. Corner `n` is between the sides `n` and `n + 1`.
    pub fn around(
        &self,
        start: (usize, usize),
        backward: bool,
    ) -> impl Iterator<Item = (usize, usize)> {
        let (side, turn) = if backward { (1, 3) } else { (0, 1) };
        std::iter::successors(Some(start), move |&(cell, corner)| {
            let next = self.cells[cell].beside[(corner + side) % 4];
            (next != NONE).then_some((next as usize, (corner + turn) % 4))
        })
    }

    /// Breaks up four cells that wind round a corner without closing, which no one vertex can serve.
    pub fn untwist(&mut self) {
        let is_twisted = |start| {
            let mut rest = self.around(start, false).skip(3);
            rest.next().is_some() && rest.next() != Some(start)
        };
        let keep =
            (0..self.cells.len()).map(|cell| !(0..4).any(|corner| is_twisted((cell, corner))));
        self.retain(&keep.collect::<Vec<_>>());
    }

    /// Keeps the cells that are wholly `radius` cells from any wall. The erosion in `rerecast`
    /// comes 30% closer than that at corners.
    pub fn erode(&mut self, radius: f64) {
        let limit = (radius - SLACK).max(0.0).powi(2);
        let mut gaps = vec![u32::MAX; self.cells.len()];
        // Each entry offers a cell the place of a wall.
        let mut offers = VecDeque::new();
        for (index, cell) in self.cells.iter().enumerate() {
            for side in (0..4).filter(|&side| cell.beside[side] == NONE) {
                let wall = [0, 1].map(|axis| i32::from(cell.place[axis]) + STEPS[side][axis]);
                offers.push_back((index, wall));
            }
        }
        // An offer that is as good as the best goes on too, once, since it may be the best beyond.
        let mut offered = rustc_hash::FxHashSet::default();
        while let Some((index, wall)) = offers.pop_front() {
            let cell = &self.cells[index];
            let [x, z] =
                [0, 1].map(|axis| wall[axis].abs_diff(cell.place[axis].into()).saturating_sub(1));
            let gap = (x * x).saturating_add(z * z);
            if f64::from(gap) < limit && gap <= gaps[index] && offered.insert((index, wall)) {
                gaps[index] = gap;
                let beside = cell.beside.iter().filter(|&&next| next != NONE);
                offers.extend(beside.map(|&next| (next as usize, wall)));
            }
        }
        self.retain(&gaps.iter().map(|&gap| gap == u32::MAX).collect::<Vec<_>>());
    }

    /// Drops the pieces of fewer than `least` cells, unless none is larger.
    pub fn drop_islands(&mut self, least: f64) {
        let (mut pieces, mut sizes) = (vec![NONE; self.cells.len()], Vec::new());
        let mut open = VecDeque::new();
        for start in 0..self.cells.len() as u32 {
            let mut size = 0_u32;
            open.push_back(start);
            while let Some(cell) = open.pop_front() {
                if cell != NONE && pieces[cell as usize] == NONE {
                    pieces[cell as usize] = sizes.len() as u32;
                    size += 1;
                    open.extend(self.cells[cell as usize].beside);
                }
            }
            sizes.extend((size > 0).then_some(f64::from(size)));
        }
        let least = least.min(sizes.iter().copied().fold(0.0, f64::max));
        self.retain(
            &pieces.iter().map(|&piece| sizes[piece as usize] >= least).collect::<Vec<_>>(),
        );
    }

    fn retain(&mut self, keep: &[bool]) {
        let mut numbers = 0..;
        let renumbered: Vec<u32> = keep
            .iter()
            .map(|&keep| if keep { numbers.next() } else { None }.unwrap_or(NONE))
            .collect();
        let mut keep = keep.iter();
        self.cells.retain_mut(|cell| {
            cell.beside = cell.beside.map(|old| *renumbered.get(old as usize).unwrap_or(&NONE));
            keep.next() == Some(&true)
        });
    }
}
