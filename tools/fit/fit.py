#!/usr/bin/python3
"""Fits the predictor and the tuned constants on a folder of clips, and writes them into src/body."""

from __future__ import annotations

import argparse
from pathlib import Path

import examples
import network
import numpy as np
import search
import torch
from harness import Harness, Model
from scoring import Trial, score
from torch import Tensor

BODY = Path(__file__).resolve().parents[2] / "src" / "body"
NOTICE = """\
// Written by tools/fit/fit.py. Do not edit.
// Fitted on motion from the CMU Graphics Lab Motion Capture Database (mocap.cs.cmu.edu, funded by NSF EIA-0196217),
// ACCAD at Ohio State University (CC BY 3.0), and 100STYLE by Mason, Starke and Komura (CC BY 4.0).
"""


def literal(values: Tensor) -> str:
    if values.dim() == 0:
        return f"{float(values):.5f}f"
    return "{" + ", ".join(literal(value) for value in values) + "}"


def write_struct(name: str, fields: dict[str, Tensor]) -> None:
    body = "".join(f"    .{field} = {literal(values)},\n" for field, values in fields.items())
    text = f'{NOTICE}#include "body/{name}.h"\n\n_Alignas(32) const {name} lb_fitted_{name} = {{\n{body}}};\n'
    (BODY / f"fitted_{name}.c").write_text(text, encoding="utf-8")


def show(label: str, figures: dict[str, float]) -> None:
    print(f"{label:24}" + "".join(f" {name} {value:.2f}" for name, value in figures.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("harness", type=Path, help="the shared library built from harness.c")
    parser.add_argument("clips", type=Path, help="a folder of BVH clips with their clips.tsv")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=12000, help="of training")
    parser.add_argument("--versions", type=int, default=9, help="how many ways each clip is varied")
    parser.add_argument("--hold-out", nargs="+", default=[], metavar="PERFORMER", help="score on these, write nothing")
    options = parser.parse_args()
    torch.set_num_threads(1)  # More would change the order of sums, and so the result.
    torch.manual_seed(options.seed)

    harness = Harness(options.harness)
    clips = harness.read_clips(options.clips)
    fitted = [clip for clip in clips if clip.performer not in options.hold_out]
    trained = network.train(harness.sizes, examples.gather(harness, fitted, options.versions), options.steps)
    fields = {name: values.round(decimals=5) for name, values in trained.export().items()}
    predictor = np.concatenate([values.numpy().ravel() for values in fields.values()])

    # The few clips on the floor are so far off that they would drown the rest.
    trials = [Trial(clip) for clip in fitted if clip.kind != "floor"]
    model = search.tune(harness, trials, predictor)
    show("plain rules", score(harness, trials, Model(model.tuning, None), 3))
    for points in (3, 4, 6):
        show(f"{points} points", score(harness, trials, model, points))
    for performer in options.hold_out:
        show(performer, score(harness, [Trial(clip) for clip in clips if clip.performer == performer], model, 3))
    if not options.hold_out:
        write_struct("predictor", fields)
        names = (constant.name for constant in harness.constants)
        write_struct("tuning", dict(zip(names, torch.tensor(model.tuning), strict=True)))


if __name__ == "__main__":
    main()
