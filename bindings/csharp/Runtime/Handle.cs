#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>An object that the native library made, and must free.</summary>
    internal sealed class Handle : SafeHandle
    {
        /// <summary>A null pointer, for an optional argument.</summary>
        public static readonly Handle None = new Handle();

        public Handle() : base(IntPtr.Zero, true) { }

        public Handle(IntPtr made) : this() => SetHandle(made);

        private Handle(IntPtr part, bool ownsHandle) : base(IntPtr.Zero, ownsHandle) => SetHandle(part);

        /// <summary>A part of another object, which frees it. Keep that object alive while this is in use.</summary>
        public static Handle Borrowed(IntPtr part) => new Handle(part, false);

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Use this for every handle argument but the first. If Mono finds one closed, it leaks the handles before it.</summary>
        public Handle Open => IsClosed ? throw new ObjectDisposedException("Wayfare") : this;

        /// <summary>Copies the struct that it points to. The pointers in that struct are valid until this is disposed.</summary>
        public unsafe T Read<T>() where T : unmanaged => *(T*)handle;

        protected override bool ReleaseHandle()
        {
            Native.wayfare_free(handle);
            return true;
        }
    }
}
