using System;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Wayfare.Samples
{
    /// <summary>Walks to a target over the floor of a Tilemap, around the tiles of another.</summary>
    public sealed class TilemapWalker : MonoBehaviour
    {
        public Tilemap floor;
        public Tilemap walls;
        public Transform target;
        public float speed = 4;

        private BoundsInt bounds;
        private Map map;
        private Searcher searcher;
        private Vector3Int heading;

        /// <summary>Builds a wall, or with null removes one.</summary>
        public void SetWall(Vector3Int tile, TileBase wall)
        {
            walls.SetTile(tile, wall);
            map.Set(ToPoint(tile), IsBlocked(tile) ? '#' : '.');
        }

        private void OnEnable()
        {
            bounds = floor.cellBounds;
            var blocked = new bool[bounds.size.y, bounds.size.x];
            for (var row = 0; row < bounds.size.y; row++)
            {
                for (var column = 0; column < bounds.size.x; column++)
                {
                    blocked[row, column] = IsBlocked(ToTile((column, row)));
                }
            }
            map = Map.FromWalls(blocked);
            searcher = new Searcher();
            heading = floor.WorldToCell(transform.position);
        }

        private void Update()
        {
            var centre = floor.GetCellCenterWorld(heading);
            transform.position = Vector3.MoveTowards(transform.position, centre, speed * Time.deltaTime);
            if (transform.position != centre) return;

            var answer = searcher.Path(map, ToPoint(heading), ToPoint(floor.WorldToCell(target.position)));
            // This is Path[1], which some versions of Mono cannot call.
            if (answer.Path.Length > 1) heading = ToTile(MemoryMarshal.GetReference(answer.Path.Slice(1)));
        }

        private void OnDisable()
        {
            searcher?.Dispose();
            map?.Dispose();
        }

        private bool IsBlocked(Vector3Int tile) => !floor.HasTile(tile) || walls.HasTile(tile);

        // A Tilemap's y runs up from anywhere. A map's rows run down from 0.
        private Point ToPoint(Vector3Int tile) =>
            (Math.Clamp(tile.x - bounds.xMin, 0, map.Width - 1), Math.Clamp(bounds.yMax - 1 - tile.y, 0, map.Height - 1));

        private Vector3Int ToTile(Point cell) => new Vector3Int(bounds.xMin + cell.Column, bounds.yMax - 1 - cell.Row, 0);
    }
}
