"""Poses the true skeleton from the network's outputs, as the solve will, and prices what is wrong with it.

Tensors are (components, parts, ticks, takes), so that each operation runs along memory. Places are from the head joint.
"""

from __future__ import annotations

import torch
from geometry import (
    COLLAR, FOOT, FOREARM, HAND, HEAD, LEAST_FOOT_DEPTH, NECK, SHIN, SPINE, THIGH, TOES, UPPER_ARM, UPPER_CHEST,
)
from inputs import FEET, HANDS, HIPS_ROLE
from network import MIDDLE_SCALARS, MIDDLE_VECTORS, POSTURES, SIDE_VECTORS
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as surprise

Batch = dict[str, Tensor]
Axes = tuple[Tensor, Tensor, Tensor]  # Where a rotation takes X, Y and Z.

LOGIT_GAIN = 4  # Logits are this times their outputs, which keeps all outputs of one size.
LEG_SLOPE, ARM_SLOPE = 8, 5.3  # As in src/solve/shapes.c.
BEND_QUANTILE = 0.25  # A knee is straighter than its least bend for this share of the time.
JOINT_COUNT = 22

# What each fault costs, beside a metre of mean joint error. Changes are those of one tick.
PRICES = {
    "joints": 1, "elbows": 0.06, "velocity": 1.5, "slide": 0.6, "roughness": 0.045, "axes": 0.03, "poles": 0.008,
    "reach": 0.15, "tracked": 0.04, "contact": 0.025, "bend": 0.08, "landing": 0.015, "posture": 0.01,
}
FAMILIARITY_PRICE = 0.01


def dot(a: Tensor, b: Tensor) -> Tensor:
    return (a * b).sum(0)


def size(v: Tensor) -> Tensor:
    return (dot(v, v) + 1e-7).sqrt()


def unit(v: Tensor) -> Tensor:
    return v * (dot(v, v) + 1e-7).rsqrt()


def axes_from(up: Tensor, back: Tensor) -> Axes:
    y = unit(up)
    z = unit(back - y * dot(back, y))
    (a, b, c), (d, e, f) = y, z
    return torch.stack([b * f - c * e, c * d - a * f, a * e - b * d]), y, z


def rotate(axes: Axes, v: Tensor) -> Tensor:
    return axes[0] * v[0] + axes[1] * v[1] + axes[2] * v[2]


def part(axes: Axes, index: int) -> Axes:
    return axes[0][:, index, None], axes[1][:, index, None], axes[2][:, index, None]


def into_room(even: Tensor, odd: Tensor, heading: Tensor) -> Tensor:
    """Each tick's outputs, as rows: all the vectors' x in the room's axes, their y, their z, and then the scalars."""
    even, odd = even.permute(2, 0, 1).contiguous(), odd.permute(2, 0, 1).contiguous()
    count, shape = len(MIDDLE_VECTORS), even.shape[1:]
    upright, scalars, side_even = even.split([2 * count, MIDDLE_SCALARS, len(odd) - count])
    middle_x, side_odd = odd.split([count, len(side_even)])
    sides = torch.stack([side_even - side_odd, side_even + side_odd], 1)
    side_vectors, side_scalars = sides.split(3 * len(SIDE_VECTORS))
    side_x, side_y, side_z = side_vectors.view(-1, 3, 2, *shape).unbind(1)
    middle_y, middle_z = upright.view(-1, 2, *shape).unbind(1)
    x = torch.cat([middle_x, (side_x * torch.tensor([-1, 1]).view(2, 1, 1)).flatten(0, 1)])
    z = torch.cat([middle_z, side_z.flatten(0, 1)])
    room_x, room_z = -heading[2] * x - heading[0] * z, heading[0] * x - heading[2] * z
    return torch.cat([room_x, middle_y, side_y.flatten(0, 1), room_z, scalars, side_scalars.flatten(0, 1)])


def two_bone(line: Tensor, upper: Tensor, lower: Tensor, pole: Tensor, slope: float) -> tuple[Tensor, ...]:
    """The middle joint and the end, from the limb's root; the pole across the limb; and the reach that is lacking."""
    length, distance = upper + lower, size(line)
    direction, reached = line / distance, torch.minimum(distance.clamp(min=0.1), length)
    along = (upper**2 - lower**2 + reached**2) / (2 * reached)
    bend = torch.minimum((upper**2 - along**2).clamp(min=1e-6).sqrt(), slope * (length - reached))
    across = pole - direction * dot(pole, direction)
    return direction * along + unit(across) * bend, direction * reached, across, (distance - length).relu()


