using System;
using UnityEngine;

namespace Wayfare
{
    /// <summary>Loads the native library, and explains what to do if that fails.</summary>
    internal static class NativePlugin
    {
        public const string Advice =
            "Install the package from its release tarball or from the git branch \"upm\", which have the libraries. " +
            "Or build the library and run bindings/csharp/pack, as docs/languages/unity.md describes. Then restart Unity.";

        private static bool isLoaded;

        /// <summary>Throws an InvalidOperationException if the library cannot be called. It also sends warnings to the console.</summary>
        public static void Require()
        {
            if (isLoaded) return;
            try
            {
                _ = new AgentOptions();
            }
            catch (Exception error) when (error is DllNotFoundException || error is EntryPointNotFoundException || error is BadImageFormatException)
            {
                throw new InvalidOperationException($"Wayfare's native library, wayfare_c, is missing, too old or for another platform. {Advice}", error);
            }
            Warnings.Raised += message => Debug.LogWarning($"Wayfare: {message}");
            isLoaded = true;
        }
    }
}
