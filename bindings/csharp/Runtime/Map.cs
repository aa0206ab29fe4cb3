#nullable enable
using System;

namespace Wayfare
{
    /// <summary>A grid, voxels, a graph or a navmesh. Threads can share one: an edit waits for the queries that are running.</summary>
    public sealed partial class Map : IDisposable
    {
        private readonly Native.wayfare_shape shape;

        private Map(ErrorKind code, Handle made)
        {
            code.Check();
            Handle = made;
            Native.wayfare_map_shape(made, out shape).Check();
            Warnings.Queue();
            Warnings.Report();
        }

        /// <summary>The kind of map.</summary>
        public MapKind Kind => shape.kind;

        /// <summary>The number of coordinates that a point uses.</summary>
        public int Dimensions => shape.dimensions;

        /// <summary>The number of cells along X. For a graph, the number of nodes.</summary>
        public int Width => shape.width;

        /// <summary>The number of cells along Y.</summary>
        public int Height => shape.height;

        /// <summary>The number of voxels along Z.</summary>
        public int Depth => shape.depth;

        /// <summary>The number of edits that the map has had.</summary>
        public long Version
        {
            get
            {
                Native.wayfare_map_version(Handle, out var version).Check();
                return version;
            }
        }

        internal Handle Handle { get; }

        /// <summary>Finds the cheapest path. To avoid allocating a new answer, use a <see cref="Searcher"/>.</summary>
        public Answer Path(Point from, Point to, Options? options = null) => Path(from, Interop.AsSpan(ref to), options);

        /// <summary>Finds the cheapest path to any of some goals.</summary>
        public Answer Path(Point from, ReadOnlySpan<Point> toAny, Options? options = null) =>
            Warnings.Report(new Answer().Fill(Find(Handle.None, from, toAny, options)));

        /// <summary>Says whether a path exists. It needs no search where the map's connected components can tell.</summary>
        public bool Reachable(Point from, Point to, Options? options = null) => Reachable(from, Interop.AsSpan(ref to), options);

        /// <summary>Says whether a path leads to any of some goals.</summary>
        public bool Reachable(Point from, ReadOnlySpan<Point> toAny, Options? options = null)
        {
            Native.wayfare_reachable(Handle, from, ref toAny.First(), toAny.Length, Options.HandleOf(options), out var isReachable).Check(options);
            return Warnings.Report(isReachable != 0);
        }

        /// <summary>Begins a query that runs in steps.</summary>
        public Search Search(Point from, Point to, Options? options = null) => Search(from, Interop.AsSpan(ref to), options);

        /// <summary>Begins a query to any of some goals.</summary>
        public Search Search(Point from, ReadOnlySpan<Point> toAny, Options? options = null) =>
            Warnings.Report(new Search(this, from, toAny, options));

        /// <summary>Lists the cells or nodes that can be reached for at most a cost, cheapest first. On a navmesh, see <see cref="Field.Outlines"/>.</summary>
        public Field Range(Point from, double maxCost, Options? options = null)
        {
            Native.wayfare_range(Handle, from, maxCost, Options.HandleOf(options), out var made).Check(options);
            return Warnings.Report(new Field(made));
        }

        /// <summary>Makes a flow field of a map of any kind.</summary>
        public Flow Flow(Point to, Options? options = null) => Flow(Interop.AsSpan(ref to), options);

        /// <summary>Makes a flow field to the nearest of some goals.</summary>
        public Flow Flow(ReadOnlySpan<Point> toAny, Options? options = null)
        {
            Native.wayfare_flow_new(Handle, ref toAny.First(), toAny.Length, Options.HandleOf(options), out var made).Check(options);
            return Warnings.Report(new Flow(made));
        }

        /// <summary>Makes a flow field with no point settled yet. Its ticks build it outward from the goal, a little in each frame.</summary>
        public Flow StartFlow(Point to, Options? options = null) => StartFlow(Interop.AsSpan(ref to), options);

        /// <summary>Starts a flow field to the nearest of some goals.</summary>
        public Flow StartFlow(ReadOnlySpan<Point> toAny, Options? options = null)
        {
            Native.wayfare_flow_start(Handle, ref toAny.First(), toAny.Length, Options.HandleOf(options), out var made).Check(options);
            return Warnings.Report(new Flow(made));
        }

