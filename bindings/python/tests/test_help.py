"""help() describes every option, and messages name options as Python spells them."""

import inspect
import pydoc
import re
import subprocess
import sys

import pytest

import wayfare
from wayfare import Grid, NavMesh


def functions_that_take(keywords):
    """Every public function and method whose ** parameter has this name."""
    public = [getattr(wayfare, name) for name in wayfare.__all__]
    classes = filter(inspect.isclass, public)
    members = [member for each in classes for name, member in inspect.getmembers(each) if not name.startswith("_")]
    functions = {getattr(member, "__func__", member) for member in public + members}
    return [each for each in filter(inspect.isfunction, functions) if keywords in inspect.signature(each).parameters]


def descriptions(thing):
    """What help() prints for each option: its values, and then its help."""
    text = re.sub(r"(?m)^ \|", "", pydoc.render_doc(thing, renderer=pydoc.plaintext))
    entries = re.findall(r"(?m)^( +)(\w+): (.+(?:\n\1\S.*)*?(?:\n\1    .+)+)", text)
    return {name: " ".join(words.split()) for _, name, words in entries}


def options_of_the_engine(call):
    """The names that the engine offers in place of an unknown option."""
    with pytest.raises(wayfare.Error) as error:
        call(no_such_option=1)
    return set(re.split(", | or ", re.sub(".*; use (one of )?", "", str(error.value))))


def test_help_describes_every_option_of_a_query():
    described = descriptions(wayfare.Options)
    assert set(described) == set(wayfare.Options.__annotations__) == options_of_the_engine(Grid.from_text(".").prepare)
    assert all("Default: " in text for text in described.values())
    assert described["corners"].startswith('one of "never", "one-side", "always" When a diagonal move may cut')
    assert described["corners"].endswith("Default: never.")
    functions = functions_that_take("options")
    assert {Grid.path, Grid.prepare, wayfare.Scheduler.submit, wayfare.Searcher.path} <= set(functions)
    for function in functions:
        assert descriptions(function) == described, function


def test_help_describes_every_option_for_reading():
    described = descriptions(wayfare.Reading)
    known = options_of_the_engine(lambda **reading: wayfare.read(".", **reading))
    assert set(described) == set(wayfare.Reading.__annotations__) == known
    functions = functions_that_take("reading")
    assert {wayfare.open, wayfare.read, Grid.open.__func__} <= set(functions)
    for function in functions:
        assert descriptions(function) == described, function


def test_help_describes_every_setting_of_a_bake():
    known = options_of_the_engine(lambda **settings: NavMesh.bake("floor.txt", b".", **settings))
    described = descriptions(wayfare.Baking)
    assert set(described) == set(wayfare.Baking.__annotations__) == known - {"area"}
    assert descriptions(NavMesh.bake) == described == descriptions(NavMesh.bake_triangles)


def test_the_package_imports_without_docstrings():
    subprocess.run([sys.executable, "-OO", "-B", "-c", "import wayfare"], check=True)


def triangle():
    return NavMesh.from_polygons([(0, 0), (9, 0), (0, 9)], [(0, 1, 2)])


@pytest.mark.parametrize(
    ("call", "reason", "words"),
    [
        (lambda: triangle().path((1, 1), (2, 2), radius=-1), "invalid_option", "radius cannot"),
        (lambda: wayfare.read("0,5", "table.csv"), "bad_input", "add cells walls"),
        (lambda: Grid.from_text("..").path((0, 0), (1, 0), max_cost=-1), "invalid_option", "max_cost cannot"),
        (lambda: Grid.from_text("..").path((0, 0), (1, 0), cost={"water": 2}), "invalid_option", "add terrain NAME"),
        (lambda: Grid.from_text("..").path((0, 0), (2, 0)), "out_of_bounds", "outside"),
        (lambda: wayfare.Graph.from_edges(["ab"]).path("a", "c"), "unknown_node", "no node"),
        (lambda: Grid.from_walls([0]), "bad_input", "shape"),
    ],
)
def test_an_error_has_its_kind_and_names_no_flag(call, reason, words):
    with pytest.raises(wayfare.Error, match=words) as error:
        call()
    assert error.value.reason == reason and "--" not in str(error.value)


def test_a_warning_names_no_flag():
    with pytest.warns(wayfare.WayfareWarning, match='add cost_from "lanes"'):
        graph = wayfare.read("source,target,lanes\na,b,5\n", "roads.csv")
    assert 'add cost_from "lanes"' in graph.info()["warnings"][0]
