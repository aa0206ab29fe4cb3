#nullable enable
using System;

namespace Wayfare
{
    // Costmaps, and a grid's cells as arrays.
    public sealed partial class Map
    {
        /// <summary>
        /// Makes a copy of a grid with a resolution, an origin, inflation or masks, such as "resolution=0.05", "origin=-2,3",
        /// "inflation_radius=0.55" and "keepout=mask.yaml". It keeps the settings that are not given.
        /// </summary>
        public Map WithCostmap(params string[] settings) => WithCostmap(default(ReadOnlySpan<byte>), default, settings);

        /// <summary>The same, with masks that have an occupancy for each cell, row by row: 0 to 100, or 255 for unknown. Either may be empty.</summary>
        public Map WithCostmap(ReadOnlySpan<byte> keepout, ReadOnlySpan<byte> speedMask, params string[] settings)
        {
            Warnings.Queue();
            var code = Native.wayfare_map_with_costmap(
                Handle, Lines(settings), ref keepout.First(), keepout.Length, ref speedMask.First(), speedMask.Length, out var made);
            return new Map(code, made);
        }

        /// <summary>The cost of entering each cell of a grid, row by row. A wall's is infinite.</summary>
        public double[] CellCosts()
        {
            var costs = new double[CellCount];
            Native.wayfare_map_cell_costs(Handle, out costs[0], costs.Length).Check();
            return costs;
        }

        /// <summary>
        /// Nav2's value of each cell of a grid, row by row: 0 to 252 for a free cell, 253 within the inscribed radius,
        /// 254 for an obstacle and 255 for unknown ground.
        /// </summary>
        public byte[] CostmapValues()
        {
            var values = new byte[CellCount];
            Native.wayfare_map_costmap_values(Handle, out values[0], values.Length).Check();
            return values;
        }

        // Another kind of map gets an array of one, so that the engine can refuse it.
        private int CellCount => Kind == MapKind.Grid ? Width * Height : 1;
    }
}
