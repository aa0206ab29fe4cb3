using System;
using UnityEngine;

namespace Wayfare
{
    /// <summary>A saved map: the bake of a surface, or an imported .wayfare file. It goes into a build with whatever refers to it.</summary>
    [PreferBinarySerialization]
    public sealed class WayfareMapAsset : ScriptableObject
    {
        [SerializeField, HideInInspector]
        private SavedMap m_Saved = new SavedMap();

        internal SavedMap Saved { get => m_Saved; set => m_Saved = value; }

        /// <summary>Makes a new map from the asset. The caller disposes it.</summary>
        public Map Open() => m_Saved.Open();
    }

    /// <summary>The contents of a .wayfare file, and what a surface must know to use them.</summary>
    [Serializable]
    internal sealed class SavedMap
    {
        public byte[] bytes = Array.Empty<byte>();

        /// <summary>The radius that a navmesh was baked for.</summary>
        public float agentRadius;

        /// <summary>True if the file's X runs against Unity's.</summary>
        public bool isMirrored;

        /// <summary>The ids of the objects of a live level. There are none if the level was not kept.</summary>
        public string[] objects = Array.Empty<string>();

        public Map Open()
        {
            NativePlugin.Require();
            return Map.Read(bytes, "map.wayfare");
        }
    }
}
