"""The final check that nothing in a drawing touches what it should not."""

import numpy as np

from gui.views.diagram import shapes
from gui.views.diagram.machine import Drawing, Machine

HALF_RIM = 0.08  # of the line round a state


def is_clear(machine: Machine, drawing: Drawing) -> bool:
    return (
        _states_clear(machine, drawing)
        and _labels_clear(machine, drawing)
        and _curves_clear(machine, drawing)
    )


def _states_clear(machine: Machine, drawing: Drawing) -> bool:
    centres, radius = drawing.states
    apart = np.abs(centres - centres[:, None])[np.triu_indices(machine.count, 1)]
    outside = shapes.overhang(centres, radius * (1 + 1j), machine.area)
    return bool((apart > 2 * (radius + HALF_RIM)).all() and (outside <= 0).all())


def _labels_clear(machine: Machine, drawing: Drawing) -> bool:
    centres, radius = drawing.states
    labels, halves = drawing.labels[machine.halves != 0], machine.halves[machine.halves != 0]
    apart = shapes.box_gap(labels - labels[:, None], halves + halves[:, None])[
        np.triu_indices(len(labels), 1)
    ]
    return bool(
        (apart > 0).all()
        and (shapes.overhang(labels, halves, machine.area) < 0).all()
        and (shapes.box_distance(labels - centres[:, None], halves) > radius + HALF_RIM).all()
    )


def _curves_clear(machine: Machine, drawing: Drawing) -> bool:
    centres, radius = drawing.states
    labels, halves = drawing.labels[machine.halves != 0], machine.halves[machine.halves != 0]
    points, links, to_tip = shapes.probes(drawing.curves, per_head=6)
    girths = shapes.girth(to_tip) + 0.03  # for what lies between two probes
    states = np.arange(machine.count)[:, None]
    foreign = (states != machine.sources[links]) & (states != machine.targets[links])
    return bool(
        (shapes.overhang(points, 0j, machine.area) < -girths).all()
        and (np.abs(points - centres[:, None]) > radius + girths)[foreign].all()
        and (shapes.box_distance(points - labels[:, None], halves[:, None]) > girths).all()
    )
