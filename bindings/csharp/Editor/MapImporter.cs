using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Wayfare.Editor
{
    /// <summary>Imports a .wayfare file as a <see cref="WayfareMapAsset"/>. It needs no native library, so the file is checked when it is opened.</summary>
    [ScriptedImporter(1, "wayfare")]
    public sealed class MapImporter : ScriptedImporter
    {
        /// <summary>Whether a surface mirrors the navmesh along X, as Unity does to a model that it imports.</summary>
        [Tooltip("Unity mirrors a model along X when it imports it. Keep this on for a navmesh that was baked from such a model's file.")]
        public bool mirrorX = true;

        /// <summary>The radius that the navmesh was baked for.</summary>
        [Min(0), Tooltip("The radius that the navmesh was baked for. Obstacles keep agents this far away.")]
        public float agentRadius = 0.6f;

        /// <inheritdoc/>
        public override void OnImportAsset(AssetImportContext ctx)
        {
            var asset = ScriptableObject.CreateInstance<WayfareMapAsset>();
            asset.Saved = new SavedMap { bytes = File.ReadAllBytes(ctx.assetPath), agentRadius = agentRadius, isMirrored = mirrorX };
            ctx.AddObjectToAsset("map", asset);
            ctx.SetMainObject(asset);
        }
    }
}
