#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayfare
{
    /// <summary>The axis of a level that points up.</summary>
    public enum Up
    {
        /// <summary>As in Unity, Godot and glTF.</summary>
        Y,
        /// <summary>As in Blender, Unreal and ROS.</summary>
        Z,
    }

    /// <summary>The agent to bake a navmesh for, and how finely. Lengths are in the level's own units.</summary>
    public sealed class BakeSettings
    {
        /// <summary>How far the mesh keeps from walls and ledges. Default: 0.6, or 0 for an outline or a grid.</summary>
        public double? Radius { get; set; }

        /// <summary>The headroom that the agent needs. Default: 2.</summary>
        public double? Height { get; set; }

        /// <summary>The highest step that it takes. Default: 0.9.</summary>
        public double? Climb { get; set; }

        /// <summary>The steepest ground that it walks on, in degrees. Default: 45.</summary>
        public double? Slope { get; set; }

        /// <summary>Makes links of class j off ledges up to this high. Default: none.</summary>
        public double? JumpDown { get; set; }

        /// <summary>Makes links of class j over gaps up to this wide. Default: none.</summary>
        public double? JumpAcross { get; set; }

        /// <summary>The width of a voxel. Default: a third of the radius or the climb.</summary>
        public double? CellSize { get; set; }

        /// <summary>How far the mesh may stray from the ground. Default: half the cell size.</summary>
        public double? CellHeight { get; set; }

        /// <summary>The width of a tile. Smaller tiles rebake sooner. Default: 128 cells.</summary>
        public double? TileSize { get; set; }

        /// <summary>The axis that points up. Points stay in the model's own axes. Default: Y.</summary>
        public Up? Up { get; set; }

        /// <summary>The most threads that the bake and its rebakes use. Default: one for each core.</summary>
        public int? Threads { get; set; }

        /// <summary>Keeps the level with the mesh, so that its geometry can change. Default: off.</summary>
        public bool Live { get; set; }

        /// <summary>The terrain class of each of some materials of a file.</summary>
        public IDictionary<string, char> Area { get; } = new Dictionary<string, char>();

        /// <summary>Options for reading the file, as for <see cref="Map.Open"/>.</summary>
        public IList<string> Reading { get; } = new List<string>();

        internal string[] Lines()
        {
            var values = new (string Name, object? Value)[]
            {
                (nameof(Radius), Radius), (nameof(Height), Height), (nameof(Climb), Climb), (nameof(Slope), Slope),
                (nameof(JumpDown), JumpDown), (nameof(JumpAcross), JumpAcross), (nameof(CellSize), CellSize),
                (nameof(CellHeight), CellHeight), (nameof(TileSize), TileSize), (nameof(Up), Up), (nameof(Threads), Threads),
                (nameof(Live), Live),
            };
            // Mono writes a double with only 15 digits unless it is asked for all of them.
            var lines = values.Where(each => each.Value != null).Select(each =>
                each.Value is double number ? FormattableString.Invariant($"{each.Name}={number:R}") : $"{each.Name}={each.Value}");
            return lines.Concat(Area.Select(each => $"area={each.Key}={each.Value}")).Concat(Reading).ToArray();
        }
    }
}
