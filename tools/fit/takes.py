"""Draws takes to learn from: a stretch of a clip, on another body, with the devices and faults of some user."""

from __future__ import annotations

from collections import Counter

import numpy as np
from clips import CROUCHING, KNEELING, RATE, SITTING, SUPINE, Clip
from geometry import (
    ADULT_HEAD_HEIGHT, BACK, COLLAR, FOOT, FOREARM, HAND, HEAD, HIPS, NECK, SHIN, SIDE_SIGN, THIGH, UP,
    UPPER_ARM, UPPER_CHEST,
    Array, Skeleton, flat, forward_kinematics, matrix_from_quaternion, matrix_from_turn, reject, size, smoothstep,
    sole_clearance, unit, wander,
)
from inputs import FEET, HANDS, HEADSET, HIPS_ROLE, ROLES, TICK_RATE, Devices, average, describe, proportions

Take = dict[str, Array]  # Each has time first. loss.py reads them.

ROLE_BONES = [HEAD, *HAND, HIPS, UPPER_CHEST, *FOOT, *SHIN, *FOREARM, *UPPER_ARM]
ARM_BONES = COLLAR + UPPER_ARM + FOREARM + HAND
HANGING_ARM = np.array([[0, 0, 0], [0, 0, -1.38], [0, 0.3, 0], [0, 0, 0]])  # The turns of the right one's bones.
SEGMENT_OF_BONE = [0, 1, 1, 1, 2, 3, *[4, 4, 5, 6] * 2, *[7, 8, 9, 10] * 2]  # Those alike are resized together.
LONGEST_TICKS = 12 * TICK_RATE  # Of captured motion. What is made up runs whole, to teach long stillness.
MADE_UP_SHARE = 0.21
UNFAMILIAR_SHARE = 0.05


def weigh(captured: list[Clip], made_up: list[Clip]) -> Array:
    """The chance of each clip. Performers with little count for more, as do true copies and time on the floor."""
    frames: Counter[str] = Counter()
    for clip in captured:
        frames[clip.performer] += len(clip.root)
    weights = []
    for clip in captured:
        ticks = len(clip.root) * TICK_RATE / RATE
        on_floor = np.mean(clip.root[:, 1] < 0.35)
        worth = (2 if clip.quality == "original" else 1) * (1 + 6 * np.sqrt(on_floor))
        weights.append(worth * max(ticks / LONGEST_TICKS, 1) / np.sqrt(frames[clip.performer] + 300 * RATE))
    lengths = [min(len(clip.root) * TICK_RATE / RATE, LONGEST_TICKS) for clip in captured]
    made_up_ticks = sum(len(clip.root) for clip in made_up) * TICK_RATE / RATE
    each = np.dot(weights, lengths) * MADE_UP_SHARE / (1 - MADE_UP_SHARE) / max(made_up_ticks, 1)
    chances = np.array(weights + [each] * len(made_up))
    return chances / chances.sum()


def sample(values: Array, frames: Array) -> Array:
    index = np.minimum(frames.astype(int), len(values) - 2)
    share = (frames - index).astype(np.float32).reshape(-1, *(1,) * (values.ndim - 1))
    return values[index] + (values[index + 1] - values[index]) * share


def hinge_poles(joints: Array, rotations: Array, bones: tuple[list[int], ...], folds: float) -> Array:
    """The way that a limb's middle joint points. A straight one points as its upper bone is turned."""
    root, middle, end = (joints[:, pair] for pair in bones)
    return unit(reject(middle - root + 0.03 * folds * rotations[..., 2][:, bones[0]], unit(end - root)))


