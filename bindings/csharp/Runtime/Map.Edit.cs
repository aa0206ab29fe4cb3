#nullable enable
using System;

namespace Wayfare
{
    // The edits. One that is refused changes nothing.
    public sealed partial class Map
    {
        /// <summary>Sets a cell or a voxel to a character of a text grid, such as '#'.</summary>
        public void Set(Point cell, char terrain) => Set(Crossing.One(ref cell), terrain);

        /// <summary>Sets several.</summary>
        public void Set(ReadOnlySpan<Point> cells, char terrain) =>
            Native.wayfare_map_set(Handle, ref cells.First(), cells.Length, Crossing.Ascii(terrain)).Check();

        /// <summary>Sets the cost of entering a cell or a voxel.</summary>
        public void SetCost(Point cell, double cost) => SetCost(Crossing.One(ref cell), cost);

        /// <summary>Sets that of several.</summary>
        public void SetCost(ReadOnlySpan<Point> cells, double cost) =>
            Native.wayfare_map_set_cost(Handle, ref cells.First(), cells.Length, cost).Check();

        /// <summary>Sets a rectangle or a box to a character.</summary>
        public void Fill(Point first, Point size, char terrain) =>
            Native.wayfare_map_fill(Handle, first, size, Crossing.Ascii(terrain)).Check();

        /// <summary>Sets the cost of entering its cells.</summary>
        public void FillCost(Point first, Point size, double cost) => Native.wayfare_map_fill_cost(Handle, first, size, cost).Check();

        /// <summary>Sets a one-way link, such as a teleporter, or an arc of a graph.</summary>
        public void Link(Point from, Point to, double cost) => Native.wayfare_map_link(Handle, from, to, cost).Check();

        /// <summary>Removes one, if it is there.</summary>
        public void Unlink(Point from, Point to) => Native.wayfare_map_unlink(Handle, from, to).Check();

        /// <summary>Sets the way between two neighbours, as for a thin wall or a ledge.</summary>
        public void SetPassage(Point from, Point to, Passage state)
        {
            var name = state == Passage.OneWay ? "one-way" : state.ToString().ToLowerInvariant();
            Native.wayfare_map_set_passage(Handle, from, to, Crossing.Utf8(name)).Check();
        }

        /// <summary>Blocks the inside of an outline on a navmesh, and a margin around it. Gives the id of that obstacle.</summary>
        public long AddObstacle(ReadOnlySpan<Point> outline, double margin = 0)
        {
            Native.wayfare_map_add_obstacle(Handle, ref outline.First(), outline.Length, margin, out var id).Check();
            return id;
        }

        /// <summary>Takes one away.</summary>
        public void RemoveObstacle(long id) => Native.wayfare_map_remove_obstacle(Handle, id).Check();
    }
}
