"""Writes a trained network as C."""

from __future__ import annotations

import textwrap
import zlib

import torch
from network import Prior, quantize
from torch import Tensor

ROW_MULTIPLE, COLUMN_MULTIPLE = 8, 32  # What multiply.c's vectors take at once. Zeros fill each matrix out to them.

HEADER = """\
// The motion prior's weights. Written by tools/fit/fit.py: do not edit.
//
// Fitted on motion from the CMU Graphics Lab Motion Capture Database (mocap.cs.cmu.edu, funded by NSF EIA-0196217),
// ACCAD at Ohio State University (CC BY 3.0), 100STYLE by Mason, Starke and Komura (CC BY 4.0), Microsoft Rocketbox
// (MIT), and the Open 3D Engine's motion-matching clips (Apache-2.0 or MIT). Any copy must carry this credit.
#include "body/estimate/network.h"

// clang-format off
"""


def filled_out(values: Tensor) -> Tensor:
    rows = (0, -len(values) % ROW_MULTIPLE)
    columns = (0, -values.shape[1] % COLUMN_MULTIPLE) if values.dim() == 2 else ()
    return torch.nn.functional.pad(values, (*columns, *rows))


def array(kind: str, name: str, values: Tensor) -> str:
    numbers = filled_out(values).flatten().tolist()
    words = [f"{number:.8e}f" if kind == "float" else str(int(number)) for number in numbers]
    lines = textwrap.wrap(" ".join(word + "," for word in words), 140, break_on_hyphens=False)
    return f"static const {kind} {name}[] = {{\n" + "\n".join(line.replace(" ", "") for line in lines) + "\n};\n"


def as_c(prior: Prior) -> str:
    arrays, members = [], []
    for name, layer in prior.layers().items():
        matrices = []
        for parity, trained in (("even", layer.even), ("odd", layer.odd)):
            weights, scales = quantize(trained.detach())
            arrays += [array("int8_t", f"{name}_{parity}", weights)]
            arrays += [array("float", f"{name}_{parity}_scales", scales[:, 0])]
            rows, columns = filled_out(weights).shape
            matrices.append(f"{{{name}_{parity}, {name}_{parity}_scales, {rows}, {columns}}}")
        arrays.append(array("float", f"{name}_bias", layer.bias.detach()))
        members.append(f"    .{name} = {{{', '.join(matrices)}, {name}_bias}},\n")
    data = "".join(arrays)
    checksum = f"    .checksum = {zlib.crc32(data.encode()):#010x}U,\n"
    return f"{HEADER}{data}\nconst network lb_prior_network = {{\n{checksum}{''.join(members)}}};\n"
