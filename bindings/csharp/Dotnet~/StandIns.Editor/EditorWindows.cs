using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIns
{
    /// <summary>What a test does in place of a user of the Editor. As Unity does, it finds the package's code by its attributes.</summary>
    public static class EditorWindows
    {
        internal static readonly List<string> Shown = new List<string>();
        internal static Vector3 Dragged;

        private static readonly Type[] Types = Assembly.Load("Wayfare.Editor").GetTypes();

        /// <summary>What was recorded for undoing and saving.</summary>
        public static List<string> History { get; } = new List<string>();

        public static bool HasProgressBar { get; internal set; }
        public static double Clock { get; set; }

        public static void NewProject()
        {
            AssetDatabase.Assets.Clear();
            AssetDatabase.Folders.Clear();
            AssetDatabase.Folders.Add("Assets");
            AssetDatabase.CreateFolder("Assets", "Scenes");
            PluginImporter.All.Clear();
            History.Clear();
        }

        /// <summary>Shows an Inspector, and returns the names of its fields and its messages.</summary>
        public static string[] Inspect(Object target, string pressedButton = null)
        {
            Shown.Clear();
            Engine.PressedButton = pressedButton;
            try
            {
                EditorFor(target).OnInspectorGUI();
            }
            catch (ExitGUIException) when (pressedButton != null) { }
            return Shown.ToArray();
        }

        public static void DragHandles(Object target, Vector3 offset)
        {
            Dragged = offset;
            Engine.Send(EditorFor(target), "OnSceneGUI");
        }

        /// <summary>Draws the gizmos of a component, and returns the points of each shape of one kind.</summary>
        public static Vector3[][] Gizmos(Component target, string kind)
        {
            Engine.Drawn.Clear();
            Methods<DrawGizmo>().Single(method => method.GetParameters()[0].ParameterType == target.GetType()).Invoke(null, new object[] { target, GizmoType.Selected });
            return Engine.Drawn.Where(each => each.Kind == kind).Select(each => each.Points).ToArray();
        }

        public static GameObject Menu(string path, GameObject parent = null)
        {
            Methods<MenuItem>().Single(method => method.GetCustomAttribute<MenuItem>().Path == path).Invoke(null, new object[] { new MenuCommand { context = parent } });
            return Selection.activeGameObject;
        }

        public static Object Import(string file, Action<ScriptedImporter> configure)
        {
            var extension = Path.GetExtension(file).TrimStart('.');
            var importer = Make<ScriptedImporter>(Types.Single(type => type.GetCustomAttribute<ScriptedImporterAttribute>()?.fileExtensions[0] == extension));
            var context = new AssetImportContext { assetPath = file };
            configure(importer);
            importer.OnImportAsset(context);
            AssetDatabase.CreateAsset(context.mainObject, $"Assets/{Path.GetFileName(file)}");
            return context.mainObject;
        }

        public static void AddPlugin(BuildTarget platform, string path) => PluginImporter.All[platform] = new PluginImporter { assetPath = path };

        public static void LoadScripts()
        {
            EditorApplication.delayCall = null;
            foreach (var method in Methods<InitializeOnLoadMethodAttribute>()) method.Invoke(null, null);
            EditorApplication.delayCall?.Invoke();
        }

        public static void Build(BuildTarget platform)
        {
            var report = new BuildReport { summary = new BuildSummary { platform = platform } };
            foreach (var type in Types.Where(typeof(IPreprocessBuildWithReport).IsAssignableFrom)) Make<IPreprocessBuildWithReport>(type).OnPreprocessBuild(report);
        }

        private static T Make<T>(Type type) => (T)Activator.CreateInstance(type);

        private static IEnumerable<MethodInfo> Methods<T>() =>
            Types.SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic)).Where(method => method.IsDefined(typeof(T)));

        private static Editor EditorFor(Object target)
        {
            var editor = Make<Editor>(Types.SingleOrDefault(type => type.GetCustomAttribute<CustomEditor>()?.Inspected == target.GetType()) ?? typeof(Editor));
            editor.targets = new[] { target };
            return editor;
        }
    }
}
