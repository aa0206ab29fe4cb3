#nullable enable
using System;
using System.Linq;
using System.Threading;

namespace Wayfare
{
    /// <summary>The options of queries. Any number of queries can share them. Each value is checked as it is set.</summary>
    public sealed partial class Options : IDisposable
    {
        private readonly Handle handle;
        private CancellationToken token;
        private CancellationTokenRegistration registration;

        /// <summary>Makes options that are all at their defaults.</summary>
        public Options() => Native.wayfare_options_new(out handle).Check();

        /// <summary>
        /// Stops the calls that are given these options, as long as the options are not disposed. A search then ends with
        /// Reason.Cancelled. Other work, such as Prepare, throws an OperationCanceledException.
        /// </summary>
        public CancellationToken CancellationToken
        {
            get => token;
            set
            {
                // The flag is freed when it is collected, after its registration is disposed.
                Native.wayfare_cancel_new(out var flag).Check();
                Native.wayfare_options_set_cancel(handle, flag).Check();
                registration.Dispose();
                (token, registration) = (value, value.Register(() => Native.wayfare_cancel_raise(flag).Check()));
            }
        }

        /// <summary>Sets an option by its name, for example from a settings file. Its property does not show the new value.</summary>
        public void Set(string name, string? value) =>
            Native.wayfare_options_set(handle, Interop.Utf8(name), value is null ? null : Interop.Utf8(value)).Check();

        /// <inheritdoc/>
        public void Dispose()
        {
            registration.Dispose();
            handle.Dispose();
        }

        internal static Handle HandleOf(Options? options) => options?.handle.Open ?? Handle.None;

        private static ArgumentOutOfRangeException Undefined(object value) =>
            new ArgumentOutOfRangeException(nameof(value), value, "Use a member of the enum.");

        /// <summary>The names of the flags that are set. The first name is for 0, and the others are for each bit.</summary>
        private static string NamesOf(int flags, params string[] names)
        {
            if (flags >> (names.Length - 1) != 0) throw Undefined(flags);
            return flags == 0 ? names[0] : string.Join(",", names.Skip(1).Where((_, bit) => (flags & (1 << bit)) != 0));
        }

        private static int SameLength(ReadOnlySpan<Point> cells, ReadOnlySpan<double> costs) =>
            cells.Length == costs.Length ? cells.Length : throw new ArgumentException("Give one cost for each cell.", nameof(costs));

        private static int SameLength(ReadOnlySpan<Point> from, ReadOnlySpan<Point> to, ReadOnlySpan<double> costs) =>
            from.Length == to.Length && to.Length == costs.Length
                ? costs.Length
                : throw new ArgumentException("Give two nodes and one cost for each arc.", nameof(costs));

        private void Set(string name, double? value)
        {
            if (value is double number) Native.wayfare_options_set_number(handle, Interop.Utf8(name), number).Check();
            else Set(name, (string?)null);
        }
    }
}
