"""Fits the gait: the mean of the capture's steady strides, forward and backward, at each of a few speeds.

src/body/estimate/gait_cycle.c plays it. A foot's cycle is two Bezier curves: one for the stance, one for the swing.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from clips import CROUCHING, PLANTED_SPEED, RATE, Clip, foot_speeds
from geometry import (
    BACK, FOOT, HAND, HEAD, HIPS, RIGHT, SIDE_SIGN, SPINE, THIGH, UP, UPPER_ARM, UPPER_CHEST,
    Array, flat, forward_kinematics, matrix_from_quaternion, size, sole_clearance, unit,
)
from scipy.ndimage import median_filter
from scipy.spatial.transform import Rotation
from scipy.stats import binom

SPEEDS = {"forward": (0.7, 1.0, 1.35, 1.7, 2.1, 2.8, 3.8), "backward": (0.7, 1.15, 2.2)}  # Metres a second.
SPEED_SPREAD = 0.14  # Of a speed, within which strides count toward it.
LEAST_STRIDES = 4
LOSSY_WORTH = 0.1
DEGREE = 7
SWAY = slice(3, 9)  # The channels of the hips and the chest.
MOST_SWAY_GAIN = 3
SAMPLES = 16  # In each half of a cycle.
HEAD_WEIGHT = 0.35  # A body balances this far from its pelvis toward its head.
SLIP_SHARE = 0.15  # Of the body's speed, at which a foot may move and still be in its stance.


@dataclass(frozen=True)
class Stride:
    """One foot's cycle from a landing to the next, mirrored to be the right's."""

    performer: str
    worth: float
    way: str
    measures: Array  # Speed, the seconds of the stance and of the swing, and the hip's dip in the swing.
    values: Array  # (2 * SAMPLES, channels), as a gait_key's.


@dataclass(frozen=True)
class Gait:
    measures: Array
    keys: Array


def find_cycles(clip: Clip, joints: Array, rotations: Array) -> Iterator[tuple[int, int, int, int]]:
    """A side, and the frames at which it lands, lifts and lands again, while the other lands about midway."""
    speed = size(flat(np.gradient(clip.root, axis=0))) * RATE
    is_down = foot_speeds(clip.skeleton, joints, rotations) < PLANTED_SPEED + SLIP_SHARE * speed[:, None]
    changes = np.diff(median_filter(is_down, (5, 1)).astype(int), axis=0)
    landings = [np.flatnonzero(changes[:, side] > 0) + 1 for side in range(2)]
    for side in range(2):
        for start, end in pairwise(landings[side]):
            between = [(other - start) / (end - start) for other in landings[1 - side] if start < other < end]
            if len(between) == 1 and abs(between[0] - 0.5) < 0.08 and 0.5 < (end - start) / RATE < 1.7:
                yield side, start, start + int(np.argmin(changes[start:end, side])) + 1, end


def find_strides(clip: Clip) -> Iterator[Stride]:
    """Those that are upright, straight and steady."""
    skeleton = clip.skeleton
    joints, rotations = forward_kinematics(skeleton, clip.root, matrix_from_quaternion(clip.local))
    clearance = sole_clearance(skeleton, joints, rotations)
    balance = flat((1 - HEAD_WEIGHT) * joints[:, THIGH].mean(1) + HEAD_WEIGHT * joints[:, HEAD])
    head_behind_pelvis = skeleton.offsets[SPINE:HEAD + 1, 2].sum() - skeleton.offsets[THIGH, 2].mean()
    dip = skeleton.leg_length + skeleton.ankle_height - joints[..., 1][:, THIGH]
    for side, start, lift, end in find_cycles(clip, joints, rotations):
        way, middle = balance[end] - balance[start], (start + end) // 2
        ahead = unit(flat(-rotations[start:end, HIPS, :, 2].mean(0)))
        is_straight = rotations[start, HIPS, :, 0] @ rotations[end, HIPS, :, 0] > 0.95 and abs(ahead @ unit(way)) > 0.93
        is_steady = size(balance[middle] - balance[start] - way / 2) < 0.06 + 0.03 * size(way)
        if not (is_straight and is_steady and clip.posture[start:end].max() <= CROUCHING):
            continue
        floor = np.median(clearance[start:lift, side])
        if dip[start:end].mean() + floor > 0.04 + 0.03 * size(way):
            continue
        sense, frames = np.sign(ahead @ way), np.arange(start, end + 1)
        axes = np.stack([np.cross(sense * unit(way), UP), UP, -sense * unit(way)], -1)
        mirror = SIDE_SIGN[side] * RIGHT + UP + BACK
        steady = balance[start:end].mean(0) + np.outer((frames - frames[:-1].mean()) / (end - start), way)
        along = (joints[frames, FOOT[side]] - steady) @ unit(way) - sense * HEAD_WEIGHT * head_behind_pelvis
        foot, hips, chest = (axes.T @ rotations[frames, bone] for bone in (FOOT[side], HIPS, UPPER_CHEST))
        turns = [Rotation.from_matrix(bone).as_rotvec() * mirror * SIDE_SIGN[side] for bone in (hips, chest)]
        wrist = (joints[frames, HAND[side]] - joints[frames, UPPER_ARM[side]]) @ axes * mirror / skeleton.arm_length
        pitch = np.arctan2(-foot[:, 1, 2], foot[:, 1, 1])
        values = np.column_stack([along, clearance[frames, side] - floor, pitch, *turns, wrist])
        times = np.concatenate([np.linspace(*part, SAMPLES, endpoint=False) for part in ((start, lift), (lift, end))])
        measures = [size(way) * RATE / (end - start), (lift - start) / RATE, (end - lift) / RATE]
        yield Stride(clip.performer, LOSSY_WORTH if clip.quality == "converted" else 1,
                     "forward" if sense > 0 else "backward",
                     np.array([*measures, dip[lift:end, side].mean() + floor]),
                     np.stack([np.interp(times, frames, channel) for channel in values.T], 1))


def fit_keys(values: Array) -> Array:
    """The control points of the two curves, which share their ends."""
    bernstein = binom.pmf(np.arange(DEGREE + 1), DEGREE, np.arange(SAMPLES)[:, None] / SAMPLES)
    stance = np.pad(bernstein, ((0, 0), (0, DEGREE - 1)))
    return np.linalg.lstsq(np.concatenate([stance, np.roll(stance, DEGREE, 1)]), values, rcond=None)[0]


def mean_gait(strides: list[Stride]) -> Gait:
    """Performers with few strides count for more."""
    counts = Counter(stride.performer for stride in strides)
    weights = [stride.worth / counts[stride.performer] ** 0.5 for stride in strides]
    values = np.array([stride.values for stride in strides])
    mean = np.average(values, 0, weights)
    # People sway out of time with each other, so their mean sways less than any of them.
    gain = np.average(values.std(1), 0, weights) / mean.std(0)
    mean[:, SWAY] += ((mean - mean.mean(0)) * (gain.clip(1, MOST_SWAY_GAIN) - 1))[:, SWAY]
    return Gait(np.average([stride.measures for stride in strides], 0, weights), fit_keys(mean))


def fit_gaits(clips: list[Clip]) -> dict[str, list[Gait]]:
    """For each way, from the slowest. A speed that the clips do not show is left out."""
    strides = [stride for clip in clips for stride in find_strides(clip)]
    gaits = {}
    for way, speeds in SPEEDS.items():
        groups = [[s for s in strides if s.way == way and abs(s.measures[0] / speed - 1) < SPEED_SPREAD]
                  for speed in speeds]
        gaits[way] = [mean_gait(group) for group in groups if len(group) >= LEAST_STRIDES]
        print(f"Strides {way}: {', '.join(str(len(group)) for group in groups)}", flush=True)
    return gaits
