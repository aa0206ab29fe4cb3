#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Wayfare
{
    /// <summary>Carries values to the library and back.</summary>
    internal static unsafe class Crossing
    {
        public static void Check(this ErrorKind code, string context = "")
        {
            if (code == ErrorKind.None) return;
            var message = context + Text(Native.wayfare_message());
            if (code > ErrorKind.BadInput) throw new InvalidOperationException(message);
            throw new WayfareException(code, message);
        }

        // Mono has no GetPinnableReference for what the C# compiler emits.
        public static ref T First<T>(this ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);

        public static ReadOnlySpan<Point> One(ref Point point) => MemoryMarshal.CreateReadOnlySpan(ref point, 1);

        public static byte[] Utf8(string text)
        {
            if (text is null) throw new ArgumentNullException(nameof(text));
            if (text.Contains('\0')) throw new ArgumentException("The text has a zero character; remove it.", nameof(text));
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        public static byte Ascii(char terrain) =>
            terrain < 128 ? (byte)terrain : throw new ArgumentOutOfRangeException(nameof(terrain), "Use . # 1 to 9 or a letter.");

        public static ulong Work(long work) =>
            work >= 0 ? (ulong)work : throw new ArgumentOutOfRangeException(nameof(work), "Use 0 or more.");

        public static string Text(IntPtr text) => text == IntPtr.Zero ? "" : Marshal.PtrToStringUTF8(text);

        public static T[] Copy<T>(void* first, nint length) where T : unmanaged =>
            new ReadOnlySpan<T>(first, checked((int)length)).ToArray();

        /// <summary>Copies a list that the library made, and frees it.</summary>
        public static T[] Take<T>(this Handle made) where T : unmanaged
        {
            using (made)
            {
                var list = made.Read<Native.List>();
                return Copy<T>(list.First, list.Length);
            }
        }

        public static string TakeText(this Handle made) => Encoding.UTF8.GetString(made.Take<byte>());
    }
}
