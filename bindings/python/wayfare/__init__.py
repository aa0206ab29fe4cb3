"""Pathfinding on grids, voxels, graphs and navmeshes. Every answer says what is proven.

A cell is ``(x, y)``: its column, then its row from the top. In an array that is ``array[y, x]``.
"""

from . import _native
from ._answer import Answer, Explanation, LinkTaken, Stats
from ._baking import Baking
from ._costmap import Costmap
from ._crowd import Agent, AgentEvent, AgentLink, AgentOptions, Crowd
from ._error import Error, WayfareWarning
from ._fields import Field, Flow, MeshRange
from ._files import open, read
from ._fleet import Fleet, FleetAgent
from ._fleet_plan import FleetPlan, FleetPlanner
from ._graph import Graph
from ._grids import Grid, Voxels, cell
from ._map import Map
from ._navmesh import NavMesh, Polygons, Ray
from ._options import Options
from ._reading import Reading
from ._reservations import Reservations
from ._routing import CostTable, KPaths, RankedPath
from ._searcher import Searcher
from ._stepping import Scheduler, Search
from ._vehicle import VehicleRoute, VehicleSearch
from ._watcher import PathWatcher

__version__: str = _native.VERSION

__all__ = [
    "Agent",
    "AgentEvent",
    "AgentLink",
    "AgentOptions",
    "Answer",
    "Baking",
    "CostTable",
    "Costmap",
    "Crowd",
    "Error",
    "Explanation",
    "Field",
    "Fleet",
    "FleetAgent",
    "FleetPlan",
    "FleetPlanner",
    "Flow",
    "Graph",
    "Grid",
    "KPaths",
    "LinkTaken",
    "Map",
    "MeshRange",
    "NavMesh",
    "Options",
    "PathWatcher",
    "Polygons",
    "RankedPath",
    "Ray",
    "Reading",
    "Reservations",
    "Scheduler",
    "Search",
    "Searcher",
    "Stats",
    "VehicleRoute",
    "VehicleSearch",
    "Voxels",
    "WayfareWarning",
    "cell",
    "open",
    "read",
]
