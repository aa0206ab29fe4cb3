//! The options that are one of a few names.

use crate::hex::HexLayout;
use crate::names::named_enum;

named_enum! {
    /// How to search. One that cannot honour a query gives way to one that can, and
    /// [`Answer::algorithm`](crate::Answer::algorithm) says which ran.
    #[derive(Default)]
    Algorithm, "algorithm" {
        /// The fastest exact method for this map and query.
        #[default]
        Auto = "auto",
        /// Dijkstra's algorithm, which ignores the heuristic and the weight.
        Dijkstra = "dijkstra",
        /// A*, or weighted A* when the weight is above 1.
        AStar = "astar",
        /// Jump point search, for grids whose free cells all cost the same and whose diagonal
        /// cost is at least 1 and under 2.
        Jps = "jps",
        /// A lookup in the index of a [prepared](crate::Prepare) map. It is exact whatever the weight.
        HubLabels = "hub-labels",
        /// D* Lite, on grids, voxels and graphs. The [`Searcher`](crate::Searcher) keeps its work from one
        /// query to the next while the goal and the moves stay the same, and repairs what edits have
        /// outdated. It is exact whatever the weight.
        DStarLite = "dstar-lite",
        /// Hierarchical A*, on grids: a path that is nearly the cheapest, found far sooner on large
        /// maps and on terrain. The first query builds its clusters, and edits then repair them.
        Hpa = "hpa",
        /// The shortest path at any angle, on a level navmesh whose areas all cost the same.
        Polyanya = "polyanya",
        /// A* over the portals of a navmesh, pulled tight: nearly the cheapest path, over any slopes and
        /// area costs. It ignores the weight.
        Corridor = "corridor",
        /// A* that expands 8x8 cells of a grid at a time, with vector instructions. It is for terrain and
        /// hexes, and is exact whatever the weight.
        BlockAStar = "block-astar",
    }
}

named_enum! {
    /// The neighbours of a cell or voxel. On voxels, 8 and 4 keep to one floor.
    #[derive(Default)]
    Moves, "moves" {
        /// Straight and diagonal.
        #[default]
        Eight = "8",
        /// Straight only.
        Four = "4",
        /// Hexes, with the odd rows shifted right. Every hex move has length 1.
        HexOddR = "hex-odd-r",
        /// Hexes, with the even rows shifted right.
        HexEvenR = "hex-even-r",
        /// Hexes, with the odd columns shifted down.
        HexOddQ = "hex-odd-q",
        /// Hexes, with the even columns shifted down.
        HexEvenQ = "hex-even-q",
        /// Straight legs at any angle: see [`Answer::polyline`](crate::Answer::polyline). They are the
        /// shortest on a grid whose free cells all cost the same, and otherwise nearly so.
        Any = "any",
        /// Voxels that share a face, an edge or a corner: the default on voxels.
        TwentySix = "26",
        /// Voxels that share a face or an edge.
        Eighteen = "18",
        /// Voxels that share a face.
        Six = "6",
    }
}

impl Moves {
    /// The layout of hex moves.
    pub fn hex(self) -> Option<HexLayout> {
        let all = [HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ, HexLayout::EvenQ];
        all.into_iter().find(|&layout| Self::from(layout) == self)
    }
}

impl From<HexLayout> for Moves {
    fn from(layout: HexLayout) -> Self {
        match layout {
            HexLayout::OddR => Self::HexOddR,
            HexLayout::EvenR => Self::HexEvenR,
            HexLayout::OddQ => Self::HexOddQ,
            HexLayout::EvenQ => Self::HexEvenQ,
        }
    }
}

named_enum! {
    /// When a diagonal move may pass the two cells at its sides.
    #[derive(Default)]
    Corners, "corners" {
        /// Never cut a corner: both side cells must be free.
        #[default]
        Never = "never",
        /// One free side cell is enough.
        OneSide = "one-side",
        /// Even between two walls.
        Always = "always",
    }
}

named_enum! {
    /// Which points of the path an answer lists.
    #[derive(Default)]
    Points, "points" {
        /// Every point.
        #[default]
        Cells = "cells",
        /// The ends, the turning points and the ends of links. On a graph, every point.
        Corners = "corners",
        /// None: only the cost is wanted.
        None = "none",
    }
}
