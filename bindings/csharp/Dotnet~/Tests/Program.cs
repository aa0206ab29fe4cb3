using System.Globalization;

CultureInfo.DefaultThreadCurrentCulture = CultureInfo.InvariantCulture;
if (args.Length == 0) Features.Run();
else if (args[0] == "bench") Bench.Run();
else new Driver(long.Parse(args[0]), int.Parse(args[1])).Run();
