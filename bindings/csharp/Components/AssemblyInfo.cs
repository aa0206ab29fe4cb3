using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Wayfare.Editor")]