        /// <summary>
        /// Plans how agent i goes from starts[i] to goals[i], on a grid or a graph. In each step every agent moves or waits, and no two
        /// meet or swap places. On squares, Moves is Four unless it is set. <see cref="FleetPlanner"/> describes the budgets: with
        /// neither, the effort is 1.
        /// </summary>
        public FleetPlan PlanFleet(
            ReadOnlySpan<Point> starts, ReadOnlySpan<Point> goals, Options? options = null, double? effort = null, double? seconds = null, int threads = 1)
        {
            using var planner = new FleetPlanner(this, starts, goals, options);
            planner.SetEffort(effort);
            planner.SetThreads(threads);
            planner.Run(seconds);
            return planner.Plan();
        }

        /// <summary>Explains a query's path, or why it has none. With <paramref name="via"/>, it also finds the best route through that point.</summary>
        public Explanation Explain(Point from, Point to, Options? options = null, Point? via = null) =>
            Explain(from, Interop.AsSpan(ref to), options, via);

        /// <summary>Explains a query to any of some goals.</summary>
        public unsafe Explanation Explain(Point from, ReadOnlySpan<Point> toAny, Options? options = null, Point? via = null)
        {
            var point = via.GetValueOrDefault();
            var through = via.HasValue ? &point : null;
            Native.wayfare_explain(Handle, from, ref toAny.First(), toAny.Length, ref *through, Options.HandleOf(options), out var made).Check(options);
            return Warnings.Report(new Explanation(made));
        }

        /// <summary>
        /// Builds indexes that make queries with these moves faster. It uses all cores, and queries on other
        /// threads go on meanwhile. If Options.CancellationToken stops it, the map stays as it was.
        /// </summary>
        public void Prepare(Options? options = null) => Native.wayfare_map_prepare(Handle, Options.HandleOf(options)).Check(options);

        /// <summary>The contents of a .wayfare file, with its edits and indexes.</summary>
        public byte[] Save()
        {
            Native.wayfare_map_save(Handle, out var made).Check();
            return made.TakeBytes();
        }

        /// <summary>
        /// Writes a .wayfare file, whole or not at all. A file that is replaced keeps its permissions, and a symbolic link is followed.
        /// A name with the ending of another format, such as .png, is refused.
        /// </summary>
        public void Save(string file) => Native.wayfare_map_save_file(Handle, Interop.Utf8(file)).Check();

        /// <summary>Makes a copy. Edits to either map do not affect the other, and they share the memory that neither changes.</summary>
        public Map Copy() => new Map(Native.wayfare_map_copy(Handle, out var made), made);

        /// <summary>The JSON of <c>wayfare info</c>, with the warnings from reading its file.</summary>
        public string Info()
        {
            Native.wayfare_map_info(Handle, out var made).Check();
            return made.TakeText();
        }

        /// <summary>The node of a graph that has this id.</summary>
        public Point Node(string id)
        {
            Native.wayfare_map_node(Handle, Interop.Utf8(id), out var node).Check();
            return Point.Node(node);
        }

        /// <summary>The node of a graph that is nearest to some coordinates, such as a longitude and a latitude.</summary>
        public Point NodeAt(Point at)
        {
            Native.wayfare_map_node_at(Handle, at, out var node).Check();
            return Point.Node(node);
        }

        /// <summary>A path on a graph as a GeoJSON feature, which follows the bends of the streets.</summary>
        public string GeoJson(ReadOnlySpan<Point> path)
        {
            Native.wayfare_map_geojson(Handle, ref path.First(), path.Length, out var made).Check();
            return made.TakeText();
        }

        /// <summary>The id of a node.</summary>
        public string Id(Point node)
        {
            Native.wayfare_map_id(Handle, node.Number, out var made).Check();
            return made.TakeText();
        }

        /// <inheritdoc/>
        public void Dispose() => Handle.Dispose();

        internal IntPtr Find(Handle searcher, Point from, ReadOnlySpan<Point> to, Options? options)
        {
            Native.wayfare_searcher_path(searcher, Handle.Open, from, ref to.First(), to.Length, Options.HandleOf(options), out var raw).Check(options);
            return raw;
        }

        internal static Map NotNull(Map map) => map ?? throw new ArgumentNullException(nameof(map));
    }
}