def find_faults(shown: Tensor, batch: Batch) -> Batch:
    """Each fault's size, for each tick and take, given the rows that are shown then."""
    count = len(MIDDLE_VECTORS) + 2 * len(SIDE_VECTORS)
    vectors, postures, familiar, contact, bend = shown.split([3 * count, POSTURES, 1, 2, 2])
    ups, backs, bulge, collar, elbow, wrist, ankle, knee, foot_up, foot_back, landing = vectors.view(
        3, count, *shown.shape[1:]).split([3, 3, 1] + [2] * len(SIDE_VECTORS), 1)
    true, offset, weight = batch["joints"], batch["offsets"][:, :, :1], batch["weight"]

    # The spine hangs from the head. Its bones are the hips, spine, chest, upper chest and neck.
    shares = torch.tensor([[1, 0, 0], [2 / 3, 1 / 3, 0], [1 / 3, 2 / 3, 0], [0, 1, 0], [0, 0, 1]])
    spine_up, spine_back = ((shares @ each.flatten(2)).view(3, 5, *shown.shape[1:]) for each in (ups, backs))
    spine = axes_from(spine_up + bulge * torch.tensor([0, 1, 1, 0, 0]).view(5, 1, 1), spine_back)
    trunk = -rotate(spine, offset[:, SPINE:HEAD + 1]).flip(1).cumsum(1).flip(1)
    pelvis, chest = part(spine, 0), part(spine, UPPER_CHEST)

    collar_root = trunk[:, UPPER_CHEST, None] + rotate(chest, offset[:, COLLAR])
    collarbone = rotate(chest, offset[:, UPPER_ARM]) + 0.2 * collar * batch["has_collars"]
    shoulder = collar_root + unit(collarbone) * size(offset[:, UPPER_ARM])
    hand = torch.lerp(shoulder + wrist, true[:, HAND], weight[HANDS])
    elbow, reached, elbow_pole, arm_lack = two_bone(
        hand - shoulder, size(offset[:, FOREARM]), size(offset[:, HAND]), elbow, ARM_SLOPE)

    hip = torch.lerp(trunk[:, :1] + rotate(pelvis, offset[:, THIGH]), true[:, THIGH], weight[HIPS_ROLE])
    foot = axes_from(foot_up, foot_back)
    toes = rotate(foot, offset[:, TOES])
    under_toes = batch["ankle_height"] + offset[1, TOES] - toes[1]
    depth = torch.maximum(-rotate(foot, batch["heels"][:, :, :1])[1], under_toes).clamp(min=LEAST_FOOT_DEPTH)
    line = torch.stack([ankle[0], ankle[1] + depth - batch["head_height"] - hip[1], ankle[2]])
    goal = torch.lerp(line, true[:, FOOT] - hip, weight[FEET])
    knee, leg, knee_pole, leg_lack = two_bone(goal, size(offset[:, SHIN]), size(offset[:, FOOT]), knee, LEG_SLOPE)

    bones = [*range(NECK + 1), *COLLAR, *UPPER_ARM, *FOREARM, *HAND, *THIGH, *SHIN, *FOOT, *TOES]
    joints = [trunk, collar_root, shoulder, shoulder + elbow, shoulder + reached, hip, hip + knee, hip + leg]
    error = torch.cat([*joints, hip + leg + toes], 1) - true[:, bones]
    distance, speed = size(error), size(error.diff(dim=2, prepend=error[:, :, :1].detach()))
    worth = torch.ones_like(distance)
    worth[9:11] = batch["elbow_worth"]
    axes = size(torch.cat([ups, foot_up], 1) - batch["up"]) + size(torch.cat([backs, foot_back], 1) - batch["back"])
    bend_error = batch["knee_bend"].clamp(max=0.2) - bend / LOGIT_GAIN
    return {
        "joints": (distance * worth).sum(0) / JOINT_COUNT,
        "elbows": (distance[9:11] * worth[9:11]).mean(0),
        "velocity": speed.sum(0) / JOINT_COUNT,
        "slide": (speed[-2:] * batch["planted"]).mean(0),
        "axes": axes.mean(0) / 2,
        "poles": (size(elbow_pole - batch["elbow_poles"]) * batch["elbow_worth"]
                  + size(knee_pole - batch["knee_poles"])).mean(0),
        "reach": (arm_lack + leg_lack).mean(0),
        # What a device overrules must still be near it, for when the device fades.
        "tracked": (size(hip + line - true[:, FOOT]) * weight[FEET]
                    + 0.2 * size(shoulder + wrist - true[:, HAND]) * weight[HANDS]).mean(0),
        "contact": surprise(LOGIT_GAIN * contact, batch["contact"], reduction="none").mean(0),
        "bend": torch.maximum(BEND_QUANTILE * bend_error, (BEND_QUANTILE - 1) * bend_error).mean(0),
        "landing": size(landing - batch["landing"]).mean(0),
        "posture": -(LOGIT_GAIN * postures).log_softmax(0).gather(0, batch["posture"].long()[None])[0],
        "familiarity": surprise(LOGIT_GAIN * familiar[0], batch["familiar"], reduction="none"),
    }


def judge(rows: Tensor, batch: Batch) -> Batch:
    """`rows` begins with the two ticks before the batch's.

    Frames lie on a quadratic B-spline through the ticks' outputs, which at a tick is midway between the two before it.
    So the network learns to look that far ahead, and the spline adds no lag.
    """
    faults = find_faults((rows[:, :-2] + rows[:, 1:-1]) / 2, batch)
    return faults | {"roughness": (rows[: -POSTURES - 5].diff(n=2, dim=1).square().sum(0) + 1e-6).sqrt() / 10}


def total(faults: Batch, batch: Batch) -> Tensor:
    pose = torch.stack([price * faults[name] for name, price in PRICES.items()]).sum(0)
    return ((pose * batch["familiar"] + FAMILIARITY_PRICE * faults["familiarity"]) * batch["valid"]).mean()
