using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using StandIns;

// Every public method of a class whose name ends in Tests is a test. Arguments choose among them by a part of the name.
// MissingLibraryTests runs only if it is chosen.
CultureInfo.DefaultThreadCurrentCulture = CultureInfo.InvariantCulture;
var tests = typeof(Stage).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    .Where(test => args.Length == 0 ? test.DeclaringType != typeof(MissingLibraryTests) : args.Any($"{test.DeclaringType}.{test.Name}".Contains)).ToArray();
var failures = 0;
foreach (var test in tests)
{
    EditorWindows.NewProject();
    Engine.OpenScene("Assets/Scenes/Main.unity");
    try
    {
        test.Invoke(null, null);
    }
    catch (TargetInvocationException error)
    {
        Engine.Console.Add(error.InnerException.ToString());
    }
    Engine.DestroyAll();
    Engine.Stop();
    // A test must claim each message that it expects in the console.
    if (Engine.Console.Count > 0) Console.Error.WriteLine($"{++failures}. {test.Name}\n{string.Join("\n", Engine.Console.Take(3))}\n");
    Engine.Console.Clear();
}
Console.WriteLine($"{tests.Length - failures} of {tests.Length} scenes passed");
return failures == 0 && tests.Length > 0 ? 0 : 1;
