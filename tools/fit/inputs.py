"""What the network is told at each tick. src/body/estimate/prior_inputs.c does the same, value for value."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from geometry import (
    ADULT_HEAD_HEIGHT, BACK, COLLAR, HEAD, NECK, RIGHT, SIDE_SIGN, UP, UPPER_ARM,
    Array, Skeleton, flat, size, smoothstep, unit,
)
from scipy.signal import lfilter

TICK_RATE = 30
ROLES = 13  # limber_role's, from the head.
HEADSET, HIPS_ROLE, CHEST_ROLE = 0, 3, 4
HANDS, FEET, KNEES, ELBOWS, SHOULDERS = [1, 2], [5, 6], [7, 8], [9, 10], [11, 12]
EVEN_INPUTS, ODD_INPUTS = 132, 92
INPUT_LIMIT = 15.937  # What C's integers hold.

# The share of each average that a tick keeps.
HEADING_KEPT, SLOW_HEADING_KEPT = 0.8, 0.98
PATH_KEPT = (0.9, 0.985)
STANDING_HEAD = 0.92 * ADULT_HEAD_HEIGHT
UPRIGHT_HEAD = (0.965 * ADULT_HEAD_HEIGHT, 0.995 * ADULT_HEAD_HEIGHT)
SETTLING = 0.04  # The share of its stray that an upright head loses in a tick.
FARTHEST_STRAY, STRAY_GAIN = 0.6, 4
# Leg length, hip joints' height, arm length, half the shoulders' width, and their drop from the head joint.
USUAL_PROPORTIONS = np.array([0.84, 0.91, 0.55, 0.165, 0.135])
PROPORTION_SPREAD = 0.04


@dataclass(frozen=True)
class Devices:
    """Joints in the room, for each tick and role."""

    position: Array
    rotation: Array
    weight: Array


def proportions(skeleton: Skeleton) -> Array:
    shoulder = np.abs((skeleton.offsets[COLLAR] + skeleton.offsets[UPPER_ARM]) * [1, 0, 0]).sum(1).mean()
    drop = skeleton.offsets[[NECK, HEAD], 1].sum() - skeleton.offsets[COLLAR + UPPER_ARM, 1].sum() / 2
    leg = skeleton.leg_length
    return np.array([leg, leg + skeleton.ankle_height, skeleton.arm_length, shoulder, drop])


def average(values: Array, kept: float) -> Array:
    """Exponential, and settled at the first value."""
    return values[0] + lfilter([1 - kept], [1, -kept], values - values[0], axis=0).astype(np.float32)


def change(values: Array) -> Array:
    """In a second, and 0 at the first tick."""
    return np.diff(values, axis=0, prepend=values[:1]) * TICK_RATE


def compand(v: Array) -> Array:
    """Slow motion says as much as fast, so it gets as much of the range."""
    return v / np.sqrt(0.1 + size(v))[..., None]


def way_down(head: Array) -> list[Array]:
    """Only the way down tells a squat from a kneel, a seat or a lean, and these remember it however long it is held.

    The first is along the floor from where the head last rested at its full height, with a Y of 1 once it has stood.
    The second is the longest that has been since it stood, with a Y of how far the head has dropped at most.
    """
    stands = head[:, 1] > STANDING_HEAD
    kept = 1 - SETTLING * smoothstep(head[:, 1], *UPRIGHT_HEAD)
    steps = np.diff(head[:, 0] + 1j * head[:, 2], prepend=head[0, 0] + 1j * head[0, 2])
    rows, strayed, farthest, deepest = [], 0j, 0j, 0.0
    for step, keep, drop, is_up in zip(*(v.tolist() for v in (steps, kept, ADULT_HEAD_HEIGHT - head[:, 1], stands))):
        strayed = (strayed + step) * keep
        length = abs(strayed)
        farthest = strayed if is_up or length > abs(farthest) else farthest
        strayed, farthest = (v / max(abs(v) / FARTHEST_STRAY, 1) for v in (strayed, farthest))
        deepest = 0 if is_up else max(deepest, drop)
        rows.append((strayed.real, 0, strayed.imag, farthest.real, deepest / 2, farthest.imag))
    now, most = np.split(STRAY_GAIN * np.array(rows, np.float32), 2, 1)
    return [now + np.outer(np.maximum.accumulate(stands), UP), most]


def describe(devices: Devices, body: Array, forced: Array) -> tuple[Array, Array]:
    """Returns the inputs, even then odd, and the heading that they are relative to."""
    position, weight = devices.position, devices.weight[..., None]
    head, head_axes = position[:, HEADSET], devices.rotation[:, HEADSET]
    gaze = np.cross(UP, head_axes[..., 0]) - flat(head_axes[..., 2])
    heading = unit(average(gaze, HEADING_KEPT) - 1e-6 * BACK)

    up, back = devices.rotation[..., 1], devices.rotation[..., 2].copy()
    back[:, HANDS] = devices.rotation[..., 0][:, HANDS] * SIDE_SIGN[:, None]  # Along the fingers.
    place = position - head[:, None]
    place[:, HEADSET, 1] = head[:, 1] - ADULT_HEAD_HEIGHT
    had = np.concatenate([weight[:1], weight[:-1]])
    velocity = change(position) * had
    motion = compand(np.stack([velocity, 0.15 * change(velocity), 0.4 * change(up) * had, 0.4 * change(back) * had], 2))
    roles = np.concatenate([2.5 * place[:, :, None], motion, up[:, :, None], back[:, :, None]], 2) * weight[..., None]

    history = [compand(3 * (head - average(head, kept))) for kept in PATH_KEPT]
    history += [compand(0.4 * change(heading)), average(gaze, SLOW_HEADING_KEPT) / 2, *way_down(head)]
    middle = np.concatenate([roles[:, HEADSET], roles[:, HIPS_ROLE], roles[:, CHEST_ROLE], np.stack(history, 1)], 1)
    # The joints in the middle of a limb give a place and a velocity alone: their trackers may be on either bone.
    sides = np.concatenate([roles[:, HANDS], roles[:, FEET], *(roles[:, r, :2] for r in (KNEES, ELBOWS, SHOULDERS))], 2)
    axes = np.stack([np.cross(heading, UP), np.broadcast_to(UP, heading.shape), -heading], -1)
    middle, sides = middle @ axes, sides @ axes[:, None] * (np.outer(SIDE_SIGN, RIGHT) + UP + BACK)[:, None]

    count = len(head)
    side_weights = devices.weight[:, [HANDS, FEET, KNEES, ELBOWS, SHOULDERS]].swapaxes(1, 2)
    left, right = np.concatenate([sides.reshape(count, 2, -1), side_weights], 2).swapaxes(0, 1)
    rise = place[:, HEADSET, 1:2] / 0.04
    shape = np.tile((body - USUAL_PROPORTIONS) / PROPORTION_SPREAD, (count, 1))
    scalars = [weight[:, HIPS_ROLE], weight[:, CHEST_ROLE], 2 * rise / np.sqrt(1 + rise * rise)]
    even = [middle[..., 1:].reshape(count, -1), *scalars, shape, forced, (right + left) / 2]
    inputs = np.concatenate([*even, middle[..., 0], (right - left) / 2], 1, dtype=np.float32)
    return inputs.clip(-INPUT_LIMIT, INPUT_LIMIT), heading
