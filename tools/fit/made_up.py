"""Makes up what players do and performers did not: they stay put, look about, hold controllers, kneel and sit."""

from __future__ import annotations

from dataclasses import fields, replace

import numpy as np
from clips import RATE, Clip, continuous, make_clip
from geometry import (
    BACK, CHEST, COLLAR, FOOT, FOREARM, HAND, HEAD, HIPS, NECK, PARENTS, RIGHT, SHIN, SIDE_SIGN, SPINE, THIGH, UP,
    UPPER_ARM, UPPER_CHEST,
    Array, Skeleton, flat, forward_kinematics, matrix_from_turn, reject, rotate, size, smoothstep, unit, wander,
)
from key_poses import KNEE_RADIUS, NEXT, PASSING, PLAYING, Key, Poser
from scipy.spatial.transform import Rotation

SECONDS = 30
FRAMES = SECONDS * RATE
OUTWARD = np.outer(SIDE_SIGN, RIGHT)
MIRROR = OUTWARD + UP + BACK  # Times a vector for the right side, gives both sides'.
STROKE_SIZE = np.array([0.3, 0.33, 0.12])  # In arm lengths.
SEATED = ("chair", "chair_lean")
SITTING = ("stand", "half_sit", *SEATED, "half_rise")
# The poses of a clip, the poses that it may begin in, and its share of all clips.
ROUTINES = (
    (("stand",), ("stand",), 0.1),
    (PLAYING, ("stand",), 0.24),
    (("stand", "squat"), ("stand",), 0.13),
    (SITTING, ("stand", "stand", "stand", "chair"), 0.1),
    (SEATED, ("chair",), 0.05),
    (tuple(NEXT), ("stand",), 0.24),
    (tuple(NEXT), ("deep_squat", "half_kneel", "kneel", "all_fours", "floor_seat", "supine"), 0.14),
)
ARM_ROUTINES = {"hang": 0.17, "lap": 0.12, "hold": 0.25, "point": 0.12, "holster": 0.06, "swing": 0.28}  # And shares.
LONG_HOLD_SHARE = 0.1
MOVING_CHAIR_SHARE, HIGHEST_MOVING_SEAT = 0.5, 0.62


def about(axis: Array, angle: Array) -> Array:
    return matrix_from_turn(angle[..., None] * axis)


def play_keys(random: np.random.Generator, poser: Poser) -> dict[str, Array]:
    """Each field of a key, for each frame. Feet that move go one after the other, off the floor."""
    names, firsts, _ = ROUTINES[random.choice(len(ROUTINES), p=[routine[2] for routine in ROUTINES])]
    keys: list[Key] = []
    times = [0.0]
    for name, key in poser.keys(names, random.choice(firsts)):
        travel = float(size(key.pelvis - keys[-1].pelvis) + 0.3 * abs(key.pitch - keys[-1].pitch)) if keys else 0
        arrival = times[-1] + (0.4 + 1.5 * travel) * random.uniform(0.7, 1.6) * bool(keys)
        held = random.exponential(10 if random.random() < LONG_HOLD_SHARE else 2)
        times += [arrival, arrival + (0.01 if name in PASSING else held)]
        keys += [key, key]
        if times[-1] > SECONDS:
            break
    along = np.interp(np.arange(FRAMES) / RATE, times[1:], np.arange(len(keys)))
    index, share = along.astype(int), along % 1
    by_foot = np.clip(share[:, None] / 0.65 - random.permutation([0, 0.35 / 0.65]), 0, 1)
    played = {}
    for name in (each.name for each in fields(Key)):
        values = np.array([getattr(key, name) for key in keys])
        eased = smoothstep(by_foot if name in ("ankles", "foot_yaw", "foot_pitch") else share, 0, 1)
        change = values[index + 1] - values[index]
        played[name] = values[index] + change * eased.reshape(eased.shape + (1,) * (change.ndim - eased.ndim))
        if name == "ankles":
            played[name][..., 1] += np.minimum(0.2 * size(change), 0.05) * np.sin(np.pi * by_foot)
    return played


