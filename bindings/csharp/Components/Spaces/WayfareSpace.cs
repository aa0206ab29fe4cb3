using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wayfare
{
    /// <summary>A map in a scene, and the crowd that walks on it. It is a <see cref="WayfareSurface"/> or a WayfareTilemap.</summary>
    public abstract class WayfareSpace : MonoBehaviour
    {
        /// <summary>Spaces run before the game's scripts, which therefore see the positions of this frame.</summary>
        internal const int ExecutionOrder = -100;

        /// <summary>The spaces that have a map.</summary>
        internal static readonly List<WayfareSpace> Loaded = new List<WayfareSpace>();

        [SerializeField, Min(0), Tooltip("The work that planning may do in each step of the crowd. With 0 it grows with the number of agents.")]
        private int m_PlanningBudget;

        private Searcher searcher;

        /// <summary>The work that planning may do in each step of the crowd. With 0 it grows with the number of agents.</summary>
        public int planningBudget { get => m_PlanningBudget; set => m_PlanningBudget = Math.Max(value, 0); }

        /// <summary>The map, or null if there is none. The space replaces and disposes it, so do not keep it.</summary>
        public Map map { get; private set; }

        internal MapFrame Frame { get; private set; }

        internal CrowdDriver Driver { get; private set; }

        private protected ObstacleTracker Obstacles { get; private set; }

        private protected LinkTracker Links { get; private set; }

        /// <summary>True from OnEnable to OnDisable. Unity's isActiveAndEnabled does not change at exactly those times.</summary>
        [field: NonSerialized]
        private protected bool IsRunning { get; private set; }

        private bool IsGrid =>
            (map ?? throw new InvalidOperationException($"\"{name}\" has no map. Enable it, and bake it or give it tiles.")).Kind == MapKind.Grid;

        /// <summary>The point of <see cref="map"/> that is closest to a world position. On a grid it is a cell.</summary>
        public Point WorldToMap(Vector3 position)
        {
            var isGrid = IsGrid;
            var point = Snap(Frame.ToMap(position));
            return isGrid ? new Point(Math.Floor(point.X), Math.Floor(point.Y)) : point;
        }

        /// <summary>The world position of a point of <see cref="map"/>. On a grid it is the centre of the cell.</summary>
        public Vector3 MapToWorld(Point point) => Frame.ToWorld(IsGrid ? new Point(point.X + 0.5, point.Y + 0.5) : point);

        /// <summary>
        /// Finds a path at once, and puts its world positions in <paramref name="corners"/>. The ends are moved as an agent's destination is.
        /// The answer is in the map's units, and the next call overwrites it.
        /// </summary>
        public Answer CalculatePath(Vector3 from, Vector3 to, List<Vector3> corners, Options options = null)
        {
            if (corners == null) throw new ArgumentNullException(nameof(corners));
            var (start, goal) = (WorldToMap(from), WorldToMap(to));
            var answer = (searcher ??= new Searcher()).Path(map, start, goal, options);
            corners.Clear();
            foreach (var point in answer.Path.Items()) corners.Add(MapToWorld(point));
            return answer;
        }

        /// <summary>The loaded space that is closest to a world position, or null if none is within reach.</summary>
        internal static WayfareSpace Closest(Vector3 position, WayfareSpace only)
        {
            var (best, least) = ((WayfareSpace)null, float.PositiveInfinity);
            foreach (var space in Loaded)
            {
                var distance = only == null || only == space ? space.DistanceTo(position) : float.PositiveInfinity;
                if (distance < least) (best, least) = (space, distance);
            }
            return best;
        }

        /// <summary>Where the map lies now.</summary>
        internal abstract MapFrame ReadFrame();

        /// <summary>The distance from a world position to the map, or infinity if an agent there is not on this map.</summary>
        internal abstract float DistanceTo(Vector3 position);

        /// <summary>Moves a destination onto the map.</summary>
        internal abstract Point Snap(Point point);

        /// <summary>Cuts an obstacle out of the map, or paints its area.</summary>
        internal abstract void Add(Footprint footprint);

        internal abstract void Remove(Footprint footprint);

        /// <summary>Makes the map, or gives null if there is nothing to make it from.</summary>
        private protected abstract Map Open();

        /// <summary>Does this frame's work on the map. It is also called while there is no map.</summary>
        private protected abstract void UpdateMap();

        /// <summary>Called before a space that is disabled disposes its map.</summary>
        private protected virtual void Closing() { }

        private protected virtual void OnEnable()
        {
            IsRunning = true;
            Reload();
        }

        private protected virtual void OnDisable()
        {
            IsRunning = false;
            if (map != null) Closing();
            SetMap(null);
            searcher?.Dispose();
            searcher = null;
        }

        // The obstacles and links of a scene are enabled after its spaces. They are on the map before the Start of the game's scripts.
        private protected virtual void Start() => Sync();

        private protected void Update()
        {
            Sync();
            Driver?.Tick(Time.deltaTime, m_PlanningBudget);
        }

        /// <summary>Brings the map up to date with the scene.</summary>
        private void Sync()
        {
            if (map != null)
            {
                var frame = ReadFrame();
                if (frame.HasArea) Frame = frame;
                Obstacles.Sync();
                Links.Sync();
            }
            UpdateMap();
            if (map != null) WayfareAgent.PlaceWaiting();
        }

        /// <summary>Makes the map again. The agents keep their destinations.</summary>
        private protected void Reload()
        {
            if (!IsRunning) return;
            SetMap(null);
            try
            {
                NativePlugin.Require();
                SetMap(Open());
            }
            catch (Exception error) when (Problems.IsForUser(error))
            {
                Problems.Log(error, this);
            }
        }

        /// <summary>Disposes the map, and takes ownership of another, which may be null.</summary>
        private protected void SetMap(Map next)
        {
            if (map != null)
            {
                Loaded.Remove(this);
                Driver.Dispose();
                map.Dispose();
            }
            (map, Driver, Obstacles, Links) = (next, null, null, null);
            if (next == null) return;
            Frame = ReadFrame();
            (Driver, Obstacles, Links) = (new CrowdDriver(next), new ObstacleTracker(this), new LinkTracker(this));
            Loaded.Add(this);
            Obstacles.Sync();
            Links.Sync();
            WayfareAgent.PlaceWaiting();
        }
    }
}
