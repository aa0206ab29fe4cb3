#if WAYFARE_TILEMAP
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Wayfare
{
    /// <summary>Reads the areas of cells from the layers of a <see cref="WayfareTilemap"/>.</summary>
    internal sealed class TileReader
    {
        /// <summary>The frame is measured over this many cells, for precision. It is even, so that rows of hexes line up.</summary>
        private const int Baseline = 64;

        /// <summary>The last rule that matches a cell gives its area.</summary>
        private readonly List<TileArea> rules = new List<TileArea>();

        private readonly char emptyArea;

        public TileReader(WayfareTilemap source)
        {
            emptyArea = source.floor != null ? Areas.Wall : Areas.Plain;
            rules.Add(new TileArea { tilemap = source.floor, area = Areas.Plain });
            foreach (var each in source.areas)
            {
                rules.Add(new TileArea { tilemap = each.tilemap != null ? each.tilemap : source.floor, tile = each.tile, area = Areas.Checked(each.area, true, source) });
            }
            foreach (var each in source.walls) rules.Add(new TileArea { tilemap = each, area = Areas.Wall });
            rules.RemoveAll(rule => rule.tilemap == null);
        }

        /// <summary>False if it has no layers, or one has been destroyed.</summary>
        public bool IsIntact => rules.Count > 0 && rules.TrueForAll(rule => rule.tilemap != null);

        public bool Reads(Tilemap tilemap)
        {
            foreach (var rule in rules)
            {
                if (rule.tilemap == tilemap) return true;
            }
            return false;
        }

        public MapFrame FrameOf(CellMap cells)
        {
            var (layout, first) = (rules[0].tilemap, cells.Tile(0));
            if (layout == null) return default;
            var origin = layout.CellToWorld(first);
            var across = layout.CellToWorld(first + new Vector3Int(Baseline, 0, 0)) - origin;
            var along = layout.CellToWorld(first + new Vector3Int(0, Baseline, 0)) - origin;
            return MapFrame.Flat(origin, across / Baseline, along / (Baseline * cells.RowHeight));
        }

        public char AreaAt(Vector3Int position)
        {
            var area = emptyArea;
            foreach (var rule in rules) area = Matches(rule, rule.tilemap.GetTile(position)) ? rule.area : area;
            return area;
        }

        /// <summary>Reads the rectangle around all the layers, or gives null if they are empty.</summary>
        public CellMap ReadAll()
        {
            var (low, high) = (new Vector2Int(int.MaxValue, int.MaxValue), new Vector2Int(int.MinValue, int.MinValue));
            foreach (var rule in rules)
            {
                var used = rule.tilemap.cellBounds;
                if (used.size.x == 0 || used.size.y == 0) continue;
                (low, high) = (Vector2Int.Min(low, new Vector2Int(used.xMin, used.yMin)), Vector2Int.Max(high, new Vector2Int(used.xMax, used.yMax)));
            }
            if (low.x > high.x) return null;
            var isHex = rules[0].tilemap.cellLayout == GridLayout.CellLayout.Hexagon;
            if (isHex) low.y &= ~1;
            var bounds = new RectInt(low.x, low.y, high.x - low.x, high.y - low.y);
            var cells = isHex ? new HexCellMap(bounds) : (CellMap)new SquareCellMap(bounds);
            Array.Fill(cells.Cells, emptyArea);
            foreach (var rule in rules)
            {
                var tiles = rule.tilemap.GetTilesBlock(new BoundsInt(low.x, low.y, 0, bounds.width, bounds.height, 1));
                for (var index = 0; index < tiles.Length; index++)
                {
                    if (Matches(rule, tiles[index])) cells.Cells[index] = rule.area;
                }
            }
            return cells;
        }

        private static bool Matches(TileArea rule, TileBase tile) => tile != null && (rule.tile == null || rule.tile == tile);
    }
}
#endif
