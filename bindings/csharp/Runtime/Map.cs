#nullable enable
using System;

namespace Wayfare
{
    /// <summary>A grid, voxels, a graph or a navmesh. Threads can share one: an edit waits for the queries that are running.</summary>
    public sealed partial class Map : IDisposable
    {
        private readonly Native.Shape shape;

        private Map(ErrorKind code, Handle made)
        {
            code.Check();
            Handle = made;
            Native.wayfare_map_shape(made, out shape).Check();
        }

        /// <summary>What it is made of.</summary>
        public MapKind Kind => shape.Kind;

        /// <summary>The cells along X, or the count of nodes.</summary>
        public int Width => shape.Width;

        /// <summary>The cells along Y.</summary>
        public int Height => shape.Height;

        /// <summary>The voxels along Z.</summary>
        public int Depth => shape.Depth;

        /// <summary>The count of its edits.</summary>
        public long Version
        {
            get
            {
                Native.wayfare_map_version(Handle, out var version).Check();
                return version;
            }
        }

        internal Handle Handle { get; }

        /// <summary>The cheapest path, as a new answer. A <see cref="Searcher"/> makes no garbage.</summary>
        public Answer Path(Point from, Point to, Options? options = null) => Path(from, Crossing.One(ref to), options);

        /// <summary>The cheapest path to any of some goals.</summary>
        public Answer Path(Point from, ReadOnlySpan<Point> toAny, Options? options = null) =>
            new Answer().Fill(Find(Handle.None, from, toAny, options));

        /// <summary>Begins a query that runs in steps.</summary>
        public Search Search(Point from, Point to, Options? options = null) => new Search(this, from, Crossing.One(ref to), options);

        /// <summary>The same, to any of some goals.</summary>
        public Search Search(Point from, ReadOnlySpan<Point> toAny, Options? options = null) => new Search(this, from, toAny, options);

        /// <summary>What is within a cost of a cell or a node, from the cheapest.</summary>
        public Field Range(Point from, double maxCost, Options? options = null)
        {
            Native.wayfare_range(Handle, from, maxCost, Options.Of(options), out var made).Check();
            return new Field(made);
        }

        /// <summary>The flow field of a grid or a graph.</summary>
        public Flow Flow(Point to, Options? options = null) => new Flow(this, Crossing.One(ref to), options);

        /// <summary>The same, to the nearest of some goals.</summary>
        public Flow Flow(ReadOnlySpan<Point> toAny, Options? options = null) => new Flow(this, toAny, options);

        /// <summary>Why this path, or why none; and what the best route through <paramref name="via"/> costs.</summary>
        public Explanation Explain(Point from, Point to, Options? options = null, Point? via = null) =>
            Explain(from, Crossing.One(ref to), options, via);

        /// <summary>The same, to any of some goals.</summary>
        public unsafe Explanation Explain(Point from, ReadOnlySpan<Point> toAny, Options? options = null, Point? via = null)
        {
            var through = via.GetValueOrDefault();
            Native.wayfare_explain(Handle, from, ref toAny.First(), toAny.Length, via.HasValue ? &through : null, Options.Of(options), out var made).Check();
            return new Explanation(made);
        }

        /// <summary>Builds indexes that make queries with these moves faster, until the next edit.</summary>
        public void Prepare(Options? options = null) => Native.wayfare_map_prepare(Handle, Options.Of(options)).Check();

        /// <summary>The contents of a .wayfare file, with its edits and indexes.</summary>
        public byte[] Save()
        {
            Native.wayfare_map_save(Handle, out var made).Check();
            return made.Take<byte>();
        }

        /// <summary>A snapshot, which edits of this map leave alone. It shares what neither changes.</summary>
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
            Native.wayfare_map_node(Handle, Crossing.Utf8(id), out var node).Check();
            return Point.Node(node);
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
            Native.wayfare_searcher_path(searcher, Handle.Open, from, ref to.First(), to.Length, Options.Of(options), out var lent).Check();
            return lent;
        }

        internal static Map Given(Map map) => map ?? throw new ArgumentNullException(nameof(map));
    }
}
