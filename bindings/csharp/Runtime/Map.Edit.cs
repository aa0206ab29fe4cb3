#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Which ways a unit can move between two neighbouring cells.</summary>
    public enum Passage
    {
        /// <summary>Both ways.</summary>
        Open,
        /// <summary>From the first cell to the second only.</summary>
        OneWay,
        /// <summary>Neither way.</summary>
        Closed,
    }

    // The edits. An edit that fails changes nothing.
    public sealed partial class Map
    {
        /// <summary>Sets a cell or a voxel to a character of a text grid, such as '#'.</summary>
        public void Set(Point cell, char terrain) => Set(Interop.AsSpan(ref cell), terrain);

        /// <summary>Sets several cells or voxels to a character.</summary>
        public void Set(ReadOnlySpan<Point> cells, char terrain) =>
            Native.wayfare_map_set(Handle, ref cells.First(), cells.Length, Interop.Ascii(terrain)).Check();

        /// <summary>Sets the cost of entering a cell or a voxel.</summary>
        public void SetCost(Point cell, double cost) => SetCost(Interop.AsSpan(ref cell), cost);

        /// <summary>Sets the cost of entering several cells or voxels.</summary>
        public void SetCost(ReadOnlySpan<Point> cells, double cost) =>
            Native.wayfare_map_set_cost(Handle, ref cells.First(), cells.Length, cost).Check();

        /// <summary>Sets a rectangle or a box to a character.</summary>
        public void Fill(Point first, Point size, char terrain) =>
            Native.wayfare_map_fill(Handle, first, size, Interop.Ascii(terrain)).Check();

        /// <summary>Sets the cost of entering each cell of a rectangle, or each voxel of a box.</summary>
        public void FillCost(Point first, Point size, double cost) => Native.wayfare_map_fill_cost(Handle, first, size, cost).Check();

        /// <summary>
        /// Adds a link, such as a teleporter, or an arc of a graph. It replaces the link that has its id. Its class is a letter, and a
        /// query's cost for that multiplies the link's cost, or blocks the link. The arcs of a graph have no id or class.
        /// </summary>
        public void Link(Point from, Point to, double cost, string? id = null, char? linkClass = null, bool bothWays = false)
        {
            var name = id is null ? null : Interop.Utf8(id);
            var letter = linkClass is char given ? Interop.Utf8(given.ToString()) : null;
            Native.wayfare_map_add_link(Handle, from, to, cost, name, letter, Convert.ToByte(bothWays)).Check();
        }

        /// <summary>Removes the link that has this id, if it exists.</summary>
        public void RemoveLink(string id) => Native.wayfare_map_remove_link(Handle, Interop.Utf8(id)).Check();

        /// <summary>Removes the links or the arc from one point to another, if there are any.</summary>
        public void Unlink(Point from, Point to) => Native.wayfare_map_unlink(Handle, from, to).Check();

        /// <summary>Sets the passage between two neighbouring cells, to make a thin wall or a ledge.</summary>
        public void SetPassage(Point from, Point to, Passage state)
        {
            var name = state == Passage.OneWay ? "one-way" : state.ToString().ToLowerInvariant();
            Native.wayfare_map_set_passage(Handle, from, to, Interop.Utf8(name)).Check();
        }
    }
}
