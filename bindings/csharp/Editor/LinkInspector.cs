using UnityEditor;
using UnityEngine;

namespace Wayfare.Editor
{
    /// <summary>Handles that drag the ends of a link in the Scene view.</summary>
    [CustomEditor(typeof(WayfareLink)), CanEditMultipleObjects]
    internal sealed class LinkInspector : UnityEditor.Editor
    {
        private static void Drag(WayfareLink link, ref Vector3 point)
        {
            EditorGUI.BeginChangeCheck();
            var moved = Handles.PositionHandle(link.transform.TransformPoint(point), Quaternion.identity);
            if (!EditorGUI.EndChangeCheck()) return;
            Undo.RecordObject(link, "Move Wayfare Link");
            point = link.transform.InverseTransformPoint(moved);
            PrefabUtility.RecordPrefabInstancePropertyModifications(link);
        }

        private void OnSceneGUI()
        {
            var link = (WayfareLink)target;
            if (link.startTransform == null) Drag(link, ref link.startPoint);
            if (link.endTransform == null) Drag(link, ref link.endPoint);
        }
    }
}
