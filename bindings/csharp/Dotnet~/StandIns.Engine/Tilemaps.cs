using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class GridLayout : Behaviour
    {
        public enum CellLayout { Rectangle, Hexagon, Isometric }

        public enum CellSwizzle { XYZ, XZY, YXZ }

        public CellLayout cellLayout => Grid.Layout;

        private Grid Grid => transform.parent is null || this is Grid ? (Grid)this : (Grid)transform.parent.Owner.Parts[1];

        /// <summary>It gives the lowest corner of a rectangle or a diamond, and the centre of a hexagon.</summary>
        public Vector3 CellToWorld(Vector3Int cellPosition) => ToWorld(cellPosition.x, cellPosition.y);

        /// <summary>This stand-in knows only rectangles in the XY plane.</summary>
        public Vector3Int WorldToCell(Vector3 worldPosition)
        {
            var local = transform.InverseTransformPoint(worldPosition);
            return new Vector3Int(Mathf.FloorToInt(local.x / Grid.cellSize.x), Mathf.FloorToInt(local.y / Grid.cellSize.y), 0);
        }

        internal Vector3 ToWorld(float x, float y)
        {
            var (across, along) = cellLayout switch
            {
                CellLayout.Hexagon => (x + ((int)y & 1) / 2f, 0.75f * y),
                CellLayout.Isometric => ((x - y) / 2, (x + y) / 2),
                _ => (x, y),
            };
            var (a, b) = (across * Grid.cellSize.x, along * Grid.cellSize.y);
            var swizzle = Grid.cellSwizzle;
            return transform.TransformPoint(swizzle == CellSwizzle.XYZ ? new Vector3(a, b, 0) : swizzle == CellSwizzle.XZY ? new Vector3(a, 0, b) : new Vector3(b, a, 0));
        }
    }

    public sealed class Grid : GridLayout
    {
        internal CellLayout Layout;

        public new CellLayout cellLayout { get => Layout; set => Layout = value; }
        public CellSwizzle cellSwizzle { get; set; }
        public Vector3 cellSize { get; set; } = new Vector3(1, 1, 0);
    }
}

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject { }

    public class Tile : TileBase { }

    public sealed class Tilemap : GridLayout
    {
        private readonly Dictionary<(int X, int Y, int Z), TileBase> tiles = new Dictionary<(int, int, int), TileBase>();

        public static event Action<Tilemap, SyncTile[]> tilemapTileChanged;

        /// <summary>It grows as tiles are set, and does not shrink as they are removed.</summary>
        public BoundsInt cellBounds { get; private set; } = new BoundsInt(0, 0, 0, 0, 0, 1);

        public bool HasTile(Vector3Int position) => GetTile(position) != null;
        public TileBase GetTile(Vector3Int position) => Alive(tiles).TryGetValue((position.x, position.y, position.z), out var tile) ? tile : null;
        public Vector3 GetCellCenterWorld(Vector3Int position) => cellLayout == CellLayout.Hexagon ? CellToWorld(position) : ToWorld(position.x + 0.5f, position.y + 0.5f);

        /// <summary>X changes fastest.</summary>
        public TileBase[] GetTilesBlock(BoundsInt bounds) => Enumerable.Range(0, bounds.size.x * bounds.size.y)
            .Select(index => GetTile(bounds.position + new Vector3Int(index % bounds.size.x, index / bounds.size.x, 0))).ToArray();

        public void SetTile(Vector3Int position, TileBase tile)
        {
            Alive(tiles)[(position.x, position.y, position.z)] = tile;
            if (tile != null)
            {
                var old = cellBounds.size.x == 0 ? new BoundsInt(position.x, position.y, 0, 1, 1, 1) : cellBounds;
                var (x, y) = (Math.Min(old.xMin, position.x), Math.Min(old.yMin, position.y));
                cellBounds = new BoundsInt(x, y, 0, Math.Max(old.xMax, position.x + 1) - x, Math.Max(old.yMax, position.y + 1) - y, 1);
            }
            tilemapTileChanged?.Invoke(this, new[] { new SyncTile { position = position, tile = tile } });
        }

        public struct SyncTile
        {
            public Vector3Int position { get; internal set; }
            public TileBase tile { get; internal set; }
        }
    }
}
