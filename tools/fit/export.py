"""Writes what was fitted as C."""

from __future__ import annotations

import textwrap
import zlib

import torch
from gait import Gait
from geometry import Array
from network import Prior, quantize
from torch import Tensor

ROW_GROUP, COLUMN_GROUP = 16, 4  # What multiply.c's vectors take at once. Zeros fill each matrix out to them.

HEADER = """\
// {what}. Written by tools/fit/fit.py: do not edit.
//
// Fitted on motion from the CMU Graphics Lab Motion Capture Database (mocap.cs.cmu.edu, funded by NSF EIA-0196217),
// ACCAD at Ohio State University (CC BY 3.0), 100STYLE by Mason, Starke and Komura (CC BY 4.0), Microsoft Rocketbox
// (MIT), and the Open 3D Engine's motion-matching clips (Apache-2.0 or MIT). Any copy must carry this credit.
#include "body/estimate/{header}"

// clang-format off
"""


def filled_out(values: Tensor) -> Tensor:
    rows = (0, -len(values) % ROW_GROUP)
    columns = (0, -values.shape[1] % COLUMN_GROUP) if values.dim() == 2 else ()
    return torch.nn.functional.pad(values, (*columns, *rows))


def array(kind: str, name: str, values: Tensor) -> str:
    values = filled_out(values)
    if values.dim() == 2:
        values = values.unflatten(1, (-1, COLUMN_GROUP)).unflatten(0, (-1, ROW_GROUP)).transpose(1, 2)
    numbers = values.flatten().tolist()
    words = [f"{number:.8e}f" if kind == "float" else str(int(number)) for number in numbers]
    lines = textwrap.wrap(" ".join(word + "," for word in words), 140, break_on_hyphens=False)
    body = "\n".join(line.replace(" ", "") for line in lines)
    return f"_Alignas(64) static const {kind} {name}[] = {{\n{body}\n}};\n"


def network_as_c(prior: Prior) -> str:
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
    header = HEADER.format(what="The motion prior's weights", header="network.h")
    return f"{header}{data}\nconst network lb_prior_network = {{\n{checksum}{''.join(members)}}};\n"


def gaits_as_c(gaits: dict[str, list[Gait]]) -> str:
    def listed(values: Array) -> str:
        return ", ".join(f"{value:.3f}f" for value in values)

    text = HEADER.format(what="The gait's mean strides", header="gait_cycle.h")
    for way, fitted in gaits.items():
        text += f"static const fitted_gait {way}[] = {{\n"
        for gait in fitted:
            keys = "".join(f"        {{{listed(key)}}},\n" for key in gait.keys)
            text += f"    {{{listed(gait.measures)}, {{\n{keys}    }}}},\n"
        text += f"}};\nconst fitted_gaits lb_{way}_gaits = {{{way}, {len(fitted)}}};\n"
    return text