def label(clip: Clip, frames: Array, skeleton: Skeleton, joints: Array, rotations: Array) -> Take:
    """All that is true of a take. Places are from the head joint."""
    count, nearest = len(frames), np.rint(frames).astype(int)
    planted = clip.planted[nearest]
    next_down = np.minimum.accumulate(np.where(planted, np.arange(count)[:, None], count - 1)[::-1])[::-1]
    ankles = joints[:, FOOT]
    leg = unit(ankles - joints[:, THIGH])
    off_line = reject(joints[:, SHIN] - joints[:, THIGH], leg)
    knee_poles = hinge_poles(joints, rotations, (THIGH, SHIN, FOOT), -1)
    is_made_up = clip.quality == "made up"
    constants = {"offsets": skeleton.offsets, "heels": skeleton.heels, "ankle_height": skeleton.ankle_height,
                 "has_collars": clip.has_collars, "elbow_worth": 0.25 if is_made_up else 1}
    return {
        "joints": joints - joints[:, None, HEAD],
        "head_height": joints[:, HEAD, 1],
        "up": rotations[..., 1][:, [HIPS, UPPER_CHEST, NECK, *FOOT]],
        "back": rotations[..., 2][:, [HIPS, UPPER_CHEST, NECK, *FOOT]],
        "elbow_poles": hinge_poles(joints, rotations, (UPPER_ARM, FOREARM, HAND), 1),
        "knee_poles": knee_poles,
        "knee_bend": (off_line * knee_poles).sum(-1),
        "landing": flat(np.take_along_axis(ankles, next_down[..., None], 0) - ankles),
        "planted": planted,
        "contact": np.concatenate([planted[1:], planted[-1:]]),  # A tick early, since a foot takes that long to settle.
        "posture": clip.posture[nearest],
        **{name: np.broadcast_to(value, (count, *np.shape(value))) for name, value in constants.items()},
    }


def plain_take(clip: Clip, roles: int) -> Take:
    """A whole clip as it is, with exact devices for the first roles."""
    frames = np.arange(0, len(clip.root) - 1, RATE / TICK_RATE)
    local = matrix_from_quaternion(sample(clip.local, frames))
    joints, rotations = forward_kinematics(clip.skeleton, sample(clip.root, frames), local)
    weight = np.tile(np.arange(ROLES) < roles, (len(frames), 1)).astype(np.float32)
    devices = Devices(joints[:, ROLE_BONES], rotations[:, ROLE_BONES], weight)
    inputs, heading = describe(devices, proportions(clip.skeleton), np.zeros((len(frames), SUPINE)))
    told = {"inputs": inputs, "heading": heading, "weight": weight, "familiar": np.ones(len(frames))}
    return label(clip, frames, clip.skeleton, joints, rotations) | told


