#nullable enable
using System;

namespace Wayfare
{
    /// <summary>Bad input. Finding no path is an answer, not an exception.</summary>
    public sealed class WayfareException : ArgumentException
    {
        internal WayfareException(ErrorKind kind, string message) : base(message) => Kind = kind;

        /// <summary>The kind of the error.</summary>
        public ErrorKind Kind { get; }
    }
}
