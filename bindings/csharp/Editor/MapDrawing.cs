using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Wayfare.Editor
{
    /// <summary>The polygons of a map, ready to draw in the local coordinates of its frame.</summary>
    internal sealed class MapDrawing
    {
        /// <summary>Each fill is a draw call, so a map with more polygons is drawn with lines only.</summary>
        private const int MaxFills = 4000;

        private readonly List<(Vector3[] Corners, char Area)> polygons = new List<(Vector3[], char)>();
        private readonly Dictionary<char, List<Vector3>> edges = new Dictionary<char, List<Vector3>>();
        private readonly Dictionary<char, Vector3[]> lines = new Dictionary<char, Vector3[]>();

        public static Color ColorOf(char area, float alpha = 1)
        {
            const float goldenRatio = 0.618034f;
            var color = Color.HSVToRGB(area == Areas.Wall ? 0 : area == Areas.Plain ? 0.53f : area * goldenRatio % 1, 0.8f, 1);
            color.a = alpha;
            return color;
        }

        public static MapDrawing Of(Map navMesh, MapFrame frame)
        {
            var (drawing, list, first) = (new MapDrawing(), navMesh.Polygons(), 0);
            for (var index = 0; index < list.Sizes.Length; first += list.Sizes.Items()[index++])
            {
                drawing.Add(Array.ConvertAll(list.Vertices.Slice(first, list.Sizes.Items()[index]).ToArray(), point => frame.ToLocal(point)), list.Areas[index]);
            }
            return drawing;
        }

        public void Add(Vector3[] corners, char area)
        {
            polygons.Add((corners, area));
            if (!edges.TryGetValue(area, out var ends)) edges[area] = ends = new List<Vector3>();
            for (var index = 0; index < corners.Length; index++)
            {
                ends.Add(corners[index]);
                ends.Add(corners[(index + 1) % corners.Length]);
            }
        }

        public void Draw(MapFrame frame)
        {
            using (new Handles.DrawingScope(frame.LocalToWorld))
            {
                for (var index = 0; index < polygons.Count && polygons.Count <= MaxFills; index++)
                {
                    Handles.color = ColorOf(polygons[index].Area, 0.3f);
                    Handles.DrawAAConvexPolygon(polygons[index].Corners);
                }
                foreach (var pair in edges)
                {
                    if (!lines.TryGetValue(pair.Key, out var ends)) lines[pair.Key] = ends = pair.Value.ToArray();
                    Handles.color = ColorOf(pair.Key, 0.7f);
                    Handles.DrawLines(ends);
                }
            }
        }
    }
}
