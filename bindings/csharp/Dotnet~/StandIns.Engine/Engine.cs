using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace StandIns
{
    /// <summary>What a test does in place of Unity: it opens scenes, enters Play mode and runs frames. Static fields are never reset.</summary>
    public static class Engine
    {
        public const float FrameSeconds = 1 / 30f;

        internal const BindingFlags OwnMembers = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        internal static readonly List<Component> Components = new List<Component>();
        internal static readonly List<Object> Doomed = new List<Object>();

        private static readonly List<MonoBehaviour> Running = new List<MonoBehaviour>();

        /// <summary>In the order of execution.</summary>
        private static readonly List<MonoBehaviour> Scripts = new List<MonoBehaviour>();

        public static List<string> Console { get; } = new List<string>();
        public static List<(string Kind, Vector3[] Points)> Drawn { get; } = new List<(string, Vector3[])>();
        public static string PressedButton { get; set; }

        internal static Scene Scene { get; private set; }
        internal static int FrameCount { get; private set; }

        /// <summary>New objects go in this scene. Those of other scenes stay.</summary>
        public static void OpenScene(string path) => Scene = new Scene { path = path };

        public static void DestroyAll()
        {
            while (Components.Count > 0) Destroy(Components[0].gameObject);
        }

        public static void Play()
        {
            (Application.isPlaying, Time.time, Time.unscaledTime, Time.timeScale) = (true, 0, 0, 1);
            foreach (var script in Scripts.ToArray()) script.Life.Refresh();
        }

        /// <summary>Leaves Play mode and keeps the objects, as when scene reloading is off.</summary>
        public static void Stop()
        {
            foreach (var script in Scripts.ToArray()) script.Life.End();
            Application.isPlaying = false;
        }

        public static void Frame()
        {
            FrameCount++;
            Time.deltaTime = FrameSeconds * Time.timeScale;
            (Time.time, Time.unscaledTime) = (Time.time + Time.deltaTime, Time.unscaledTime + FrameSeconds);
            Running.Clear();
            foreach (var script in Scripts) Running.Add(script);
            foreach (var script in Running) script.Life.Start();
            foreach (var script in Running) script.Life.Update();
            foreach (var script in Running) script.Life.Resume();
            for (var index = 0; index < Doomed.Count; index++) Destroy(Doomed[index]);
            Doomed.Clear();
        }

        /// <summary>Does to the scripts what recompiling in Play mode does.</summary>
        public static void ReloadScripts()
        {
            foreach (var script in Scripts) script.Life.SetEnabled(false);
            foreach (var script in Scripts) Serializer.Reload(script, true);
            foreach (var script in Scripts) script.Life.Refresh();
        }

        /// <summary>Leaves only what a saved scene or asset would hold.</summary>
        public static void SaveAndLoad(Object saved) => Serializer.Reload(saved, false);

        /// <summary>Sets a serialized field as the Inspector does.</summary>
        public static void Inspect(Object target, string field, object value)
        {
            Serializer.Fields(target.GetType()).Single(each => each.Name == field && Serializer.IsSaved(each, false)).SetValue(target, value);
            Send(target, "OnValidate");
        }

        public static IEnumerable<FieldInfo> SavedFields(Type type) => Serializer.Fields(type).Where(field => Serializer.IsSaved(field, false));

        public static object Send(Object target, string message)
        {
            try
            {
                return Message(target, message)?.Invoke(target, null);
            }
            catch (TargetInvocationException error)
            {
                Debug.LogException(error.InnerException);
                return null;
            }
        }

        internal static IEnumerable<Type> Lineage(Type type) =>
            type == null || type.Assembly == typeof(Engine).Assembly ? Enumerable.Empty<Type>() : Lineage(type.BaseType).Prepend(type);

        internal static MethodInfo Message(Object target, string name) =>
            Lineage(target.GetType()).Select(type => type.GetMethod(name, OwnMembers)).FirstOrDefault(method => method != null);

        internal static void Add(Component made)
        {
            Components.Add(made);
            if (!(made is MonoBehaviour script)) return;
            script.Life = new Lifecycle(script);
            Scripts.Insert(Scripts.FindLastIndex(other => other.Life.Order <= script.Life.Order) + 1, script);
            if (!Application.isPlaying) Send(script, "Reset");
            script.Life.Refresh();
        }

        internal static void Destroy(Object doomed)
        {
            if (doomed == null) return;
            var family = doomed is GameObject root ? root.Family().ToArray() : Array.Empty<GameObject>();
            var parts = doomed is Component only ? new[] { only } : family.SelectMany(each => each.Parts).ToArray();
            foreach (var script in parts.OfType<MonoBehaviour>()) script.Life.End();
            family.FirstOrDefault()?.transform.SetParent(null, false);
            foreach (var part in parts)
            {
                Components.Remove(part);
                part.Owner.Parts.Remove(part);
                if (part is MonoBehaviour script) Scripts.Remove(script);
            }
            foreach (var each in parts.Concat<Object>(family).Append(doomed)) each.IsDestroyed = true;
        }
    }
}
