#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Wayfare
{
    /// <summary>Converts values to and from those of the native library.</summary>
    internal static unsafe class Interop
    {
        /// <summary>Throws if a call has failed. The prefix goes before its message.</summary>
        public static void Check(this ErrorKind code, Options? options = null, string prefix = "")
        {
            if (code == ErrorKind.None) return;
            var error = new WayfareException(code, prefix + new Handle(Native.wayfare_copy_message((int)Spelling.Pascal)).TakeText());
            Warnings.Report();
            throw code switch
            {
                ErrorKind.Internal => new InvalidOperationException(error.Message, error),
                ErrorKind.Cancelled => new OperationCanceledException(error.Message, error, options?.CancellationToken ?? default),
                _ => (Exception)error,
            };
        }

        // Use this in place of GetPinnableReference, which Mono lacks in the form that the C# compiler calls.
        public static ref T First<T>(this ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);

        public static ReadOnlySpan<Point> AsSpan(ref Point point) => MemoryMarshal.CreateReadOnlySpan(ref point, 1);

        public static byte[] Utf8(string text)
        {
            if (text is null) throw new ArgumentNullException(nameof(text));
            if (text.Contains('\0')) throw new ArgumentException("The text has a zero character; remove it.", nameof(text));
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        public static byte Ascii(char terrain) =>
            terrain < 128 ? (byte)terrain : throw new ArgumentOutOfRangeException(nameof(terrain), "Use . # 1 to 9 or a letter.");

        public static long CheckedWork(long work) =>
            work >= 0 ? work : throw new ArgumentOutOfRangeException(nameof(work), "Use 0 or more.");

        public static string Text(IntPtr text) => text == IntPtr.Zero ? "" : Marshal.PtrToStringUTF8(text);

        /// <summary>Whether a native string is this text, and all ASCII.</summary>
        public static bool IsAsciiText(IntPtr native, string text)
        {
            var next = (byte*)native;
            foreach (var character in text)
            {
                if (character >= 128 || *next++ != character) return false;
            }
            return *next == 0;
        }

        public static ReadOnlySpan<T> Span<T>(IntPtr first, nint length) where T : unmanaged =>
            new ReadOnlySpan<T>((void*)first, checked((int)length));

        /// <summary>The first items of an array, which is replaced by a longer one if need be.</summary>
        public static ReadOnlySpan<T> Room<T>(ref T[] array, int length)
        {
            if (array.Length < length) array = new T[2 * length];
            return new ReadOnlySpan<T>(array, 0, length);
        }

        /// <summary>Copies a wayfare_points, and frees it.</summary>
        public static Point[] TakePoints(this Handle made)
        {
            using (made)
            {
                var list = made.Read<Native.wayfare_points>();
                return Span<Point>(list.points, list.length).ToArray();
            }
        }

        /// <summary>Copies a wayfare_bytes, and frees it.</summary>
        public static byte[] TakeBytes(this Handle made)
        {
            using (made)
            {
                var bytes = made.Read<Native.wayfare_bytes>();
                return Span<byte>(bytes.data, bytes.length).ToArray();
            }
        }

        public static string TakeText(this Handle made) => Encoding.UTF8.GetString(made.TakeBytes());
    }
}
