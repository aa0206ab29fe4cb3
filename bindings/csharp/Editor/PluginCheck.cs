using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace Wayfare.Editor
{
    /// <summary>Warns of a missing native library when scripts load and before a build. It does not load the library, which would lock its file.</summary>
    internal sealed class PluginCheck : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        public void OnPreprocessBuild(BuildReport report) =>
            WarnUnlessAny(PluginImporter.GetImporters(report.summary.platform), $"no native library for {report.summary.platform}");

        [InitializeOnLoadMethod]
        private static void OnLoad() => EditorApplication.delayCall += () => WarnUnlessAny(PluginImporter.GetAllImporters(), "no native libraries");

        private static void WarnUnlessAny(PluginImporter[] plugins, string lack)
        {
            if (plugins.Any(plugin => Path.GetFileName(plugin.assetPath).Contains("wayfare_c"))) return;
            Debug.LogWarning($"Wayfare has {lack}, so nothing will move. {NativePlugin.Advice}");
        }
    }
}
