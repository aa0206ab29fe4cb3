#nullable enable
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>The declarations of wayfare.h. For IL2CPP, every argument is blittable or a SafeHandle, and no callback is used.</summary>
    internal static partial class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "wayfare_c";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;
    }
}
