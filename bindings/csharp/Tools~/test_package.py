"""Tests of the Unity package as it is packed."""

import json
import re
import subprocess
import tarfile
from pathlib import Path

import metas
import pytest
from plugins import PLUGINS

NAME = "org.wayfare.pathfinding"


def pack(folder: Path, targets: set[str]) -> Path:
    """Packs libraries whose contents are the names of their targets."""
    (folder / "native").mkdir(parents=True, exist_ok=True)
    for plugin in PLUGINS:
        if plugin.target in targets:
            (folder / "native" / plugin.target).mkdir(exist_ok=True)
            (folder / "native" / plugin.target / plugin.file).write_text(plugin.target)
    subprocess.run([metas.PACKAGE / "pack", "native", "out"], cwd=folder, check=True)
    return folder / "out" / NAME


def enabled_platforms(package: Path) -> dict[str, str]:
    """For each target, the platforms that its .meta file enables, with their settings."""
    found = {}
    for library in package.glob("Runtime/Plugins/**/*wayfare_c.*"):
        if library.suffix != ".meta":
            entries = [" ".join(each.split()) for each in metas.meta_of(library).read_text().split("- first:")]
            enabled = [each.replace(" second: enabled: 1 settings:", "") for each in entries if "enabled: 1" in each]
            found[library.read_text()] = "; ".join(enabled).replace(" DefaultValueInitialized: true", "")
    return found


def test_the_sources_have_their_meta_files() -> None:
    assert list(metas.problems(metas.PACKAGE)) == []


def test_each_library_is_enabled_for_its_own_platform_only(tmp_path: Path) -> None:
    package = pack(tmp_path, {plugin.target for plugin in PLUGINS})
    assert list(metas.problems(package)) == []
    assert enabled_platforms(package) == {
        "x86_64-pc-windows-msvc": "Editor: Editor CPU: x86_64 OS: Windows; Standalone: Win64 CPU: x86_64",
        "x86_64-unknown-linux-gnu": "Editor: Editor CPU: x86_64 OS: Linux; Standalone: Linux64 CPU: x86_64",
        "universal-apple-darwin": "Editor: Editor CPU: AnyCPU OS: OSX; Standalone: OSXUniversal CPU: AnyCPU",
        "aarch64-linux-android": "Android: Android CPU: ARM64",
        "armv7-linux-androideabi": "Android: Android CPU: ARMv7",
        "x86_64-linux-android": "Android: Android CPU: X86_64",
        "aarch64-apple-ios": "iPhone: iOS CPU: AnyCPU",
        "wasm32-unknown-emscripten": "WebGL: WebGL CPU: AnyCPU",
    }


def test_a_mac_library_for_one_processor_serves_if_there_is_no_universal_one(tmp_path: Path) -> None:
    assert enabled_platforms(pack(tmp_path, {"aarch64-apple-darwin"})) == {
        "aarch64-apple-darwin": "Editor: Editor CPU: ARM64 OS: OSX; Standalone: OSXUniversal CPU: ARM64"
    }


def test_the_tarball_is_the_folder_and_repeats(tmp_path: Path) -> None:
    package = pack(tmp_path, {"aarch64-apple-ios"})
    manifest = json.loads((package / "package.json").read_text())
    tarball = package.with_name(f"{NAME}-{manifest['version']}.tgz")
    first = tarball.read_bytes()
    (package / "left over").touch()
    pack(tmp_path, {"aarch64-apple-ios"})
    assert tarball.read_bytes() == first
    with tarfile.open(tarball) as tar:
        names = {member.name for member in tar if member.isfile()}
    assert names == {f"package/{path.relative_to(package)}" for path in package.rglob("*") if path.is_file()}
    assert {"package/LICENSE-MIT", "package/Editor/Wayfare.Editor.asmdef.meta"} <= names
    assert all((package / sample["path"]).is_dir() for sample in manifest["samples"])
    assert f'\nversion = "{manifest["version"]}"' in (metas.PACKAGE.parent.parent / "Cargo.toml").read_text()


def test_missing_stale_and_duplicated_meta_files_are_found(tmp_path: Path) -> None:
    runtime = pack(tmp_path, set()) / "Runtime"
    (runtime / "Agent.cs.meta").unlink()
    (runtime / "Answer.cs").unlink()
    (runtime / "Crowd.cs.meta").write_text("guid: 1")
    (runtime / "Flow.cs.meta").write_text((runtime / "Field.cs.meta").read_text())
    assert [problem.split(";")[0] for problem in metas.problems(runtime)] == [
        "Agent.cs has no .meta file",
        "Answer.cs.meta belongs to nothing",
        "Crowd.cs.meta is malformed",
        "Flow.cs.meta has the GUID of Field.cs.meta",
    ]


@pytest.mark.parametrize("folder", ["Runtime", "Components", "Editor"])
def test_an_assembly_defines_the_symbols_that_it_tests(folder: str) -> None:
    (definition,) = (metas.PACKAGE / folder).glob("*.asmdef")
    defined = {each["define"] for each in json.loads(definition.read_text()).get("versionDefines", [])}
    code = "".join(path.read_text() for path in definition.parent.rglob("*.cs"))
    assert set(re.findall(r"#if .*?(WAYFARE_\w+)", code)) == defined
