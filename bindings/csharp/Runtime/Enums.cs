#nullable enable
using System;

namespace Wayfare
{
    /// <summary>How a query ended.</summary>
    public enum Status
    {
        /// <summary>A path reaches the goal.</summary>
        Found,
        /// <summary>It is proven that none does, and the path leads to the nearest point.</summary>
        Partial,
        /// <summary>It is proven that there is none.</summary>
        NoPath,
        /// <summary>A budget ran out, and nothing is claimed.</summary>
        Incomplete,
    }

    /// <summary>What is proven of a path.</summary>
    public enum Quality
    {
        /// <summary>There is no path.</summary>
        None,
        /// <summary>No path is cheaper.</summary>
        Exact,
        /// <summary>It costs at most Bound times the cheapest.</summary>
        Bounded,
        /// <summary>It is legal.</summary>
        Unproven,
    }

    /// <summary>Why the status is not Found.</summary>
    public enum Reason
    {
        /// <summary>It is Found.</summary>
        None,
        /// <summary>The unit cannot stand at the start.</summary>
        StartBlocked,
        /// <summary>It cannot stand at any goal.</summary>
        GoalBlocked,
        /// <summary>No path joins the ends.</summary>
        Unreachable,
        /// <summary>Every path costs more than MaxCost.</summary>
        OverMaxCost,
        /// <summary>That budget ran out.</summary>
        MaxExpansions,
        /// <summary>That budget ran out.</summary>
        MaxMemory,
        /// <summary>The search has not ended.</summary>
        Cancelled,
        /// <summary>The search could prove nothing.</summary>
        Inconclusive,
    }

    /// <summary>How to search. One that cannot honour a query gives way to one that can.</summary>
    public enum Algorithm
    {
        /// <summary>The fastest exact method.</summary>
        Auto,
        /// <summary>No heuristic.</summary>
        Dijkstra,
        /// <summary>A*.</summary>
        AStar,
        /// <summary>Jump point search.</summary>
        Jps,
        /// <summary>The index of a prepared map.</summary>
        HubLabels,
        /// <summary>Repairs the last plan to the same goal. Keep a Searcher for each unit.</summary>
        DStarLite,
        /// <summary>HPA*, which is fast on large grids and not exact.</summary>
        Hpa,
        /// <summary>Exact, on a navmesh.</summary>
        Polyanya,
        /// <summary>A* over the polygons of a navmesh, pulled tight.</summary>
        Corridor,
    }

    /// <summary>Where a unit can step.</summary>
    public enum Moves
    {
        /// <summary>The map's own, or else 8 on a grid and 26 among voxels.</summary>
        Default,
        /// <summary>Straight only.</summary>
        Four,
        /// <summary>With diagonals.</summary>
        Eight,
        /// <summary>Through the faces of a voxel.</summary>
        Six,
        /// <summary>And its edges.</summary>
        Eighteen,
        /// <summary>And its corners.</summary>
        TwentySix,
        /// <summary>At any angle.</summary>
        Any,
        /// <summary>Hexes, with odd rows shifted right.</summary>
        HexOddR,
        /// <summary>Hexes, with even rows shifted right.</summary>
        HexEvenR,
        /// <summary>Hexes, with odd columns shifted down.</summary>
        HexOddQ,
        /// <summary>Hexes, with even columns shifted down.</summary>
        HexEvenQ,
    }

    /// <summary>When a diagonal is legal.</summary>
    public enum Corners
    {
        /// <summary>A corner is never cut: both side cells are free.</summary>
        Never,
        /// <summary>One free side is enough.</summary>
        OneSide,
        /// <summary>Whatever the sides are.</summary>
        Always,
    }

    /// <summary>An estimate of the cost to the goal. Several mean their maximum.</summary>
    [Flags]
    public enum Heuristic
    {
        /// <summary>Derived from the map. It never overestimates.</summary>
        Auto = 0,
        /// <summary>None.</summary>
        Zero = 1,
        /// <summary>The sum of the offsets.</summary>
        Manhattan = 2,
        /// <summary>The length of straight and diagonal moves.</summary>
        Octile = 4,
        /// <summary>The largest offset.</summary>
        Chebyshev = 8,
        /// <summary>The straight line.</summary>
        Euclidean = 16,
        /// <summary>The nodes' own h.</summary>
        Given = 32,
        /// <summary>From the landmarks of a prepared map.</summary>
        Landmarks = 64,
    }

    /// <summary>Which points a path lists.</summary>
    public enum Points
    {
        /// <summary>All.</summary>
        Cells,
        /// <summary>The ends and the turning points.</summary>
        Corners,
        /// <summary>None.</summary>
        None,
    }

    /// <summary>The way between two neighbouring cells.</summary>
    public enum Passage
    {
        /// <summary>Both ways.</summary>
        Open,
        /// <summary>From the first to the second only.</summary>
        OneWay,
        /// <summary>Neither.</summary>
        Closed,
    }

    /// <summary>What a map is made of.</summary>
    public enum MapKind
    {
        /// <summary>Squares or hexes.</summary>
        Grid,
        /// <summary>Cubes.</summary>
        Voxels,
        /// <summary>Nodes and arcs.</summary>
        Graph,
        /// <summary>Convex polygons.</summary>
        NavMesh,
    }

    /// <summary>Why a call was refused.</summary>
    public enum ErrorKind
    {
        /// <summary>It was not.</summary>
        None,
        /// <summary>A point is off the map.</summary>
        OutOfBounds,
        /// <summary>The graph has no such node.</summary>
        UnknownNode,
        /// <summary>A cost is negative or not a number.</summary>
        InvalidCost,
        /// <summary>An option or its value is not known, or does not suit the map.</summary>
        InvalidOption,
        /// <summary>A cost is too large to hold.</summary>
        Overflow,
        /// <summary>Any other fault in an argument or a file.</summary>
        BadInput,
    }
}
