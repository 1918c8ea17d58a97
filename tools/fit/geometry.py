"""The canonical humanoid in NumPy: Y up, -Z ahead, the left at -X. Arrays have time first."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray

# limber_bone's numbers. A pair is (left, right).
HIPS, SPINE, CHEST, UPPER_CHEST, NECK, HEAD = range(6)
COLLAR, UPPER_ARM, FOREARM, HAND = ([6 + i, 10 + i] for i in range(4))
THIGH, SHIN, FOOT, TOES = ([14 + i, 18 + i] for i in range(4))
PARENTS = (-1, 0, 1, 2, 3, 4, 3, 6, 7, 8, 3, 10, 11, 12, 0, 14, 15, 16, 0, 18, 19, 20)
SIDE_SIGN = np.array([-1, 1], np.float32)
RIGHT, UP, BACK = np.eye(3, dtype=np.float32)

ADULT_HEAD_HEIGHT = 1.53  # Of the head joint, standing. Every body is scaled to it, so lengths are an adult's metres.
HEEL_PER_BALL = 0.42  # How far the heel is behind the ankle, for each metre that the toes' joint is ahead.
LEAST_FOOT_DEPTH = 0.04  # From the ankle to the floor, for a foot that lies on its side.


@dataclass(frozen=True)
class Skeleton:
    offsets: Array  # (bones, 3), from each parent, in the T-pose.
    ankle_height: float

    @property
    def arm_length(self) -> float:
        return float(np.abs(self.offsets[FOREARM + HAND, 0]).sum() / 2)

    @property
    def leg_length(self) -> float:
        return float(-self.offsets[SHIN + FOOT, 1].sum() / 2)

    @property
    def hips_height(self) -> float:
        return self.ankle_height + self.leg_length - float(self.offsets[THIGH, 1].mean())

    @property
    def head_height(self) -> float:
        return self.hips_height + float(self.offsets[SPINE:HEAD + 1, 1].sum())

    @property
    def heels(self) -> Array:
        """From each ankle."""
        return -HEEL_PER_BALL * flat(self.offsets[TOES]) - self.ankle_height * UP

    def scaled(self, factor: float) -> Skeleton:
        return Skeleton(self.offsets * np.float32(factor), self.ankle_height * factor)


def size(v: Array) -> Array:
    return np.sqrt(np.einsum("...i,...i", v, v))


def unit(v: Array) -> Array:
    return v / (size(v)[..., None] + 1e-9)


def flat(v: Array) -> Array:
    return v * (RIGHT + BACK)


def reject(v: Array, axis: Array) -> Array:
    return v - axis * np.einsum("...i,...i", v, axis)[..., None]


def rotate(rotation: Array, v: Array) -> Array:
    return (rotation @ v[..., None])[..., 0]


def smoothstep(x: Array, start: float, end: float) -> Array:
    t = np.clip((x - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def matrix_from_quaternion(q: Array) -> Array:
    x, y, z, w = np.moveaxis(unit(q), -1, 0) * np.float32(2**0.5)
    rows = (
        (1 - y * y - z * z, x * y - z * w, x * z + y * w),
        (x * y + z * w, 1 - x * x - z * z, y * z - x * w),
        (x * z - y * w, y * z + x * w, 1 - x * x - y * y),
    )
    return np.stack([cell for row in rows for cell in row], -1).reshape(*q.shape[:-1], 3, 3)


def matrix_from_turn(turn: Array) -> Array:
    """From rotation vectors."""
    angle = size(turn)[..., None] + 1e-9
    return matrix_from_quaternion(np.concatenate([turn * np.sin(angle / 2) / angle, np.cos(angle / 2)], -1))


def forward_kinematics(skeleton: Skeleton, root: Array, local: Array) -> tuple[Array, Array]:
    """Each joint's position and each bone's rotation."""
    joints, rotations = [root], [local[:, HIPS].copy()]
    for bone, parent in enumerate(PARENTS[1:], 1):
        joints.append(joints[parent] + (rotations[parent].reshape(-1, 3) @ skeleton.offsets[bone]).reshape(-1, 3))
        rotations.append(rotations[parent] @ local[:, bone])
    return np.stack(joints, 1), np.stack(rotations, 1)


def sole_clearance(skeleton: Skeleton, joints: Array, rotations: Array) -> Array:
    """The height of each foot's lowest point, as lb_foot_depth finds it."""
    ankle = joints[:, FOOT, 1]
    heel = ankle + rotate(rotations[:, FOOT], skeleton.heels)[..., 1]
    ball = joints[:, TOES, 1] - skeleton.ankle_height - skeleton.offsets[TOES, 1]
    return np.minimum(np.minimum(heel, ball), ankle - LEAST_FOOT_DEPTH)


def wander(random: np.random.Generator, count: int, period: float, *shape: int) -> Array:
    """Smooth noise of about unit size, which takes a new value every `period` samples."""
    along = np.arange(count) / period + random.random()
    knot = along.astype(int)
    t = (along - knot).astype(np.float32).reshape(-1, *(1 for _ in shape))
    points = 1.35 * random.standard_normal((knot[-1] + 3, *shape), np.float32)
    return (1 - t) ** 2 / 2 * points[knot] + (0.5 + t * (1 - t)) * points[knot + 1] + t * t / 2 * points[knot + 2]
