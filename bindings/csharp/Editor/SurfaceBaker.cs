using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Wayfare.Editor
{
    /// <summary>Bakes a surface outside Play mode, and saves the result as an asset.</summary>
    public static class SurfaceBaker
    {
        /// <summary>Does what the Bake button does. The asset goes in a folder that has the name of the scene or the prefab.</summary>
        public static WayfareMapAsset Bake(WayfareSurface surface)
        {
            if (surface == null) throw new ArgumentNullException(nameof(surface));
            var folder = FolderFor(surface);
            var saved = LevelBaker.BakeAsset(surface);
            var asset = surface.data;
            if (IsOwnAsset(surface, folder))
            {
                asset.Saved = saved;
                EditorUtility.SetDirty(asset);
                AssetDatabase.SaveAssetIfDirty(asset);
                return asset;
            }
            if (!AssetDatabase.IsValidFolder(folder)) AssetDatabase.CreateFolder(Parent(folder), Path.GetFileName(folder));
            asset = ScriptableObject.CreateInstance<WayfareMapAsset>();
            asset.Saved = saved;
            var name = string.Concat(surface.name.Select(letter => char.IsLetterOrDigit(letter) ? letter : '-'));
            AssetDatabase.CreateAsset(asset, AssetDatabase.GenerateUniqueAssetPath($"{folder}/Wayfare-{name}.asset"));
            Undo.RecordObject(surface, "Bake Wayfare Surface");
            surface.data = asset;
            PrefabUtility.RecordPrefabInstancePropertyModifications(surface);
            EditorSceneManager.MarkSceneDirty(surface.gameObject.scene);
            return asset;
        }

        private static string Parent(string path) => path.Substring(0, path.LastIndexOf('/'));

        private static string FolderFor(WayfareSurface surface)
        {
            if (EditorUtility.IsPersistent(surface)) throw new InvalidOperationException("A prefab cannot be baked from the Project window. Open it first.");
            var stage = PrefabStageUtility.GetPrefabStage(surface.gameObject);
            if (stage != null && surface.collectObjects != BakeScope.Children)
            {
                throw new InvalidOperationException("A prefab can bake only its own objects. Set Collect Objects to Children.");
            }
            var owner = stage != null ? stage.assetPath : surface.gameObject.scene.path;
            return string.IsNullOrEmpty(owner) ? "Assets" : $"{Parent(owner)}/{Path.GetFileNameWithoutExtension(owner)}";
        }

        /// <summary>A copy of a surface or of a scene starts with the asset of the original, and must not overwrite that.</summary>
        private static bool IsOwnAsset(WayfareSurface surface, string folder)
        {
            var path = surface.data != null ? AssetDatabase.GetAssetPath(surface.data) : "";
            return path.EndsWith(".asset", StringComparison.Ordinal) && Parent(path) == folder
                && !Resources.FindObjectsOfTypeAll<WayfareSurface>().Any(other =>
                    other != surface && other.data == surface.data && other.gameObject.scene == surface.gameObject.scene);
        }
    }
}
