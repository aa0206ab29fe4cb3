#nullable enable
using System;

namespace Wayfare
{
    /// <summary>The options of queries, which any number of them can share. Each is checked as it is set.</summary>
    public sealed class Options : IDisposable
    {
        private static readonly string?[] MoveNames =
            { null, "4", "8", "6", "18", "26", "any", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q" };
        private static readonly string?[] CornerNames = { "never", "one-side", "always" };

        private readonly Handle handle;
        private Algorithm algorithm;
        private Moves moves;
        private Corners corners;
        private Heuristic heuristic;
        private Points points;
        private double? diagonalCost, weight, maxCost, within, snap;
        private long? maxExpansions, maxMemory, slice, maxIndexMemory;
        private int? size;
        private bool nearest, smooth;
        private string? trace;

        /// <summary>Options that are all at their defaults.</summary>
        public Options() => Native.wayfare_options_new(out handle).Check();

        /// <summary>How to search.</summary>
        public Algorithm Algorithm
        {
            get => algorithm;
            set { Set("algorithm", Crossing.Text(Native.wayfare_algorithm_name(value))); algorithm = value; }
        }

        /// <summary>Where a unit can step.</summary>
        public Moves Moves
        {
            get => moves;
            set { Set("moves", Name(MoveNames, (int)value)); moves = value; }
        }

        /// <summary>When a diagonal is legal.</summary>
        public Corners Corners
        {
            get => corners;
            set { Set("corners", Name(CornerNames, (int)value)); corners = value; }
        }

        /// <summary>The estimate of the cost to the goal.</summary>
        public Heuristic Heuristic
        {
            get => heuristic;
            set { Set("heuristic", value.ToString().ToLowerInvariant().Replace(" ", "")); heuristic = value; }
        }

        /// <summary>Which points the path lists.</summary>
        public Points Points
        {
            get => points;
            set { Set("points", value.ToString().ToLowerInvariant()); points = value; }
        }

        /// <summary>The length of a diagonal move, in place of the square root of 2.</summary>
        public double? DiagonalCost
        {
            get => diagonalCost;
            set { Set("diagonal_cost", value); diagonalCost = value; }
        }

        /// <summary>Above 1, f = g + weight * h, which is faster and bounded.</summary>
        public double? Weight
        {
            get => weight;
            set { Set("weight", value); weight = value; }
        }

        /// <summary>A budget. When it is spent the answer is Incomplete.</summary>
        public long? MaxExpansions
        {
            get => maxExpansions;
            set { Set("max_expansions", value); maxExpansions = value; }
        }

        /// <summary>The same, in bytes.</summary>
        public long? MaxMemory
        {
            get => maxMemory;
            set { Set("max_memory", value); maxMemory = value; }
        }

        /// <summary>The most that a path may cost.</summary>
        public double? MaxCost
        {
            get => maxCost;
            set { Set("max_cost", value); maxCost = value; }
        }

        /// <summary>Runs in steps of this many expansions, with the same answer.</summary>
        public long? Slice
        {
            get => slice;
            set { Set("slice", value); slice = value; }
        }

        /// <summary>The unit covers this many cells each way, and its point is the top-left one.</summary>
        public int? Size
        {
            get => size;
            set { Set("size", value); size = value; }
        }

        /// <summary>Arrives at most this far from the goal.</summary>
        public double? Within
        {
            get => within;
            set { Set("within", value); within = value; }
        }

        /// <summary>Goes as close as can be to a goal that cannot be reached.</summary>
        public bool Nearest
        {
            get => nearest;
            set { Set("nearest", value ? 1 : 0); nearest = value; }
        }

        /// <summary>Moves each end to the closest point of a navmesh within this distance.</summary>
        public double? Snap
        {
            get => snap;
            set { Set("snap", value); snap = value; }
        }

        /// <summary>Adds Waypoints.</summary>
        public bool Smooth
        {
            get => smooth;
            set { Set("smooth", value ? 1 : 0); smooth = value; }
        }

        /// <summary>A file for the events of the search, or "-" to have them in the answer.</summary>
        public string? Trace
        {
            get => trace;
            set { Set("trace", value); trace = value; }
        }

        /// <summary>The bytes that Prepare may use for its indexes.</summary>
        public long? MaxIndexMemory
        {
            get => maxIndexMemory;
            set { Set("max_index_memory", value); maxIndexMemory = value; }
        }

        /// <summary>Sets what one class of terrain costs this unit. Infinity blocks it.</summary>
        public Options Cost(string terrain, double cost)
        {
            Native.wayfare_options_set_cost(handle, Crossing.Utf8(terrain), cost).Check();
            return this;
        }

        /// <summary>Replaces the overlay with an extra cost for each of some cells. Infinity blocks one.</summary>
        public Options Overlay(ReadOnlySpan<Point> cells, ReadOnlySpan<double> costs)
        {
            if (cells.Length != costs.Length) throw new ArgumentException("Give one cost for each cell.", nameof(costs));
            Native.wayfare_options_set_overlay(handle, ref cells.First(), ref costs.First(), cells.Length).Check();
            return this;
        }

        /// <summary>Sets an option by its name in JSON, as from a settings file. Its property does not show this.</summary>
        public void Set(string name, string? value) =>
            Native.wayfare_options_set(handle, Crossing.Utf8(name), value is null ? null : Crossing.Utf8(value)).Check();

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();

        internal static Handle Of(Options? options) => options?.handle.Open ?? Handle.None;

        private static string? Name(string?[] names, int value) => (uint)value < names.Length ? names[value] : "?";

        private void Set(string name, double? value)
        {
            if (value is double number) Native.wayfare_options_set_number(handle, Crossing.Utf8(name), number).Check();
            else Set(name, (string?)null);
        }
    }
}
