#nullable enable
using System;

namespace Wayfare
{
    /// <summary>A warning reports something in a file or a query that is probably a mistake.</summary>
    public static class Warnings
    {
        /// <summary>Raised on the thread whose call caused the warning. With no handler, warnings go to standard error.</summary>
        public static event Action<string>? Raised;

        /// <summary>Tells the native library to queue its warnings for <see cref="Report()"/>, because it cannot call C#.</summary>
        internal static void Queue() => Native.wayfare_queue_warnings();

        /// <summary>Raises the warnings of this thread's calls.</summary>
        internal static void Report()
        {
            for (IntPtr next; (next = Native.wayfare_take_warning((int)Spelling.Pascal)) != IntPtr.Zero;)
            {
                (Raised ?? Print)(new Handle(next).TakeText());
            }
        }

        /// <summary>Raises them after a call's result has been copied, so that a handler can make calls of its own.</summary>
        internal static T Report<T>(T result)
        {
            Report();
            return result;
        }

        private static void Print(string message) => Console.Error.WriteLine($"wayfare: warning: {message}");
    }
}
