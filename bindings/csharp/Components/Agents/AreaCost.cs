using System;
using UnityEngine;

namespace Wayfare
{
    /// <summary>What one area costs an agent.</summary>
    [Serializable]
    internal struct AreaCost
    {
        [Tooltip("The letter of an area, or of a class of links. Baked jumps are j.")]
        public char area;

        [Min(0), Tooltip("How many times as much as plain ground it costs. 0 or Infinity blocks it.")]
        public float cost;

        public double Factor => cost > 0 ? cost : double.PositiveInfinity;
    }
}
