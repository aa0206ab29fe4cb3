using System;
using UnityEngine;

namespace Wayfare
{
    /// <summary>A navmesh that is baked from the objects of the scene. It has the position and the rotation of this transform.</summary>
    [AddComponentMenu("Wayfare/Wayfare Surface"), DefaultExecutionOrder(ExecutionOrder)]
    public sealed partial class WayfareSurface : WayfareSpace
    {
        /// <summary>An obstacle with no height is given this one.</summary>
        private const double ThinnestObstacle = 0.001;

        // Unity keeps these three through a reload of scripts, and does not save them with the scene.
        private SavedMap rebaked;
        private bool isRebaked, hasStaleTiles;

        private readonly Point[] outline = new Point[WayfareObstacle.CornerCount];

        /// <summary>The baked navmesh. Setting it drops any bake that was made at run time.</summary>
        public WayfareMapAsset data
        {
            get => m_Data;
            set
            {
                m_Data = value;
                DropRebake();
                Reload();
            }
        }

        /// <summary>Whether <see cref="UpdateNavMesh"/> has tiles left to bake.</summary>
        public bool isUpdating => hasStaleTiles;

        internal SavedMap Saved => isRebaked ? rebaked : m_Data != null ? m_Data.Saved : null;

        /// <summary>Bakes the whole navmesh now, in Play mode or in a build. The asset does not change, and agents keep their destinations.</summary>
        public void BuildNavMesh()
        {
            if (!Application.isPlaying) throw new InvalidOperationException("Outside Play mode, use the Bake button or Wayfare.Editor.SurfaceBaker.Bake.");
            var baked = LevelBaker.Bake(this, out var saved);
            SetMap(null);
            (rebaked, isRebaked, hasStaleTiles) = (saved, true, false);
            if (IsRunning)
            {
                SetMap(baked);
                return;
            }
            using (baked) saved.bytes = baked.Save();
        }

        /// <summary>
        /// Finds the objects that were added, moved or removed, and bakes the tiles that they touch over the next frames. Agents use the
        /// old mesh until the last is done. If the navmesh has no live level, this is <see cref="BuildNavMesh"/>.
        /// </summary>
        public void UpdateNavMesh()
        {
            if (map == null || Saved.objects.Length == 0)
            {
                BuildNavMesh();
                return;
            }
            var objects = LevelBaker.Update(this, map, Saved.objects);
            (rebaked, isRebaked, hasStaleTiles) = (new SavedMap { agentRadius = Saved.agentRadius, objects = objects }, true, true);
        }

        /// <summary>Finds the closest point of the navmesh, if that is within a distance.</summary>
        public bool SamplePosition(Vector3 sourcePosition, out Vector3 closest, float maxDistance)
        {
            var point = map?.Closest(Frame.ToMap(sourcePosition));
            closest = point.HasValue ? Frame.ToWorld(point.Value) : sourcePosition;
            return point.HasValue && Vector3.Distance(closest, sourcePosition) <= maxDistance;
        }

        internal override MapFrame ReadFrame() => MapFrame.Of(transform, Saved != null && Saved.isMirrored);

        internal override float DistanceTo(Vector3 position) =>
            SamplePosition(position, out var closest, agentHeight + agentRadius) ? Vector3.Distance(position, closest) : float.PositiveInfinity;

        internal override Point Snap(Point point) => map.Closest(point) ?? point;

        internal override void Add(Footprint footprint)
        {
            var corners = footprint.Outline;
            for (var index = 0; index < corners.Length; index++) outline[index] = new Point(corners[index].x, footprint.Low.y, corners[index].y);
            var points = new ReadOnlySpan<Point>(outline, 0, corners.Length);
            var height = Math.Max(footprint.High.y - footprint.Low.y, ThinnestObstacle);
            footprint.Id = footprint.Area == Areas.Wall ? map.AddObstacle(points, Saved.agentRadius, height) : map.Paint(points, footprint.Area, 0, height);
        }

        internal override void Remove(Footprint footprint)
        {
            if (footprint.Area == Areas.Wall) map.RemoveObstacle(footprint.Id);
            else map.RemovePaint(footprint.Id);
        }

        private protected override Map Open()
        {
            var opened = Saved?.Open();
            if (opened == null || (opened.Kind == MapKind.NavMesh && opened.Dimensions == 3)) return opened;
            opened.Dispose();
            throw new InvalidOperationException($"\"{m_Data.name}\" is not a 3D navmesh. Press Bake, or open that map from a script with WayfareMapAsset.Open.");
        }

        private protected override void UpdateMap()
        {
            if (!hasStaleTiles || map == null) return;
            hasStaleTiles = map.Rebake(Math.Max(tilesPerFrame, 1)) > 0;
            if (hasStaleTiles) return;
            // The new ground may be under the end of a link that had none.
            Links.Clear();
            Links.Sync();
        }

        private protected override void Closing()
        {
            if (!isRebaked) return;
            Obstacles.Clear();
            Links.Clear();
            rebaked.bytes = map.Save();
        }

        // With scene reloading off, Unity uses this same object when Play mode is next entered.
        private void OnDestroy() => DropRebake();

        private void DropRebake() => (rebaked, isRebaked, hasStaleTiles) = (null, false, false);
    }
}