def play_wrists(random: np.random.Generator, energy: float) -> tuple[Array, Array]:
    """Where the wrists are from the shoulders, in arm lengths and the chest's axes, and how hard they swing."""
    count = random.integers(2, 9)
    places, swings = np.zeros((count, 2, 3)), np.zeros(count)
    for i, kind in enumerate(random.choice(list(ARM_ROUTINES), count, p=list(ARM_ROUTINES.values()))):
        if kind == "hang":
            places[i] = [0.15, -0.95, -0.13] + random.normal(0, [0.05, 0.015, 0.06]) + random.normal(0, 0.015, (2, 3))
        elif kind == "lap":
            places[i] = [0, -0.85, -0.35] + random.normal(0, [0.08, 0.06, 0.1]) + random.normal(0, 0.02, (2, 3))
        else:
            places[i] = [0.03, -0.5, -0.55] + random.normal(0, 0.1, 3) + random.normal(0, 0.06, (2, 3))
        if kind == "point":
            places[i, random.random(2) < 0.6] = [0.2, 0.1, -0.6] + random.normal(0, [0.4, 0.45, 0.25])
        if kind == "holster":  # Over a shoulder.
            places[i, random.integers(2)] = [-0.05, 0.35, 0.2] + random.normal(0, 0.1, 3)
        swings[i] = random.uniform(0.3, 1) * (kind == "swing") * (energy > 0)
    along = np.linspace(0, count - 1.001, FRAMES)
    index, share = along.astype(int), smoothstep(along % 1, 0.5, 0.5 + count / SECONDS)
    swing = swings[index] + (swings[index + 1] - swings[index]) * share
    place = (places[index] + (places[index + 1] - places[index]) * share[:, None, None]) * MIRROR
    beat = random.uniform(0.15, 0.5) * RATE
    strokes = (wander(random, FRAMES, beat, 2, 3) + 0.6 * wander(random, FRAMES, beat, 1, 3)) * STROKE_SIZE
    strokes *= random.choice([1, 1, 2]) * random.choice([1, 1, 1, 0], (2, 1))  # Some swing wide, or with one arm.
    place += swing[:, None, None] * (strokes + [0, 0.12, -0.05]) + 0.03 * energy * wander(random, FRAMES, RATE, 2, 3)
    return place * (np.clip(size(place), 0.35, 0.985) / size(place))[..., None], swing


def reach(upper: Array, lower: Array, line: Array, pole: Array) -> tuple[Array, Array, Array]:
    """The directions of a two-bone limb's bones, and its hinge."""
    direction, distance = unit(line), np.clip(size(line), 0.25 * (upper + lower), 0.9999 * (upper + lower))
    pole, along = unit(reject(pole, direction)), (upper**2 - lower**2 + distance**2) / (2 * distance)
    joint = direction * along[..., None] + pole * np.sqrt(np.maximum(upper**2 - along**2, 0))[..., None]
    return unit(joint), unit(direction * distance[..., None] - joint), np.cross(pole, direction)


def from_axes(x: Array, y: Array) -> Array:
    return np.stack([x, y, np.cross(x, y)], -1)


def relative(parent: Array, child: Array) -> Array:
    return parent.swapaxes(-1, -2) @ child


def pose_legs(skeleton: Skeleton, keys: dict[str, Array], hips: Array, local: Array) -> Array:
    """Returns the root's place, which moves to keep the feet in reach and the knees out of the floor."""
    thigh, shin, ankles = -skeleton.offsets[SHIN, 1], -skeleton.offsets[FOOT, 1], keys["ankles"]
    root = keys["pelvis"] - hips @ skeleton.offsets[THIGH].mean(0)
    hip_joints = rotate(hips[:, None], skeleton.offsets[THIGH])
    line = ankles - root[:, None] - hip_joints
    highest = np.sqrt(np.maximum((0.999 * (thigh + shin)) ** 2 - size(flat(line)) ** 2, 0.1))
    root[:, 1] -= np.maximum(-line[..., 1] - highest, 0).max(1)
    feet = about(BACK, keys["foot_roll"])[:, None] @ about(UP, keys["foot_yaw"]) @ about(RIGHT, keys["foot_pitch"])
    hinge = 0.5 * hips[:, None, :, 0] + 0.5 * feet[..., 0] * np.maximum(1 - keys["knees_out"], 0)[:, None, None]
    for _ in range(3):
        line = ankles - root[:, None] - hip_joints
        pole = unit(np.cross(hinge, line)) + keys["knees_out"][:, None, None] * OUTWARD
        upper, lower, across = reach(thigh, shin, line, pole)
        knees = root[:, None, 1] + hip_joints[..., 1] + thigh * upper[..., 1]
        root[:, 1] += np.maximum(0.8 * KNEE_RADIUS - knees, 0).max(1)
    upper, lower = from_axes(-across, -upper), from_axes(-across, -lower)
    local[:, THIGH], local[:, SHIN] = relative(hips[:, None], upper), relative(upper, lower)
    local[:, FOOT] = relative(lower, feet)
    return root


