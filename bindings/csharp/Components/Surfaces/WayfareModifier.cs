using UnityEngine;

namespace Wayfare
{
    /// <summary>What a bake makes of an object.</summary>
    public enum BakeRole
    {
        /// <summary>Agents walk on it where it is level enough.</summary>
        Walkable,
        /// <summary>It is in the way, and agents never walk on it.</summary>
        NotWalkable,
        /// <summary>The bake leaves it out.</summary>
        Ignored,
    }

    /// <summary>Says how a surface bakes this object and its children. The closest modifier above an object counts.</summary>
    [AddComponentMenu("Wayfare/Wayfare Modifier"), DisallowMultipleComponent]
    public sealed class WayfareModifier : MonoBehaviour
    {
        /// <summary>What a bake makes of the object.</summary>
        [Tooltip("Whether agents walk on it, only walk around it, or ignore it.")]
        public BakeRole role;

        /// <summary>A full stop for plain ground, a cost from 1 to 9, or a letter that each agent can price or block.</summary>
        [Tooltip("A full stop for plain ground, a cost from 1 to 9, or a letter that each agent can price or block.")]
        public char area = Areas.Plain;
    }
}
