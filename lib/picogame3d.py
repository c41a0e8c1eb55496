"""The engine's pseudo-3D calls, under the names that CircuitPython 11 gives them."""

import picogame as pg
from picogame import project as project
from picogame import raycast as raycast
from picogame import road_edges as road_edges

FLOAT = pg.FPU
mode7 = pg.Canvas.mode7
road = pg.Canvas.road
if hasattr(pg, "tcolumns"):  # the original engine of CircuitPython 10 lacks these two
    project_mesh, tcolumns = pg.project_mesh, pg.tcolumns
