"""Makes the Unity package with its native libraries, as a folder and as a tarball."""

import argparse
import gzip
import json
import shutil
import sys
import tarfile
from pathlib import Path

import metas
from plugins import PLUGINS, UNIVERSAL_MAC, Plugin

CONTENTS = ["package.json", "Runtime", "Components", "Editor", metas.SAMPLES]
# The time of every file in the tarball, so that the same input gives the same bytes.
FILE_TIME = 1_000_000_000


def built(native: Path) -> list[Plugin]:
    """The libraries that are there. Unity refuses two for one processor, so a universal one comes first."""
    found = [plugin for plugin in PLUGINS if (native / plugin.target / plugin.file).is_file()]
    if any(plugin.target == UNIVERSAL_MAC for plugin in found):
        return [plugin for plugin in found if plugin.platform != "OSXUniversal" or plugin.target == UNIVERSAL_MAC]
    return found


def assemble(native: Path, plugins: list[Plugin], package: Path) -> None:
    package.mkdir(parents=True)
    for name in CONTENTS:
        source = metas.PACKAGE / name
        if source.is_dir():
            shutil.copytree(source, package / name, ignore=shutil.ignore_patterns(".*", "Plugins", "Plugins.meta"))
        else:
            shutil.copy(source, package)
        if not metas.is_hidden(name):
            shutil.copy(metas.meta_of(source), package)
    for licence in metas.PACKAGE.parent.parent.glob("LICENSE-*"):
        shutil.copy(licence, package)
    for plugin in plugins:
        folder = package / "Runtime" / "Plugins" / plugin.folder
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(native / plugin.target / plugin.file, folder)
        metas.write(package, folder / plugin.file, plugin.importer())
    metas.write_missing(package)


def archive(package: Path, tarball: Path) -> None:
    """As in npm's tarballs, everything is in the folder `package`."""

    def plain(info: tarfile.TarInfo) -> tarfile.TarInfo:
        info.uid, info.gid, info.uname, info.gname, info.mtime = 0, 0, "", "", FILE_TIME
        info.mode = 0o755 if info.isdir() or info.mode & 0o100 else 0o644
        return info

    with gzip.GzipFile(tarball, "wb", 6, mtime=0) as packed, tarfile.open(fileobj=packed, mode="w") as tar:
        tar.add(package, "package", filter=plain)


def main() -> None:
    parser = argparse.ArgumentParser(prog="pack", description=__doc__)
    parser.add_argument("native", metavar="NATIVE_DIR", type=Path, help="has a folder for each Rust target")
    parser.add_argument("out", metavar="OUT_DIR", type=Path)
    arguments = parser.parse_args()
    if not arguments.native.is_dir():
        sys.exit(f"{arguments.native} is not a folder; give one that holds TARGET/LIBRARY for each Rust target")
    if problems := list(metas.problems(metas.PACKAGE)):
        sys.exit("\n".join(problems))

    manifest = json.loads((metas.PACKAGE / "package.json").read_text())
    package = arguments.out / manifest["name"]
    if metas.PACKAGE.is_relative_to(package.resolve()):
        sys.exit(f"{package} holds the sources, and would be replaced; give another OUT_DIR")
    if package.exists():
        shutil.rmtree(package)
    plugins = built(arguments.native)
    if not plugins:
        expected = "".join(f"\n  {plugin.target}/{plugin.file}" for plugin in PLUGINS)
        print(f"warning: {arguments.native} has no library; put one of these there:{expected}", file=sys.stderr)
    assemble(arguments.native, plugins, package)
    tarball = arguments.out / f"{manifest['name']}-{manifest['version']}.tgz"
    archive(package, tarball)
    print(f"wrote {package} and {tarball}, for: {', '.join(plugin.target for plugin in plugins) or 'no platform'}")


if __name__ == "__main__":
    main()
