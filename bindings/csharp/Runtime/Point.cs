#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>A cell's column and its row from the top, a voxel, a position on a navmesh, or a node.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Point : IEquatable<Point>
    {
        /// <summary>A coordinate. Those that the map lacks are 0.</summary>
        public readonly double X, Y, Z;

        /// <summary>A point with these coordinates.</summary>
        public Point(double x, double y, double z = 0) => (X, Y, Z) = (x, y, z);

        /// <summary>The node that has this number, from 0.</summary>
        public static Point Node(int number) => new Point(number, 0);

        /// <summary>X, for a cell.</summary>
        public int Column => (int)X;

        /// <summary>Y, for a cell.</summary>
        public int Row => (int)Y;

        /// <summary>X, for a node.</summary>
        public int Number => (int)X;

        /// <summary>A point from (x, y).</summary>
        public static implicit operator Point((double X, double Y) at) => new Point(at.X, at.Y);

        /// <summary>A point from (x, y, z).</summary>
        public static implicit operator Point((double X, double Y, double Z) at) => new Point(at.X, at.Y, at.Z);

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Point a, Point b) => a.Equals(b);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Point a, Point b) => !a.Equals(b);

        /// <inheritdoc/>
        public bool Equals(Point other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Point other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant(Z == 0 ? (FormattableString)$"({X}, {Y})" : $"({X}, {Y}, {Z})");
    }
}
