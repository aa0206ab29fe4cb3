"""The native libraries that Unity can use, and the import settings of each."""

from dataclasses import dataclass

# Unity's name for each platform, and the group that a .meta file lists it under.
GROUPS = {
    "Android": "Android",
    "Editor": "Editor",
    "Linux64": "Standalone",
    "OSXUniversal": "Standalone",
    "Win": "Standalone",
    "Win64": "Standalone",
    "WebGL": "WebGL",
    "iOS": "iPhone",
}
EDITOR_SYSTEMS = {"Linux64": "Linux", "OSXUniversal": "OSX", "Win64": "Windows"}
UNIVERSAL_MAC = "universal-apple-darwin"


@dataclass(frozen=True)
class Plugin:
    target: str
    file: str
    folder: str
    platform: str
    cpu: str

    def importer(self) -> str:
        """The settings that enable it for its own platform, and for the Editor on that platform."""
        enabled = {self.platform: {"CPU": self.cpu}}
        if self.platform in EDITOR_SYSTEMS:
            system = EDITOR_SYSTEMS[self.platform]
            enabled["Editor"] = {"CPU": self.cpu, "DefaultValueInitialized": "true", "OS": system}
        entries = [entry("Any:", False, {})]
        for platform, group in GROUPS.items():
            off = {"Standalone": {"CPU": "None"}, "Editor": {"DefaultValueInitialized": "true"}}.get(group, {})
            entries.append(entry(f"{group}: {platform}", platform in enabled, enabled.get(platform, off)))
        return "PluginImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  platformData:\n" + "".join(entries)


def entry(key: str, is_enabled: bool, settings: dict[str, str]) -> str:
    lines = "".join(f"\n        {name}: {value}" for name, value in settings.items()) or " {}"
    return f"  - first:\n      {key}\n    second:\n      enabled: {int(is_enabled)}\n      settings:{lines}\n"


PLUGINS = [
    Plugin("x86_64-pc-windows-msvc", "wayfare_c.dll", "Windows/x86_64", "Win64", "x86_64"),
    Plugin("x86_64-unknown-linux-gnu", "libwayfare_c.so", "Linux/x86_64", "Linux64", "x86_64"),
    Plugin(UNIVERSAL_MAC, "libwayfare_c.dylib", "macOS", "OSXUniversal", "AnyCPU"),
    Plugin("aarch64-apple-darwin", "libwayfare_c.dylib", "macOS/ARM64", "OSXUniversal", "ARM64"),
    Plugin("x86_64-apple-darwin", "libwayfare_c.dylib", "macOS/x86_64", "OSXUniversal", "x86_64"),
    Plugin("aarch64-linux-android", "libwayfare_c.so", "Android/arm64-v8a", "Android", "ARM64"),
    Plugin("armv7-linux-androideabi", "libwayfare_c.so", "Android/armeabi-v7a", "Android", "ARMv7"),
    Plugin("x86_64-linux-android", "libwayfare_c.so", "Android/x86_64", "Android", "X86_64"),
    Plugin("aarch64-apple-ios", "libwayfare_c.a", "iOS", "iOS", "AnyCPU"),
    Plugin("wasm32-unknown-emscripten", "libwayfare_c.a", "WebGL", "WebGL", "AnyCPU"),
]
