"""The package's modules import each other without a cycle."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import wayfare


def imports(source, modules):
    """The package's modules that a source imports, including in functions and under TYPE_CHECKING."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            parent = f"wayfare.{node.module or ''}".rstrip(".") if node.level else node.module
            names += [f"{parent}.{alias.name}" for alias in node.names]
    inside = [[*name.split("."), "__init__"][1] for name in names if name.split(".")[0] == "wayfare"]
    return {name if name in modules else "__init__" for name in inside}


def import_order(sources):
    return [*TopologicalSorter({name: imports(source, sources) for name, source in sources.items()}).static_order()]


def test_the_package_has_no_import_cycle():
    files = [*Path(wayfare.__file__).parent.glob("*.py"), *Path(wayfare.__file__).parent.glob("*.pyi")]
    order = import_order({file.stem: file.read_text() for file in files})
    assert order.index("_native") < order.index("_answer") < order.index("_map") < order.index("__init__")


@pytest.mark.parametrize(
    "source",
    [
        "if TYPE_CHECKING:\n    from ._a import A",
        "def f():\n    from . import _a",
        "import wayfare._a",
        "from wayfare import A",
    ],
)
def test_every_form_of_import_counts(source):
    with pytest.raises(CycleError):
        import_order({"__init__": "from ._a import A", "_a": "from ._b import B", "_b": source})
