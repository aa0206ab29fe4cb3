#if WAYFARE_TILEMAP
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Wayfare
{
    /// <summary>A map that is made from the Tilemaps of one Grid, and follows their edits. It needs no bake.</summary>
    [AddComponentMenu("Wayfare/Wayfare Tilemap"), DefaultExecutionOrder(ExecutionOrder)]
    public sealed class WayfareTilemap : WayfareSpace
    {
        /// <summary>An agent that is at most this many cells outside the map is put on it.</summary>
        private const float Reach = 1;

        /// <summary>The layer to walk on. With null, all the rectangle around the other layers is ground.</summary>
        [Tooltip("The layer to walk on. With none, all the rectangle around the other layers is ground.")]
        public Tilemap floor;

        /// <summary>The layers whose tiles are walls.</summary>
        [Tooltip("The layers whose tiles are walls.")]
        public List<Tilemap> walls = new List<Tilemap>();

        /// <summary>The costs and areas of tiles. A later row comes before an earlier one, and a wall before all.</summary>
        [Tooltip("The costs and areas of tiles. A later row comes before an earlier one, and a wall before all.")]
        public List<TileArea> areas = new List<TileArea>();

        private readonly List<Footprint> footprints = new List<Footprint>();
        private readonly HashSet<int> stale = new HashSet<int>();
        private readonly List<int> changed = new List<int>();
        private TileReader reader;
        private CellMap cells;

        [NonSerialized]
        private bool needsReload;

        internal CellMap Cells => cells;

        /// <summary>Reads all the layers again, now. Call it after changing which layers there are. Agents keep their destinations.</summary>
        public void Refresh() => Reload();

        internal override MapFrame ReadFrame() => reader.FrameOf(cells);

        internal override float DistanceTo(Vector3 position)
        {
            var point = Frame.ToMap(position);
            var outside = Vector3.Distance(Frame.ToLocal(point), Frame.ToLocal(Snap(point)));
            return outside <= Reach ? Vector3.Distance(position, Frame.ToWorld(Snap(point))) : float.PositiveInfinity;
        }

        internal override Point Snap(Point point)
        {
            // The edge itself may belong to no cell.
            const double margin = 0.001;
            var (low, high) = cells.Extent;
            return new Point(Math.Clamp(point.X, low.x + margin, high.x - margin), Math.Clamp(point.Y, low.y + margin, high.y - margin));
        }

        internal override void Add(Footprint footprint)
        {
            footprints.Add(footprint);
            cells.AddCellsNear(footprint, stale);
        }

        internal override void Remove(Footprint footprint)
        {
            footprints.Remove(footprint);
            cells.AddCellsNear(footprint, stale);
        }

        private protected override Map Open()
        {
            footprints.Clear();
            stale.Clear();
            (needsReload, reader, cells) = (false, null, null);
            reader = new TileReader(this);
            cells = reader.ReadAll();
            if (cells == null) return null;
            if (ReadFrame().HasArea) return cells.Build();
            throw new InvalidOperationException("The cells have no size. Put the Tilemaps under an active Grid, and check its Cell Size and scale.");
        }

        private protected override void UpdateMap()
        {
            if (needsReload || (map != null && !reader.IsIntact)) Reload();
            if (map == null || stale.Count == 0) return;
            changed.Clear();
            foreach (var index in stale)
            {
                var area = AreaOf(index);
                if (area != cells.Cells[index]) changed.Add(index);
                cells.Cells[index] = area;
            }
            stale.Clear();
            if (changed.Count > 0 && !cells.Update(map, changed)) Reload();
        }

        private char AreaOf(int index)
        {
            var area = reader.AreaAt(cells.Tile(index));
            foreach (var footprint in footprints)
            {
                if (area != Areas.Wall && cells.Covers(footprint, index)) area = footprint.Area;
            }
            return area;
        }

        private void OnValidate() => needsReload = IsRunning;

        // A script that adds this component sets its layers afterwards.
        private protected override void Start()
        {
            needsReload |= map == null && reader != null;
            base.Start();
        }

        // The builds of earlier versions have no event for the edits of a Tilemap.
#if UNITY_EDITOR || UNITY_2022_2_OR_NEWER
        private protected override void OnEnable()
        {
            Tilemap.tilemapTileChanged += OnTilesChanged;
            base.OnEnable();
        }

        private protected override void OnDisable()
        {
            Tilemap.tilemapTileChanged -= OnTilesChanged;
            base.OnDisable();
        }

        private void OnTilesChanged(Tilemap tilemap, Tilemap.SyncTile[] tiles)
        {
            if (reader == null || !reader.Reads(tilemap)) return;
            foreach (var tile in tiles)
            {
                var index = map == null ? -1 : cells.IndexOf(tile.position);
                if (index >= 0) stale.Add(index);
                else needsReload |= map == null || tile.tile != null;
            }
        }
#endif
    }
}
#endif
