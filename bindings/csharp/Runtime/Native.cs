#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>wayfare.h. Every argument is blittable or a SafeHandle, and nothing calls back, for the sake of IL2CPP.</summary>
    internal static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "wayfare_c";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)]
        public static extern void wayfare_free(IntPtr made);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr wayfare_message();

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr wayfare_algorithm_name(Algorithm algorithm);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_options_new(out Handle options);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_options_set(Handle options, byte[] name, byte[]? value);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_options_set_number(Handle options, byte[] name, double value);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_options_set_cost(Handle options, byte[] terrain, double cost);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_options_set_overlay(
            Handle options, ref Point cells, ref double costs, nint length);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_open(byte[] path, byte[] reading, out Handle map);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_read(
            ref byte data, nint length, byte[] name, byte[] reading, out Handle map);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_from_walls(
            ref byte walls, nint length, nint width, nint height, nint depth, out Handle map);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_from_costs(
            ref double costs, nint length, nint width, nint height, nint depth, out Handle map);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_from_edges(
            nint nodes, byte directed, ref int edges, nint edgesLength, ref double weights, nint weightsLength,
            ref double positions, nint positionsLength, ref double h, nint hLength, byte[] ids, out Handle map);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_from_polygons(
            nint dimensions, ref double vertices, nint verticesLength, ref int indices, nint indicesLength,
            ref int sizes, nint sizesLength, byte[] areas, double tolerance, out Handle map);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_copy(Handle map, out Handle copy);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_shape(Handle map, out Shape shape);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_version(Handle map, out long version);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_info(Handle map, out Handle json);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_prepare(Handle map, Handle options);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_save(Handle map, out Handle file);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_node(Handle map, byte[] id, out int node);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_id(Handle map, int node, out Handle id);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_set(Handle map, ref Point cells, nint length, byte terrain);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_set_cost(Handle map, ref Point cells, nint length, double cost);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_fill(Handle map, Point first, Point size, byte terrain);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_fill_cost(Handle map, Point first, Point size, double cost);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_link(Handle map, Point from, Point to, double cost);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_unlink(Handle map, Point from, Point to);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_set_passage(Handle map, Point from, Point to, byte[] state);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_add_obstacle(
            Handle map, ref Point outline, nint length, double margin, out long id);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_map_remove_obstacle(Handle map, long id);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_searcher_new(out Handle searcher);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_searcher_path(
            Handle searcher, Handle map, Point from, ref Point to, nint length, Handle options, out IntPtr answer);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_explain(
            Handle map, Point from, ref Point to, nint length, Point* via, Handle options, out Handle explanation);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_search_new(
            Handle map, Point from, ref Point to, nint length, Handle options, out Handle search);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_search_step(Handle search, ulong work, out byte done);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_search_answer(Handle search, out IntPtr answer);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_search_path_so_far(Handle search, out Handle path);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_scheduler_new(Handle map, out Handle scheduler);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_scheduler_submit(
            Handle scheduler, long key, Point from, ref Point to, nint length, Handle options, int priority);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_scheduler_cancel(Handle scheduler, long key);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_scheduler_tick(Handle scheduler, ulong work);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_scheduler_pending(Handle scheduler, out nint count);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_scheduler_is_pending(Handle scheduler, long key, out byte pending);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_scheduler_poll(Handle scheduler, ref long key, out IntPtr answer);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_scheduler_path_so_far(Handle scheduler, long key, out Handle path);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_range(
            Handle map, Point from, double maxCost, Handle options, out Handle range);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_flow_new(
            Handle map, ref Point to, nint length, Handle options, out Handle flow);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_flow_update(Handle flow);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_flow_at(Handle flow, Point at, out Move move);

        [DllImport(Library, CallingConvention = C)]
        public static extern ErrorKind wayfare_flow_field(Handle flow, out Handle field);

        [StructLayout(LayoutKind.Sequential)]
        public struct Answer
        {
            public Status Status;
            public Quality Quality;
            public Reason Reason;
            public Algorithm Algorithm;
            public double Cost, LowerBound, Bound;
            public long Version;
            public Stats Stats;
            public List Path, Waypoints;
            public IntPtr Trace;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct List
        {
            public void* First;
            public nint Length;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Shape
        {
            public MapKind Kind;
            public int Dimensions, Width, Height, Depth;
            public byte IsWhole;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Explanation
        {
            public IntPtr Text, Json;
            public List WallsToRemove;
            public double ViaCost;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Field
        {
            public void* Points, Costs, Toward;
            public nint Length;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Move
        {
            public double Cost;
            public Point Next;
        }
    }
}
