"""Differentiable quaternions (xyzw) and the canonical humanoid's forward kinematics."""

from __future__ import annotations

import torch
from torch import Tensor

HIPS, SPINE, CHEST, UPPER_CHEST, NECK, HEAD = range(6)
COLLARS, SHOULDERS, ELBOWS, WRISTS = ([left, left + 4] for left in range(6, 10))
THIGHS, KNEES, ANKLES, TOES = ([left, left + 4] for left in range(14, 18))
PARENTS = (-1, 0, 1, 2, 3, 4, 3, 6, 7, 8, 3, 10, 11, 12, 0, 14, 15, 16, 0, 18, 19, 20)
IDENTITY = torch.tensor([0.0, 0, 0, 1])
SIDES = torch.tensor([-1.0, 1])


def dot(a: Tensor, b: Tensor) -> Tensor:
    return (a * b).sum(-1, keepdim=True)


def cross(a: Tensor, b: Tensor) -> Tensor:
    return torch.cross(*torch.broadcast_tensors(a, b), dim=-1)


def length(v: Tensor) -> Tensor:
    return (dot(v, v) + 1e-10).sqrt()


def unit(v: Tensor) -> Tensor:
    return v / length(v)


def ease(x: Tensor, start: float, end: float) -> Tensor:
    t = ((x - start) / (end - start)).clamp(0, 1)
    return t * t * (3 - 2 * t)


def multiply(a: Tensor, b: Tensor) -> Tensor:
    u, v, s, t = a[..., :3], b[..., :3], a[..., 3:], b[..., 3:]
    return torch.cat([s * v + t * u + cross(u, v), s * t - dot(u, v)], -1)


def inverse(q: Tensor) -> Tensor:
    return q * torch.tensor([-1.0, -1, -1, 1])


def rotate(q: Tensor, v: Tensor) -> Tensor:
    t = 2 * cross(q[..., :3], v)
    return v + q[..., 3:] * t + cross(q[..., :3], t)


def from_turn(turn: Tensor) -> Tensor:
    """As quat_from_turn in src/base/quat.h."""
    squared = dot(turn, turn) / 16
    return torch.cat([turn / 2, 1 - squared], -1) / (1 + squared)


def pose_in_world(offset: Tensor, hips: Tensor, local: Tensor) -> tuple[Tensor, Tensor]:
    """Each bone's position and rotation."""
    positions, rotations = [hips], [local[:, HIPS]]
    for bone, parent in list(enumerate(PARENTS))[1:]:
        positions.append(positions[parent] + rotate(rotations[parent], offset[bone]))
        rotations.append(multiply(rotations[parent], local[:, bone]))
    return torch.stack(positions, 1), torch.stack(rotations, 1)


def worn_devices(eye: Tensor, positions: Tensor, rotations: Tensor) -> Tensor:
    """The poses of the headset, wrists, hips and feet, (frames, 6, 7)."""
    devices = torch.cat([positions, rotations], -1)[:, [HEAD, *WRISTS, HIPS, *ANKLES]]
    devices[:, 0, :3] += rotate(rotations[:, HEAD], eye)
    return devices
