//! The settings of a costmap as a section of a file.

use super::Costmap;
use crate::file::{COSTMAP, Damaged, INFLATION, Kind, Reader, Writer, require};

impl Costmap {
    /// Walls that are only grown get the section that earlier releases read too.
    pub(in crate::grid::map) fn write(&self, out: &mut Writer) {
        if !self.is_graded() {
            return out.section(INFLATION, |out| _ = out.put(self.inscribed_cells()));
        }
        // A label is ASCII, so any other character marks no cell.
        let unknown = self.unknown.filter(char::is_ascii).map_or(0, |label| label as u8);
        out.section(COSTMAP, |out| {
            out.put([self.resolution, self.inscribed_radius, self.inflation_radius])
                .put([self.cost_scaling_factor, self.cost_travel_multiplier])
                .put([self.speed_base, self.speed_multiplier])
                .put([unknown, u8::from(self.inflate_around_unknown)])
                .list(self.keepout.as_deref().unwrap_or_default())
                .list(self.speed_mask.as_deref().unwrap_or_default());
        });
    }

    pub(in crate::grid::map) fn read(kind: Kind, input: &mut Reader) -> Result<Self, Damaged> {
        if kind == INFLATION {
            let inscribed_radius: f64 = input.get()?;
            require(inscribed_radius > 0.0)?;
            return Ok(Self { inscribed_radius, ..Self::default() });
        }
        let [resolution, inscribed_radius, inflation_radius] = input.get::<[f64; 3]>()?;
        let [cost_scaling_factor, cost_travel_multiplier] = input.get::<[f64; 2]>()?;
        let [speed_base, speed_multiplier] = input.get::<[f64; 2]>()?;
        let [unknown, around_unknown] = input.get::<[u8; 2]>()?;
        let [keepout, speed_mask] = [input.raw_list(1)?, input.raw_list(1)?]
            .map(|mask| (!mask.is_empty()).then(|| mask.into()));
        Ok(Self {
            resolution,
            inscribed_radius,
            inflation_radius,
            cost_scaling_factor,
            cost_travel_multiplier,
            unknown: (unknown != 0).then_some(unknown.into()),
            inflate_around_unknown: around_unknown != 0,
            keepout,
            speed_mask,
            speed_base,
            speed_multiplier,
        })
    }
}
