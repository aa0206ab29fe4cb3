using System;
using System.Collections.Generic;
using StandIns;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public static class EditorApplication
    {
        public delegate void CallbackFunction();

        public static CallbackFunction delayCall { get; set; }
        public static double timeSinceStartup => EditorWindows.Clock;
    }

    public static class EditorUtility
    {
        internal static readonly HashSet<Object> Dirty = new HashSet<Object>();

        public static void SetDirty(Object target) => Dirty.Add(target);
        public static bool IsPersistent(Object target) => AssetDatabase.Assets.ContainsValue(target is Component part ? part.gameObject : target);
        public static void DisplayProgressBar(string title, string info, float progress) => EditorWindows.HasProgressBar = true;
        public static void ClearProgressBar() => EditorWindows.HasProgressBar = false;
    }

    public static class Undo
    {
        public static void RecordObject(Object objectToUndo, string name) => EditorWindows.History.Add(name);
    }

    public static class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) => EditorWindows.History.Add("prefab overrides");
    }

    public sealed class MenuCommand { public Object context { get; internal set; } }

    public static class Selection
    {
        public static GameObject activeGameObject { get; set; }
    }

    public static class ObjectFactory
    {
        public static GameObject CreateGameObject(string name, params Type[] types)
        {
            var made = new GameObject(name);
            foreach (var type in types) made.AddComponent(type);
            return made;
        }
    }

    public static class GameObjectUtility
    {
        public static void SetParentAndAlign(GameObject child, GameObject parent) => child.transform.SetParent(parent.transform, false);
    }
}

namespace UnityEditor.SceneManagement
{
    public static class EditorSceneManager
    {
        public static bool MarkSceneDirty(Scene scene)
        {
            if (Application.isPlaying) throw new InvalidOperationException("This cannot be used in Play mode.");
            EditorWindows.History.Add($"dirty {scene.path}");
            return true;
        }
    }

    public sealed class PrefabStage { public string assetPath { get; internal set; } }

    /// <summary>Here a scene whose path is that of a prefab stands for Prefab mode.</summary>
    public static class PrefabStageUtility
    {
        public static PrefabStage GetPrefabStage(GameObject gameObject) =>
            gameObject.scene.path.EndsWith(".prefab", StringComparison.Ordinal) ? new PrefabStage { assetPath = gameObject.scene.path } : null;
    }
}