def pose_arms(skeleton: Skeleton, keys: dict[str, Array], wrists: Array, root: Array, local: Array) -> None:
    rise, forward = 0.35 * smoothstep(wrists[..., 1], 0, 1.2), 0.25 * smoothstep(-wrists[..., 2], 0.15, 1.15)
    local[:, COLLAR] = matrix_from_turn(SIDE_SIGN[:, None] * (rise[..., None] * BACK + forward[..., None] * UP))
    joints, rotations = forward_kinematics(skeleton, root, local)
    shoulders, chest = joints[:, UPPER_ARM], rotations[:, None, UPPER_CHEST]
    held = shoulders + rotate(chest, wrists) * skeleton.arm_length
    floor = flat(shoulders + rotate(chest, 0.1 * OUTWARD)) - keys["hands_ahead"][:, None, None] * BACK
    floor += keys["surface"][:, None, None] * UP
    goal = held + (floor - held) * keys["hands_down"][:, None, None]
    goal[..., 1] = np.maximum(goal[..., 1], 0.04)
    over = smoothstep(wrists[..., 1:2], -0.2, 0.25) * smoothstep(wrists[..., 2:], -0.45, 0.1)
    pole = [0.5, -0.6, 0.6] + over * (1 - keys["hands_down"][:, None, None]) * [0.1, 1, -1.5]  # Up and ahead.
    pole = rotate(chest, MIRROR * pole) + UP * smoothstep(shoulders[..., 1:2], 0.3, 0.1) * 0.6
    bones = np.abs(skeleton.offsets[:, 0])
    upper, lower, hinge = reach(bones[FOREARM], bones[HAND], goal - shoulders, pole)
    upper, lower = (from_axes(SIDE_SIGN[:, None] * bone, SIDE_SIGN[:, None] * hinge) for bone in (upper, lower))
    local[:, UPPER_ARM], local[:, FOREARM] = relative(rotations[:, COLLAR], upper), relative(upper, lower)


def as_clip(skeleton: Skeleton, root: Array, local: Array) -> Clip:
    turns = Rotation.from_matrix(local.reshape(-1, 3, 3), assume_valid=True).as_quat().reshape(*local.shape[:2], 4)
    return make_clip("made up", "made up", "made up", skeleton, root, turns)


def bursts(random: np.random.Generator, *shape: int) -> Array:
    """Stretches at steady values of about unit size with rests between, each begun gently or at once."""
    values, frames = np.zeros((FRAMES, *shape)), np.arange(FRAMES).reshape(-1, *(1 for _ in shape))
    start = random.exponential(4) * RATE
    while start < FRAMES:
        end, ease = start + random.uniform(0.7, 5) * RATE, 1 + random.random() ** 2 * RATE
        share = smoothstep(frames, start, start + ease) - smoothstep(frames, end, end + ease)
        values += share * random.normal(size=shape)
        start = end + random.exponential(4) * RATE
    return values


def move_chair(random: np.random.Generator, clip: Clip, on_chair: Array) -> Clip:
    """Swivels and rolls it. Contacts stay as they were, since the feet go along."""
    free = smoothstep(on_chair, 0.98, 1) / RATE
    yaw = np.cumsum(free * bursts(random) * random.choice([0, 0.4, 0.9]))
    velocity = free[:, None] * bursts(random, 3) * [random.choice([0, 0.3]), 0, random.choice([0, 0.4, 0.9])]
    turn = about(UP, yaw)
    steps = np.diff(clip.root, axis=0, prepend=clip.root[:1]) + velocity
    root, local = clip.root[0] + np.cumsum(rotate(turn, steps), 0), clip.local.copy()
    local[:, HIPS] = continuous((Rotation.from_matrix(turn) * Rotation.from_quat(local[:, HIPS])).as_quat())
    return replace(clip, root=root.astype(np.float32), local=local)


