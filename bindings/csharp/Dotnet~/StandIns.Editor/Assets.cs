using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public static class AssetDatabase
    {
        internal static readonly Dictionary<string, Object> Assets = new Dictionary<string, Object>();
        internal static readonly HashSet<string> Folders = new HashSet<string>();

        public static bool IsValidFolder(string path) => Folders.Contains(path);
        public static string GetAssetPath(Object assetObject) => Assets.FirstOrDefault(each => each.Value == assetObject).Key ?? "";
        public static string GenerateUniqueAssetPath(string path) => Assets.ContainsKey(path) ? GenerateUniqueAssetPath(path.Replace(".asset", " 1.asset")) : path;

        public static string CreateFolder(string parentFolder, string newFolderName) =>
            IsValidFolder(parentFolder) && Folders.Add($"{parentFolder}/{newFolderName}") ? "guid" : "";

        public static void CreateAsset(Object asset, string path)
        {
            if (!IsValidFolder(path.Substring(0, path.LastIndexOf('/')))) throw new ArgumentException("The folder does not exist.", nameof(path));
            Assets[path] = asset;
            Engine.SaveAndLoad(asset);
        }

        public static void SaveAssetIfDirty(Object obj)
        {
            if (EditorUtility.Dirty.Remove(obj)) Engine.SaveAndLoad(obj);
        }
    }

    public class AssetImporter : Object { public string assetPath { get; internal set; } }

    public enum BuildTarget { iOS = 9, Android = 13, StandaloneLinux64 = 24 }

    public sealed class PluginImporter : AssetImporter
    {
        internal static readonly Dictionary<BuildTarget, PluginImporter> All = new Dictionary<BuildTarget, PluginImporter>();

        public static PluginImporter[] GetAllImporters() => All.Values.ToArray();
        public static PluginImporter[] GetImporters(BuildTarget platform) => All.Where(each => each.Key == platform).Select(each => each.Value).ToArray();
    }
}

namespace UnityEditor.AssetImporters
{
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string ext) => fileExtensions = new[] { ext };
        public string[] fileExtensions { get; }
    }

    public abstract class ScriptedImporter : AssetImporter
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public sealed class AssetImportContext
    {
        private readonly List<Object> added = new List<Object>();

        public string assetPath { get; internal set; }
        public Object mainObject { get; private set; }

        public void AddObjectToAsset(string identifier, Object obj) => added.Add(obj);
        public void SetMainObject(Object obj) => mainObject = added.Single(each => each == obj);
    }
}

namespace UnityEditor.Build
{
    public interface IPreprocessBuildWithReport
    {
        int callbackOrder { get; }
        void OnPreprocessBuild(Reporting.BuildReport report);
    }
}

namespace UnityEditor.Build.Reporting
{
    public struct BuildSummary { public BuildTarget platform { get; internal set; } }

    public sealed class BuildReport { public BuildSummary summary { get; internal set; } }
}