class Dealer:
    def __init__(self, captured: list[Clip], made_up: list[Clip], random: np.random.Generator) -> None:
        self.random = random
        self.clips, self.chances = captured + made_up, weigh(captured, made_up)
        self.skeletons = find_skeletons(captured)
        self.standing = [c for c in self.clips if c.posture.max() <= CROUCHING and np.ptp(c.root, axis=0).max() < 0.6]

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def choose_frames(self, clip: Clip) -> Array:
        step = self.random.uniform(0.82, 1.15) * RATE / TICK_RATE
        last = len(clip.root) - 1
        length = last if clip.quality == "made up" else min(LONGEST_TICKS * step, last * self.random.uniform(0.85, 1))
        start = np.clip(self.random.uniform(-0.3 * length, last - 0.7 * length), 0, last - length)
        frames = np.arange(start, start + length, step)
        is_reversible = clip.posture.max() >= KNEELING  # Getting up, backward, is a way to lie down.
        return frames[::-1] if is_reversible and self.chance(0.35) else frames

    def choose_skeleton(self, clip: Clip) -> Skeleton:
        skeleton = clip.skeleton if self.chance(0.4) else self.skeletons[self.random.integers(len(self.skeletons))]
        if self.chance(0.6):
            factors = self.random.normal(1, 0.05, max(SEGMENT_OF_BONE) + 1).astype(np.float32)[SEGMENT_OF_BONE]
            skeleton = Skeleton(skeleton.offsets * factors[:, None], skeleton.ankle_height * float(factors[-1]))
        misjudged = self.random.normal(1, 0.012) if self.chance(0.35) else 1
        return skeleton.scaled(ADULT_HEAD_HEIGHT / skeleton.head_height * misjudged)

    def wobble(self, count: int, radians: float | list[float], *shape: int) -> Array:
        """A bias and a slow drift, as turns."""
        drift = wander(self.random, count, self.random.uniform(0.5, 3) * TICK_RATE, *shape, 3)
        turns = (drift + self.random.standard_normal((*shape, 3))) * radians * self.random.uniform(0, 1.2)
        return turns.astype(np.float32)

    def choose_pose(self, clip: Clip, frames: Array, worn: Array) -> Array:
        """Players keep their hands busy while they walk, look about, and do not hold a controller as a marker lay."""
        count, turns = len(frames), sample(clip.local, frames)
        if clip.quality != "made up" and clip.posture.max() <= CROUCHING and self.chance(0.12):
            other = self.standing[self.random.integers(len(self.standing))]
            last = len(other.root) - 1
            along = self.random.uniform(0, last) + np.arange(count) * self.random.choice([0.1, 1]) * RATE / TICK_RATE
            turns[:, ARM_BONES] = sample(other.local, np.abs((along + last) % (2 * last) - last))[:, ARM_BONES]
        local = matrix_from_quaternion(turns)
        if clip.posture.max() <= CROUCHING and np.ptp(clip.root, axis=0).max() < 2 and self.chance(0.8):
            for side in np.flatnonzero(worn[HANDS] == 0):  # A hand with no controller is mostly idle.
                local[:, ARM_BONES[side::2]] = matrix_from_turn(HANGING_ARM * SIDE_SIGN[side])
        if clip.quality != "made up" and self.chance(0.15):
            look = matrix_from_turn(self.wobble(count, [0.1, 0.2, 0.02]))
            local[:, NECK], local[:, HEAD] = local[:, NECK] @ look, local[:, HEAD] @ look
        local[:, HEAD] = local[:, HEAD] @ matrix_from_turn(self.wobble(count, [0.09, 0.05, 0.04]))
        wrists = 0.22 if clip.quality == "converted" else 0.15
        local[:, HAND] = local[:, HAND] @ matrix_from_turn(self.wobble(count, wrists, 2))
        return local

    def choose_roles(self) -> Array:
        worn = np.arange(ROLES) <= HANDS[1]
        kind = self.random.choice(5, p=[0.6, 0.15, 0.08, 0.1, 0.07])
        worn[HIPS_ROLE] = kind in (1, 2)
        worn[FEET] = kind == 2
        if kind == 3:
            pairs = self.random.random(8)[[0, 1, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7]] < 0.5
            worn = (worn | pairs) & (self.random.random(ROLES) < 0.9)
        if kind == 4:
            worn[HANDS] = self.random.random(2) < 0.35
        worn[HEADSET] = True
        return worn.astype(np.float32)

    def envelope(self, count: int) -> Array:
        """1 for some stretch of a take, and 0 for the rest."""
        start, end = np.sort(self.random.uniform(-0.2, 1.2, 2)) * count
        fade, ticks = self.random.uniform(0.1, 0.6) * TICK_RATE, np.arange(count, dtype=np.float32)
        return (smoothstep(ticks, start, start + fade) * smoothstep(ticks, end + fade, end)).astype(np.float32)

    def wear(self, joints: Array, rotations: Array, worn: Array) -> Devices:
        count = len(joints)
        weight = np.tile(worn, (count, 1))
        if self.chance(0.15):
            weight += (self.choose_roles() - weight) * self.envelope(count)[:, None]
        position, rotation = joints[:, ROLE_BONES], rotations[:, ROLE_BONES]
        if self.chance(0.4):  # No calibration is exact, and no avatar's eyes are where its user's are.
            error = self.random.normal(0, 0.008, (ROLES, 3, 1)).astype(np.float32)
            position += (rotation @ error)[..., 0]
            askew = self.random.normal(0, 0.04, (ROLES - HIPS_ROLE, 3)).astype(np.float32)
            rotation[:, HIPS_ROLE:] = rotation[:, HIPS_ROLE:] @ matrix_from_turn(askew)
        position += self.random.standard_normal(position.shape, np.float32) * 0.0007 * self.random.random() ** 2
        return Devices(position, rotation, weight)

    def estrange(self, devices: Devices, sits: bool) -> Array:
        """Does to the devices what no body could, for a stretch. Returns 1 for the ticks that are left as they were."""
        count, kind = len(devices.position), self.random.choice(4, p=[0.4, 0.25, 0.2, 0.15])
        share = self.envelope(count)
        drift = wander(self.random, count, self.random.uniform(0.7, 4) * TICK_RATE, ROLES, 3) * share[:, None, None]
        if kind == 0 and not sits:  # Carried along with no steps, and with no chair to explain it.
            velocity = unit(flat(self.random.normal(size=3))) * np.exp(self.random.uniform(-1, 2.3))
            head = devices.position[:, :1].copy()
            steady = average(head, 0.99) + np.cumsum(share)[:, None, None] * velocity / TICK_RATE
            devices.position[:] += (steady - head) * np.maximum.accumulate(share)[:, None, None]
        elif kind == 1:  # Lifted, or sunk until the hands are under the floor.
            sunk = -devices.position[:, HANDS, 1].mean() - self.random.uniform(0.25, 1)
            rise = sunk if self.chance(0.4) else np.exp(self.random.uniform(-0.5, 2))
            devices.position[..., 1] += share[:, None] * rise
        elif kind == 2:  # Waved about in someone's hands.
            devices.position[:] += 0.3 * drift + 0.4 * drift[:, :1] - 0.4 * share[:, None, None] * UP
            devices.rotation[:] = devices.rotation @ matrix_from_turn(1.5 * drift[..., ::-1])
        else:  # Left across the room.
            devices.position[:, 1:] += share[:, None, None] * self.random.uniform(1.5, 4) * BACK + drift[:, 1:]
        return (share < 0.3).astype(np.float32)

    def choose_forced(self, posture: Array) -> Array:
        """One flag for each posture that a host may force, with standing and crouching as one."""
        forced, low = np.zeros((len(posture), SUPINE)), np.unique(posture[posture >= KNEELING])
        if len(low) == 1 and self.chance(0.25):
            forced[:, low[0] - 1] = 1
        elif len(low) > 0 and self.chance(0.25):  # As it happens, which is what a remote body is told.
            forced = np.eye(SUPINE + 1)[posture, 1:] * (posture >= KNEELING)[:, None]
        elif posture.max() == CROUCHING and self.chance(0.15):
            forced[:, 0] = 1
        elif posture.max() < CROUCHING and self.chance(0.08):  # The headset is too high for any but the first.
            forced[:, self.random.integers(SUPINE)] = 1
        return forced

    def deal(self) -> Take:
        clip = self.clips[self.random.choice(len(self.clips), p=self.chances)]
        frames, skeleton = self.choose_frames(clip), self.choose_skeleton(clip)
        scale = skeleton.leg_length / clip.skeleton.leg_length
        root = sample(clip.root, frames) * np.float32(scale)
        worn = self.choose_roles()
        joints, rotations = forward_kinematics(skeleton, root, self.choose_pose(clip, frames, worn))
        # On its feet, any skeleton stands on the floor as the clip's does. Off them, the pelvis keeps its height.
        pelvis = root[:, 1] + scale * clip.skeleton.offsets[THIGH, 1].mean() * rotations[:, HIPS, 1, 1]
        by_pelvis = pelvis - joints[:, THIGH, 1].mean(1)
        by_feet = scale * sample(clip.clearance, frames) - sole_clearance(skeleton, joints, rotations).min(1)
        joints[..., 1] += (by_pelvis + (by_feet - by_pelvis) * smoothstep(pelvis, 0.3, 0.6))[:, None]

        take = label(clip, frames, skeleton, joints, rotations)
        devices = self.wear(joints, rotations, worn)
        sits = SITTING in take["posture"]
        familiar = self.estrange(devices, sits) if self.chance(UNFAMILIAR_SHARE) else np.ones(len(frames))
        body = proportions(skeleton) + self.random.normal(0, 0.02, 5) * self.chance(0.3)
        inputs, heading = describe(devices, body, self.choose_forced(take["posture"]))
        return take | {"inputs": inputs, "heading": heading, "weight": devices.weight, "familiar": familiar}


def find_skeletons(clips: list[Clip]) -> list[Skeleton]:
    """One for each body, however many performers share it."""
    skeletons = {clip.performer + clip.quality: clip.skeleton for clip in clips}.values()
    return list({size(skeleton.offsets).round(2).tobytes(): skeleton for skeleton in skeletons}.values())
