using StandIns;
using Wayfare;
using static Stage;

/// <summary>Run these where the native library cannot be found.</summary>
internal static class MissingLibraryTests
{
    public static void BakingAndPlayingSayHowToGetTheLibrary()
    {
        Floor();
        var (surface, agent) = (Bake(), Add<WayfareAgent>());
        ExpectLogged("bindings/csharp/pack");
        Engine.Play();
        ExpectLogged("wayfare_c, is missing");
        Expect(!agent.SetDestination(East) && surface.map == null);
        Run(1);
        ExpectLogged("is on no map");
    }
}
