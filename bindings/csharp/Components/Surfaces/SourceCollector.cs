using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wayfare
{
    /// <summary>Finds the meshes, colliders and terrains that a surface bakes.</summary>
    internal sealed class SourceCollector
    {
        private readonly WayfareSurface surface;
        private readonly Matrix4x4 worldToMap;
        private readonly List<LevelObject> objects = new List<LevelObject>();

        private SourceCollector(WayfareSurface surface) => (this.surface, worldToMap) = (surface, MapFrame.Of(surface.transform, false).WorldToLocal);

        public static List<LevelObject> Collect(WayfareSurface surface)
        {
            var collector = new SourceCollector(surface);
            if (surface.useGeometry == BakeGeometry.RenderMeshes) collector.AddRenderers();
            else collector.AddColliders();
#if WAYFARE_TERRAIN
            collector.AddTerrains();
#endif
            return collector.objects;
        }

        /// <summary>The components of a type on the active objects of the loaded scenes.</summary>
        private static T[] InScenes<T>() where T : Component
        {
            // The newest versions of Unity prefer an overload that the others lack.
#pragma warning disable CS0618
#if UNITY_2022_3_OR_NEWER
            return UnityEngine.Object.FindObjectsByType<T>(FindObjectsSortMode.None);
#else
            return UnityEngine.Object.FindObjectsOfType<T>();
#endif
#pragma warning restore CS0618
        }

        /// <summary>Whether an object is one that moves: an agent, an obstacle, or a part of one.</summary>
        private static bool Moves(Component source) => source.GetComponentInParent<WayfareAgent>() != null || source.GetComponentInParent<WayfareObstacle>() != null;

        private IEnumerable<T> Sources<T>() where T : Component
        {
            foreach (var source in surface.collectObjects == BakeScope.Children ? surface.GetComponentsInChildren<T>() : InScenes<T>())
            {
                var modifier = source.GetComponentInParent<WayfareModifier>();
                var isIgnored = modifier != null && modifier.role == BakeRole.Ignored;
                if ((surface.layerMask.value & (1 << source.gameObject.layer)) != 0 && !isIgnored && !Moves(source)) yield return source;
            }
        }

        private void Add(Component source, Shape shape, Matrix4x4 toWorld)
        {
            var modifier = source.GetComponentInParent<WayfareModifier>();
            var area = modifier != null ? Areas.Checked(modifier.area, false, modifier) : Areas.Plain;
            var placed = shape.Transformed(worldToMap * toWorld);
            Add(placed, area);
            if (modifier == null || modifier.role == BakeRole.Walkable) return;
            // A bake has no area that is not walkable. A ceiling just too high to step over takes the headroom of the object, and of any floor in it.
            Add(placed.Ceiling(Mathf.Min(1.25f * surface.stepHeight + surface.agentHeight / 100, (surface.stepHeight + surface.agentHeight) / 2)), area);
        }

        private void Add(Shape placed, char area)
        {
            if (placed.Indices.Length > 0) objects.Add(new LevelObject(placed, area));
        }

        private void AddMesh(Component source, Mesh mesh)
        {
            if (mesh == null) return;
            // Outside Play mode, the Editor can read every mesh.
            if (Application.isPlaying && !mesh.isReadable)
            {
                throw new InvalidOperationException(
                    $"The mesh \"{mesh.name}\" of \"{source.name}\" cannot be read at run time. Turn on Read/Write in its import settings, or leave its layer out.");
            }
            Add(source, Shapes.Of(mesh), source.transform.localToWorldMatrix);
        }

        private void AddRenderers()
        {
            foreach (var renderer in Sources<MeshRenderer>())
            {
                if (!renderer.enabled || !renderer.TryGetComponent<MeshFilter>(out var filter)) continue;
                if (renderer.isPartOfStaticBatch)
                {
                    throw new InvalidOperationException(
                        $"Static batching has replaced the mesh of \"{renderer.name}\". Turn off its Batching Static, or set Use Geometry to Physics Colliders.");
                }
                AddMesh(renderer, filter.sharedMesh);
            }
        }

#if WAYFARE_PHYSICS
        private void AddColliders()
        {
            foreach (var collider in Sources<Collider>())
            {
                if (!collider.enabled || collider.isTrigger) continue;
                if (collider is MeshCollider mesh) AddMesh(mesh, mesh.sharedMesh);
                else if (collider is BoxCollider box) Add(box, Shapes.Box(box.center, box.size), box.transform.localToWorldMatrix);
                else if (collider is SphereCollider sphere) AddCapsule(sphere, sphere.center, sphere.radius, 0, null);
                else if (collider is CapsuleCollider capsule) AddCapsule(capsule, capsule.center, capsule.radius, capsule.height, capsule.direction);
            }
        }

        /// <summary>A round collider stays round. Its radius takes the largest scale across its axis, and a sphere has no axis.</summary>
        private void AddCapsule(Collider source, Vector3 center, float radius, float height, int? axis)
        {
            var (transform, width) = (source.transform, 0f);
            var scale = transform.lossyScale;
            for (var other = 0; other < 3; other++) width = other == axis ? width : Mathf.Max(width, Mathf.Abs(scale[other]));
            var turn = Quaternion.Euler(axis == 2 ? 90 : 0, 0, axis == 0 ? 90 : 0);
            var shape = Shapes.Capsule(Mathf.Abs(radius) * width, height * Mathf.Abs(scale[axis ?? 1]));
            Add(source, shape, Matrix4x4.TRS(transform.TransformPoint(center), transform.rotation * turn, Vector3.one));
        }
#else
        private void AddColliders() =>
            throw new InvalidOperationException($"\"{surface.name}\" bakes colliders, but the Physics module is off. Enable it in the Package Manager, or bake Render Meshes.");
#endif

#if WAYFARE_TERRAIN
        /// <summary>A terrain is added in patches, so that a change to a part of it rebakes only that part.</summary>
        private void AddTerrains()
        {
            const int patch = 64;
            foreach (var terrain in Sources<Terrain>())
            {
                var data = terrain.terrainData;
                if (!terrain.enabled || data == null) continue;
                // A terrain ignores the rotation and the scale of its transform.
                var (toWorld, cells) = (Matrix4x4.Translate(terrain.transform.position), data.heightmapResolution - 1);
                for (var row = 0; row < cells; row += patch)
                {
                    for (var column = 0; column < cells; column += patch)
                    {
                        var (width, depth) = (Math.Min(patch, cells - column), Math.Min(patch, cells - row));
                        var heights = data.GetHeights(column, row, width + 1, depth + 1);
                        Add(terrain, Shapes.Heights(heights, data.GetHoles(column, row, width, depth), column, row, data.heightmapScale), toWorld);
                    }
                }
            }
        }
#endif
    }
}
