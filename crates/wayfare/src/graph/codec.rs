//! Reading and writing a graph and its indexes in a map file.

use super::Node;
use super::builder::GraphBuilder;
use super::hubs::Hubs;
use super::map::Graph;
use crate::file::{Damaged, GRAPH, HUB_LABELS, Kind, LANDMARKS, Reader, Writer, require};
use crate::index::landmarks::Landmarks;

impl Graph {
    pub(crate) fn write(&self, out: &mut Writer) {
        let data = &*self.data;
        out.section(GRAPH, |out| {
            let (mut degrees, mut heads, mut weights) =
                (vec![0_u32; data.nodes], Vec::new(), Vec::new());
            for (from, to, weight) in data.edges() {
                degrees[from as usize] += 1;
                heads.push(to);
                weights.push(weight);
            }
            out.put(u8::from(data.directed)).list(&degrees).list(&heads).list(&weights);
            out.list(data.geometry.as_ref().map_or(&[], |geometry| &geometry.positions[..]));
            out.list(data.given.as_ref().map_or(&[], |given| &given.values[..]));
        });
        if self.changes.is_some() {
            // The indexes are of the graph as it was, and the file does not hold that.
            return;
        }
        self.hubs.iter().for_each(|hubs| out.section(HUB_LABELS, |out| hubs.write(out)));
        self.landmarks
            .iter()
            .for_each(|landmarks| out.section(LANDMARKS, |out| landmarks.write(out)));
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self, Damaged> {
        let mut builder = match input.get::<u8>()? {
            0 => GraphBuilder::undirected(),
            1 => GraphBuilder::directed(),
            _ => return Err(Damaged),
        };
        let (degrees, heads, weights): (Vec<u32>, Vec<Node>, Vec<f64>) =
            (input.list()?, input.list()?, input.list()?);
        let (positions, given): (Vec<[f64; 3]>, Vec<f64>) = (input.list()?, input.list()?);
        let arcs: u64 = degrees.iter().copied().map(u64::from).sum();
        require(arcs == heads.len() as u64 && heads.len() == weights.len())?;
        require(heads.iter().all(|&head| (head as usize) < degrees.len()))?;
        require([positions.len(), given.len()].iter().all(|len| [0, degrees.len()].contains(len)))?;
        let mut arcs = heads.into_iter().zip(weights);
        for (from, degree) in (0..).zip(degrees) {
            builder.node(from)?;
            for (to, weight) in arcs.by_ref().take(degree as usize) {
                builder.edge(from, to, weight)?;
            }
            if let Some(position) = positions.get(from as usize) {
                builder.position(from, position)?;
            }
            if let Some(&h) = given.get(from as usize) {
                builder.h(from, h)?;
            }
        }
        Ok(builder.build())
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(crate) fn read_index(&mut self, kind: Kind, input: &mut Reader) -> Result<(), Damaged> {
        match kind {
            HUB_LABELS if self.hubs.is_none() => {
                self.hubs = Some(Hubs::read(&self.data, input)?.into())
            }
            LANDMARKS if self.landmarks.is_none() => {
                self.landmarks = Some(Landmarks::read(input, self.data.nodes)?.into())
            }
            _ => return Err(Damaged),
        }
        Ok(())
    }
}
