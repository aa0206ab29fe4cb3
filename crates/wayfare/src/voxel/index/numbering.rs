//! The voxels that landmarks are measured to, and a number for each.
//!
//! They lie in a box around everything that is not open space. A path outside the box can be
//! flattened onto its faces at no greater cost, so a voxel out there shares the number of the
//! nearest one in it.

use crate::error::Error;
use crate::file::{Damaged, Reader, Writer, require};
use crate::index::landmarks::Landmarks;
use crate::index::prepare::Prepare;
use crate::lattice::{
    MoveRules, ReachableCells, ReachableRegions, RegionLabels, area, cells_in, enclosing_box,
    is_inside, minus, plus,
};
use crate::terrain::FREE;
use crate::util::bits::set_bits;
use crate::util::disjoint_sets::in_largest;
use crate::util::slice::Slice;
use crate::voxel::Voxel;
use crate::voxel::unit::Unit;
use crate::voxel::volume::Volume;

/// The box may have this many voxels for each one that is not open space, and a few more. That keeps
/// the work in proportion to what the map holds. In emptier space, landmarks hardly beat a straight line.
const BOX_PER_VOXEL: u64 = 64;
const SMALL_BOX: u64 = 1 << 16;

pub struct Numbering {
    first: Voxel,
    size: Voxel,
    /// A bit for each voxel of the box, set if it has a number. They are numbered in this order.
    bits: Vec<u64>,
    /// By word of `bits`, the number of set bits before it. The last entry is their total.
    before: Vec<u32>,
}

impl Numbering {
    /// Numbers the largest region, and those that links join to it in either direction. So no move
    /// leads between a voxel with a number and one without. Returns a number of the largest region too.
    pub fn new(
        volume: &Volume,
        unit: &Unit,
        prepare: &Prepare,
    ) -> Result<Option<(Self, usize)>, Error> {
        let Some([first, last]) = occupied_box(volume, unit) else { return Ok(None) };
        let size = plus(minus(last, first), [1; 3]);
        let contents = area(volume.sides) - volume.palette[usize::from(FREE)].0;
        let most = (SMALL_BOX + BOX_PER_VOXEL * contents) as f64 * prepare.index_effort;
        let words = area(size).div_ceil(64) as usize;
        if !unit.movement.units.fits_every_path
            || area(size) as f64 > most
            || words > prepare.max_index_memory / size_of::<u64>()
        {
            return Ok(None);
        }
        let labels = Slice::unlimited(prepare.monitor, |slice| unit.region_labels(volume, slice))?;
        let rows = cells_in(first, [first[0], last[1], last[2]]);
        let mut numbering = Self { first, size, bits: Vec::new(), before: Vec::new() };
        let runs = rows.clone().flat_map(|row| {
            let mut runs = Vec::new();
            labels.free_runs(row, last[0], |left, _| runs.push([left, row[1], row[2]]));
            runs
        });
        let seed = in_largest(runs.map(|voxel| (numbering.bit(voxel), labels.region(voxel))));
        let (links, mut reachable) = (volume.links.both_ways(), ReachableRegions::default());
        let mut bits = vec![0; words];
        unit.with_rules(volume, |rules| {
            let start = Some(numbering.voxel_of_bit(seed)).filter(|&start| rules.is_free(start))?;
            let joined = reachable.find(MoveRules { links: &links, ..rules }, labels, start);
            for row in rows {
                joined.runs(row, last[0], |left, right| {
                    let start = numbering.bit([left, row[1], row[2]]);
                    (start..=start + (right - left) as usize)
                        .for_each(|bit| bits[bit / 64] |= 1 << (bit % 64));
                });
            }
            Some(())
        });
        numbering.set_bits(bits);
        let fits = numbering.bytes().saturating_add(Landmarks::bytes_for(numbering.len()))
            <= prepare.max_index_memory;
        let seed = numbering.node(numbering.voxel_of_bit(seed)).filter(|_| fits);
        Ok(seed.map(|seed| (numbering, seed)))
    }

    fn set_bits(&mut self, bits: Vec<u64>) {
        let totals = bits.iter().scan(0_u32, |total, word| {
            *total = total.saturating_add(word.count_ones());
            Some(*total)
        });
        self.before = [0].into_iter().chain(totals).collect();
        self.bits = bits;
    }

    pub fn len(&self) -> usize {
        self.before[self.bits.len()] as usize
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.bits[..]) + size_of_val(&self.before[..])
    }

    #[inline(always)]
    pub fn is_in_box(&self, voxel: Voxel) -> bool {
        is_inside(minus(voxel, self.first), self.size)
    }

    #[inline(always)]
    pub fn node(&self, voxel: Voxel) -> Option<usize> {
        let bit = self.bit(voxel);
        let up_to_here = self.bits[bit / 64] << (63 - bit % 64);
        (up_to_here >> 63 != 0)
            .then(|| (self.before[bit / 64] + up_to_here.count_ones() - 1) as usize)
    }

    /// The voxel of the box that has a number.
    pub fn voxel(&self, node: usize) -> Voxel {
        let word = self.before.partition_point(|&before| before as usize <= node) - 1;
        let place = set_bits(self.bits[word]).nth(node - self.before[word] as usize);
        self.voxel_of_bit(64 * word + place.unwrap_or(0))
    }

    /// The bit of the nearest voxel in the box.
    #[inline(always)]
    fn bit(&self, voxel: Voxel) -> usize {
        (0..3).rev().fold(0, |bit, axis| {
            let along = (voxel[axis] - self.first[axis]).min(self.size[axis] - 1).max(0);
            bit * self.size[axis] as usize + along as usize
        })
    }

    fn voxel_of_bit(&self, bit: usize) -> Voxel {
        let [width, height, _] = self.size.map(|side| side as usize);
        plus(
            self.first,
            [bit % width, bit / width % height, bit / width / height].map(|at| at as i32),
        )
    }

    pub fn write(&self, out: &mut Writer) {
        out.put([self.first, self.size]).list(&self.bits);
    }

    pub fn read(input: &mut Reader, sides: Voxel) -> Result<Self, Damaged> {
        let ([first, size], bits): ([Voxel; 2], Vec<u64>) = (input.get()?, input.list()?);
        require(is_inside(first, sides))?;
        require((0..3).all(|axis| (1..=sides[axis] - first[axis]).contains(&size[axis])))?;
        require(bits.len() as u64 == area(size).div_ceil(64))?;
        let mut numbering = Self { first, size, bits: Vec::new(), before: Vec::new() };
        numbering.set_bits(bits);
        Ok(numbering)
    }
}

/// A box whose faces, and all that is beyond them, are open space with no links. `None` if the whole map is.
fn occupied_box(volume: &Volume, unit: &Unit) -> Option<[Voxel; 2]> {
    let link_ends = volume.links.all().flat_map(|(ends, _)| ends);
    let contents = volume.non_free_voxels().map(|(voxel, _)| voxel).chain(link_ends);
    let [first, last] = contents.map(|voxel| [voxel; 2]).reduce(enclosing_box)?;
    // Flattening turns diagonals into straight moves. If those cost more, the box is the whole map.
    let [straight, diagonal] = unit.movement.units.cheapest;
    let margin = if straight <= diagonal { 1 } else { 1 << 16 };
    Some([
        first.map(|at| (at - margin).max(0)),
        std::array::from_fn(|axis| (last[axis] + margin).min(volume.sides[axis] - 1)),
    ])
}
