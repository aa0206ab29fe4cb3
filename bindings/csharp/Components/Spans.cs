using System;
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>Reads spans in a way that works on every runtime.</summary>
    internal static class Spans
    {
        /// <summary>The same items, for reading. Some versions of Mono lack the indexer of ReadOnlySpan in the form that the C# compiler calls.</summary>
        public static Span<T> Items<T>(this ReadOnlySpan<T> span) => MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);
    }
}
