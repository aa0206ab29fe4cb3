using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Wayfare;

/// <summary>Runs the script of bindings/conformance.</summary>
internal sealed class Driver
{
    private readonly long slice;
    private readonly int threads;
    private readonly List<long> obstacles = new List<long>();
    private readonly List<string[]> settings = new List<string[]>();
    private Lazy<Map> opened;

    public Driver(long slice, int threads) => (this.slice, this.threads) = (slice, threads);

    private Map Map => opened.Value;

    public void Run()
    {
        while (Console.ReadLine()?.Split('\t') is string[] words)
        {
            switch (words[0])
            {
                case "open":
                    opened = new Lazy<Map>(() => Map.Open(words[1]));
                    obstacles.Clear();
                    break;
                case "prepare":
                    Map.Prepare();
                    opened = new Lazy<Map>(Map.Read(Map.Save()));
                    break;
                case "option":
                case "cost":
                    settings.Add(words);
                    break;
                default:
                    Console.WriteLine(OrRefusal(() => Step(words[0], words[1], words.Skip(2).Select(Parse).ToArray())));
                    settings.Clear();
                    break;
            }
        }
    }

    private static string Name(Enum value) =>
        value.ToString() == "None" ? "" : Regex.Replace(value.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

    private static string OrRefusal(Func<string> step)
    {
        try { return step(); }
        catch (WayfareException error) { return $"error\t{Name(error.Kind)}"; }
    }

    private Point Parse(string word)
    {
        if (word[0] == '@') return Map.Node(word.Substring(1));
        var at = word.Split(',').Select(double.Parse).ToArray();
        return (at[0], at[1], at.ElementAtOrDefault(2));
    }

    private string Path(Point from, Point[] to, Options options)
    {
        using var search = slice == 0 ? null : Map.Search(from, to, options);
        while (search?.Step(slice) == false) { }
        var answer = search?.Answer() ?? Map.Path(from, to, options);
        var points = answer.Path.ToArray().Select(at => $"\t{at.X:G17},{at.Y:G17},{at.Z:G17}");
        var links = answer.Links.ToArray().Select(link => $"\tlink:{link.Index}:{link.Id}");
        return $"{Name(answer.Status)}\t{Name(answer.Reason)}\t{Name(answer.Quality)}\t{answer.Cost:G17}{string.Concat(points.Concat(links))}";
    }

    private string RunCrowd(int ticks, double radius, Point[] ends)
    {
        using var first = new Crowd(Map);
        for (var at = 0; at < ends.Length; at += 2) first.SetGoal(first.Add(ends[at], new AgentOptions { Radius = radius }), ends[at + 1]);
        for (var tick = 0; tick < ticks / 2; tick++) first.Tick(1.0 / 32);
        using var second = Crowd.Restore(Map, first.Save());
        second.SetThreads(threads);
        for (var tick = ticks / 2; tick < ticks; tick++) second.Tick(1.0 / 32);
        return $"ticked\t\t\t{second.Time:G17}{string.Concat(second.Positions.ToArray().Select(at => $"\t{at.X:G17},{at.Y:G17},{at.Z:G17}"))}";
    }

    private string Step(string verb, string value, Point[] points)
    {
        using var options = new Options();
        foreach (var words in settings)
        {
            if (words[0] == "cost") options.Cost(words[1], double.Parse(words[2]));
            else options.Set(words[1], words[2]);
        }
        switch (verb)
        {
            case "path": return Path(points[0], points.Skip(1).ToArray(), options);
            case "paths":
                var pairs = Enumerable.Range(0, points.Length / 2).AsParallel().AsOrdered().WithDegreeOfParallelism(threads);
                return string.Join("\n", pairs.Select(at => Path(points[2 * at], new[] { points[(2 * at) + 1] }, options)));
            case "reachable": return Map.Reachable(points[0], points.Skip(1).ToArray(), options) ? "done\ttrue" : "done\tfalse";
            case "crowd": return RunCrowd(int.Parse(value.Split(',')[0]), double.Parse(value.Split(',')[1]), points);
            case "set": Map.Set(points, value[0]); break;
            case "fill": Map.Fill(points[0], points[1], value[0]); break;
            case "link":
                var parts = value.Split(',').Select(part => part == "" ? null : part).ToArray();
                Map.Link(points[0], points[1], double.Parse(parts[0]), parts[1], parts[2]?[0], parts[3] == "2");
                break;
            case "remove_link": Map.RemoveLink(value); break;
            case "unlink": Map.Unlink(points[0], points[1]); break;
            case "obstacle": obstacles.Add(Map.AddObstacle(points)); break;
            default: Map.RemoveObstacle(obstacles[int.Parse(value)]); break;
        }
        return "edited";
    }
}
