using System;
using System.Linq;
using System.Reflection;
using Wayfare;

/// <summary>Lists the package's public types and members.</summary>
internal static class Surface
{
    private const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    public static void Run()
    {
        var types = typeof(Map).Assembly.GetExportedTypes();
        var lines = types.SelectMany(type => type.GetMembers(Own).Select(member => $"{type.Name}: {Describe(member)}"));
        foreach (var line in lines.OrderBy(line => line, StringComparer.Ordinal))
        {
            Console.WriteLine(line.Replace("Wayfare.", "").Replace("System.", ""));
        }
    }

    private static string Describe(MemberInfo member) => member switch
    {
        FieldInfo { IsLiteral: true } field => $"{field.Name} = {field.GetRawConstantValue()}",
        MethodBase method => $"{method} {string.Join(" ", method.GetParameters().Select(each => each.Name + (each.IsOptional ? "?" : "")))}".TrimEnd(),
        _ => member.ToString(),
    };
}
