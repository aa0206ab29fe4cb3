using System;
using UnityEditor;
using UnityEngine;

namespace Wayfare.Editor
{
    /// <summary>The settings of a surface, and its Bake button.</summary>
    [CustomEditor(typeof(WayfareSurface)), CanEditMultipleObjects]
    internal sealed class SurfaceInspector : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            if (((WayfareSurface)target).Saved == null) EditorGUILayout.HelpBox("This surface has no navmesh. Press Bake.", MessageType.Info);
            if (!GUILayout.Button("Bake")) return;
            foreach (var each in targets) Bake((WayfareSurface)each);
            SceneView.RepaintAll();
            // The bake has changed which controls there are, so the rest of this pass would not match its layout.
            GUIUtility.ExitGUI();
        }

        private static void Bake(WayfareSurface surface)
        {
            try
            {
                EditorUtility.DisplayProgressBar("Wayfare", $"Baking {surface.name}", 0.5f);
                if (Application.isPlaying) surface.BuildNavMesh();
                else SurfaceBaker.Bake(surface);
            }
            catch (Exception error) when (Problems.IsForUser(error))
            {
                Problems.Log(error, surface);
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
        }
    }
}
