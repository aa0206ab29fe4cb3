#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>Anything that the library made, which it must free.</summary>
    internal sealed class Handle : SafeHandle
    {
        /// <summary>For an optional argument.</summary>
        public static readonly Handle None = new Handle();

        public Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>For any argument but the first. If Mono finds one closed, it never releases those before it.</summary>
        public Handle Open => IsClosed ? throw new ObjectDisposedException("Wayfare") : this;

        /// <summary>The struct that it points to, whose own pointers last until it is disposed.</summary>
        public unsafe T Read<T>() where T : unmanaged => *(T*)handle;

        protected override bool ReleaseHandle()
        {
            Native.wayfare_free(handle);
            return true;
        }
    }
}
