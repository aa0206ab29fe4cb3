#if WAYFARE_TILEMAP
using System;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Wayfare
{
    /// <summary>Gives an area to the cells where a Tilemap has a tile.</summary>
    [Serializable]
    public struct TileArea
    {
        /// <summary>The layer to look at. With null, it is the floor.</summary>
        [Tooltip("The layer to look at. With none, it is the floor.")]
        public Tilemap tilemap;

        /// <summary>The tile to look for. With null, any tile counts.</summary>
        [Tooltip("The tile to look for. With none, any tile counts.")]
        public TileBase tile;

        /// <summary>A cost from 1 to 9, a letter that each agent can price or block, # for a wall, or a full stop for plain ground.</summary>
        [Tooltip("A cost from 1 to 9, a letter that each agent can price or block, # for a wall, or a full stop for plain ground.")]
        public char area;
    }
}
#endif
