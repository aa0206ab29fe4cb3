#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Bad input. Finding no path is an answer, and no exception.</summary>
    public sealed class WayfareException : ArgumentException
    {
        internal WayfareException(ErrorKind kind, string message) : base(message) => Kind = kind;

        /// <summary>What sort of fault it is.</summary>
        public ErrorKind Kind { get; }
    }
}
