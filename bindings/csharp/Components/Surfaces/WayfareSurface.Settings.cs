using UnityEngine;

namespace Wayfare
{
    /// <summary>Where a <see cref="WayfareSurface"/> looks for objects.</summary>
    public enum BakeScope
    {
        /// <summary>In all the loaded scenes.</summary>
        All,
        /// <summary>In the surface's own object and its children.</summary>
        Children,
    }

    /// <summary>Which shapes a <see cref="WayfareSurface"/> bakes. Terrains count for both.</summary>
    public enum BakeGeometry
    {
        /// <summary>The meshes of enabled MeshRenderers.</summary>
        RenderMeshes,
        /// <summary>Box, sphere, capsule and mesh colliders that are not triggers.</summary>
        PhysicsColliders,
    }

    // The saved fields of a surface.
    public sealed partial class WayfareSurface
    {
        [SerializeField, Tooltip("The baked navmesh. The Bake button makes it, or you can import a .wayfare file.")]
        private WayfareMapAsset m_Data;

        /// <summary>How far the navmesh keeps from walls and ledges. Bake for the smallest agent.</summary>
        [Header("Agent"), Min(0.01f), Tooltip("How far the navmesh keeps from walls and ledges. Bake for the smallest agent: larger ones share the mesh.")]
        public float agentRadius = 0.5f;

        /// <summary>The headroom that an agent needs.</summary>
        [Min(0.01f), Tooltip("The headroom that an agent needs.")]
        public float agentHeight = 2;

        /// <summary>The highest step that an agent takes.</summary>
        [Min(0), Tooltip("The highest step that an agent takes. It must be less than the height.")]
        public float stepHeight = 0.4f;

        /// <summary>The steepest ground, in degrees.</summary>
        [Range(0, 85), Tooltip("The steepest ground, in degrees.")]
        public float maxSlope = 45;

        /// <summary>Ledges up to this high get links of the class j.</summary>
        [Min(0), Tooltip("Ledges up to this high get links of the class j.")]
        public float dropHeight;

        /// <summary>Gaps up to this wide get links of the class j.</summary>
        [Min(0), Tooltip("Gaps up to this wide get links of the class j.")]
        public float jumpDistance;

        /// <summary>Where it looks for objects.</summary>
        [Header("Objects"), Tooltip("Whether it bakes the objects of all loaded scenes, or only its own children. Agents and obstacles are left out.")]
        public BakeScope collectObjects;

        /// <summary>The layers whose objects it bakes.</summary>
        [Tooltip("The layers whose objects it bakes.")]
        public LayerMask layerMask = ~0;

        /// <summary>Which shapes it bakes.</summary>
        [Tooltip("Whether it bakes what is drawn, or the colliders. Terrains count for both.")]
        public BakeGeometry useGeometry;

        /// <summary>How finely walls are found. With 0 it follows the agent's size.</summary>
        [Header("Advanced"), Min(0), Tooltip("How finely walls are found. With 0 it follows the agent's size. Make it smaller if a doorway is shut.")]
        public float voxelSize;

        /// <summary>The width of a tile, in world units. With 0 it is 128 voxels.</summary>
        [Min(0), Tooltip("The width of a tile, in world units. With 0 it is 128 voxels. Small tiles rebake sooner.")]
        public float tileWidth;

        /// <summary>Keeps the level in the asset, so that the first <see cref="UpdateNavMesh"/> bakes only what has changed.</summary>
        [Tooltip("Keeps the level in the asset, so that the first UpdateNavMesh bakes only what has changed. The asset is larger.")]
        public bool live;

        /// <summary>The most tiles that <see cref="UpdateNavMesh"/> bakes in one frame.</summary>
        [Min(1), Tooltip("The most tiles that UpdateNavMesh bakes in one frame.")]
        public int tilesPerFrame = 1;
    }
}