def make_player(random: np.random.Generator, skeleton: Skeleton) -> Clip:
    poser = Poser(skeleton, random)
    keys = play_keys(random, poser)
    energy = random.choice([0, 0.3, 1], p=[0.12, 0.38, 0.5]) * random.uniform(0.4, 1.3)
    wrists, swing = play_wrists(random, energy)
    upright = smoothstep(np.abs(keys["pitch"]), 1.3, 0.7)
    sway = wander(random, FRAMES, random.uniform(0.4, 1.5) * RATE, 3) * (0.02 * energy + 0.055 * swing)[:, None]
    sway = (sway + 0.08 * swing[:, None] * wrists.mean(1) * RIGHT) * upright[:, None] * random.choice([0.1, 1, 1])
    keys["pelvis"] += keys["on_feet"][:, None] * (sway * [1, 0.3, 0.5] - 0.03 * swing[:, None] * UP)
    gaze = wander(random, FRAMES, random.uniform(0.5, 3) * RATE, 3) * [0.3, 0.55, 0.06] * random.uniform(0, 1.2)
    gaze *= (energy > 0) * (1 - 0.8 * swing[:, None])
    gaze += random.normal(0, [0.1, 0.1, 0.02])
    gaze[:, 1] = np.clip(gaze[:, 1] + keys["look"], -1.6, 1.6)
    arms_twist = 0.4 * (wrists[:, 0, 2] - wrists[:, 1, 2]) - 0.35 * wrists[..., 0].mean(1)
    twist = (arms_twist + 0.25 * gaze[:, 1] * np.abs(gaze[:, 1])) * upright

    local = np.tile(np.eye(3), (FRAMES, len(PARENTS), 1, 1))
    hips = about(UP, 0.5 * twist * keys["on_feet"]) @ about(RIGHT, -keys["pitch"])
    local[:, HIPS] = hips = about(BACK, keys["roll"]) @ hips
    lean = wander(random, FRAMES, RATE, 3) * 0.03 * energy + np.cross(UP, sway) * random.uniform(0, 2)
    spine = lean + np.outer(-keys["hunch"], RIGHT) + np.outer(twist, UP)
    local[:, [SPINE, CHEST, UPPER_CHEST]] = matrix_from_turn(spine / 3)[:, None]
    look = gaze - np.outer(keys["nod"], RIGHT) - np.outer(twist, UP)
    look -= random.uniform(0, 0.8) * np.outer(keys["roll"] * upright, BACK)
    neck_share = random.uniform(0.2, 0.6)
    local[:, NECK], local[:, HEAD] = matrix_from_turn(look * neck_share), matrix_from_turn(look * (1 - neck_share))
    root = pose_legs(skeleton, keys, hips, local)
    pose_arms(skeleton, keys, wrists, root, local)
    flicks = wander(random, FRAMES, 0.25 * RATE, 2, 3) * swing[:, None, None] + random.normal(0, 0.6, (2, 3))
    local[:, HAND] = matrix_from_turn(flicks * [0.7, 0.3, 0.45])
    clip = as_clip(skeleton, root, local)
    moves = keys["on_chair"].any() and poser.seat[1] < HIGHEST_MOVING_SEAT and random.random() < MOVING_CHAIR_SHARE
    return move_chair(random, clip, keys["on_chair"]) if moves else clip


def make_rest_pose(random: np.random.Generator, skeleton: Skeleton) -> Clip:
    """Straight arms at any angle between a T-pose and the sides, on a body that stands as it was modelled."""
    frames = FRAMES // 4
    local = np.tile(np.eye(3), (frames, len(PARENTS), 1, 1))
    drop = np.clip(0.6 + 0.7 * wander(random, frames, 4 * RATE), 0, 1.35)
    local[:, UPPER_ARM] = about(BACK, -np.outer(drop, SIDE_SIGN))
    return as_clip(skeleton, np.tile(skeleton.hips_height * UP, (frames, 1)), local)


def make_clips(random: np.random.Generator, skeletons: list[Skeleton], count: int) -> list[Clip]:
    makers = (make_rest_pose if i % 8 == 0 else make_player for i in range(count))
    return [maker(random, skeletons[random.integers(len(skeletons))]) for maker in makers]
