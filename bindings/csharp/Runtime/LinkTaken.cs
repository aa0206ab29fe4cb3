#nullable enable
using System;

namespace Wayfare
{
    /// <summary>A leg of a path that takes a link.</summary>
    public readonly struct LinkTaken
    {
        /// <summary>The link leads from Path[Index] to Path[Index + 1].</summary>
        public readonly int Index;

        /// <summary>The link's id, or null if it has none.</summary>
        public readonly string? Id;

        /// <summary>Reuses the string <paramref name="earlier"/> if it is the same id, so that asking again allocates nothing.</summary>
        internal LinkTaken(Native.wayfare_link_taken raw, string? earlier)
        {
            Index = (int)raw.index;
            Id = raw.id == IntPtr.Zero ? null : earlier != null && Interop.IsAsciiText(raw.id, earlier) ? earlier : Interop.Text(raw.id);
        }
    }
}
