using System;
using UnityEngine;

namespace Wayfare
{
    /// <summary>Reports a fault in the set-up of a scene, where there is no caller to throw it to.</summary>
    internal static class Problems
    {
        /// <summary>True for the exceptions whose message tells the user what to change.</summary>
        public static bool IsForUser(Exception error) => error is ArgumentException || error is InvalidOperationException;

        /// <summary>Logs an error. Clicking it in the console selects the object.</summary>
        public static void Log(Exception error, Component source) => Debug.LogError($"{source.GetType().Name} on \"{source.name}\": {error.Message}", source);
    }
}
