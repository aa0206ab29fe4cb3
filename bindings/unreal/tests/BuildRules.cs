// Runs the plugin's Build.cs files against stand-ins for Unreal Build Tool. The argument is a packed plugin.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnrealBuildTool;

namespace UnrealBuildTool
{
    public enum UnrealTargetPlatform { Win64, Mac, Linux, LinuxArm64, Android, IOS }

    public class ReadOnlyTargetRules
    {
        public UnrealTargetPlatform Platform;
    }

    public class BuildException : Exception
    {
        public BuildException(string Format, params object[] Arguments) : base(string.Format(Format, Arguments)) {}
    }

    public class ModuleRules
    {
        public enum ModuleType { CPlusPlus, External }
        public enum PCHUsageMode { Default, UseExplicitOrSharedPCHs }

        public ModuleType Type;
        public PCHUsageMode PCHUsage;
        public List<string> PublicDependencyModuleNames = new List<string>();
        public List<string> PrivateDependencyModuleNames = new List<string>();
        public List<string> PublicSystemIncludePaths = new List<string>();
        public List<string> PublicAdditionalLibraries = new List<string>();
        public List<string> PublicSystemLibraries = new List<string>();
        public string ModuleDirectory { get { return Path.Combine(Tests.Plugin, "Source", "ThirdParty", GetType().Name); } }

        public ModuleRules(ReadOnlyTargetRules Target) {}
    }
}

static class Tests
{
    public static string Plugin;

    static void Expect(bool Holds, string Claim)
    {
        if (!Holds) throw new Exception("failed: " + Claim);
    }

    static void Main(string[] Arguments)
    {
        Plugin = Arguments[0];
        var Targets = new Dictionary<UnrealTargetPlatform, string>
        {
            { UnrealTargetPlatform.Win64, "x86_64-pc-windows-msvc" },
            { UnrealTargetPlatform.Mac, "universal-apple-darwin" },
            { UnrealTargetPlatform.Linux, "x86_64-unknown-linux-gnu" },
            { UnrealTargetPlatform.LinuxArm64, "aarch64-unknown-linux-gnu" },
            { UnrealTargetPlatform.Android, "aarch64-linux-android x86_64-linux-android" },
            { UnrealTargetPlatform.IOS, "aarch64-apple-ios" },
        };
        foreach (var Expected in Targets)
        {
            var Target = new ReadOnlyTargetRules { Platform = Expected.Key };
            Expect(new Wayfare(Target).PrivateDependencyModuleNames.Contains("WayfareLibrary"), "the plugin uses the library");
            var Library = new WayfareLibrary(Target);
            Expect(Library.Type == ModuleRules.ModuleType.External, "the library is not compiled");
            Expect(File.Exists(Path.Combine(Library.PublicSystemIncludePaths.Single(), "wayfare.hpp")), "the header is packed");
            // Each of the test's libraries holds the name of its target.
            string Linked = string.Join(" ", Library.PublicAdditionalLibraries.Select(Name => File.ReadAllText(Name).Trim()));
            Expect(Linked == Expected.Value, Expected.Key + " links " + Expected.Value);

            File.Delete(Library.PublicAdditionalLibraries[0]);
            try
            {
                new WayfareLibrary(Target);
                Expect(false, "a missing library stops the build");
            }
            catch (BuildException Error)
            {
                Expect(Error.Message.StartsWith(Library.PublicAdditionalLibraries[0]), "the error names the library");
            }
        }
    }
}
