using System;
using System.Linq;
using StandIns;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public class Editor : ScriptableObject
    {
        public Object[] targets { get; internal set; }
        public Object target => targets[0];

        public virtual void OnInspectorGUI() => DrawDefaultInspector();
        public virtual bool RequiresConstantRepaint() => false;

        public bool DrawDefaultInspector()
        {
            EditorWindows.Shown.AddRange(Engine.SavedFields(target.GetType()).Select(field => field.Name));
            return false;
        }
    }

    public enum MessageType { None, Info, Warning, Error }

    public static class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => EditorWindows.Shown.Add(message);
    }

    public static class EditorGUI
    {
        internal static bool HasChanged;

        public static void BeginChangeCheck() => HasChanged = false;
        public static bool EndChangeCheck() => HasChanged;
    }

    public static class SceneView
    {
        public static void RepaintAll() => Engine.Drawn.Clear();
    }

    public static class Handles
    {
        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; } = Matrix4x4.identity;

        public static void DrawAAConvexPolygon(params Vector3[] points) => Draw("polygon", points);
        public static void DrawLines(Vector3[] lineSegments) => Draw("lines", lineSegments);
        public static void DrawPolyLine(params Vector3[] points) => Draw("polyline", points);
        public static void DrawDottedLine(Vector3 p1, Vector3 p2, float screenSpaceSize) => Draw("dotted", p1, p2);
        public static void DrawWireDisc(Vector3 center, Vector3 normal, float radius) => Draw("disc", center, center + normal * radius);

        public static Vector3 PositionHandle(Vector3 position, Quaternion rotation)
        {
            EditorGUI.HasChanged |= EditorWindows.Dragged != Vector3.zero;
            return position + EditorWindows.Dragged;
        }

        private static void Draw(string kind, params Vector3[] points) => Engine.Drawn.Add((kind, Array.ConvertAll(points, point => matrix.MultiplyPoint3x4(point))));

        public readonly struct DrawingScope : IDisposable
        {
            private readonly (Color, Matrix4x4) before;

            public DrawingScope(Color color) : this(color, matrix) { }
            public DrawingScope(Matrix4x4 matrix) : this(color, matrix) { }
            public DrawingScope(Color color, Matrix4x4 matrix) => (before, Handles.color, Handles.matrix) = ((Handles.color, Handles.matrix), color, matrix);
            public void Dispose() => (color, matrix) = before;
        }
    }
}
