"""Straps trackers on captured motion at random, and gives what src/track/calibration/fit/guess.c would see of them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from clips import RATE, STANDING, Clip
from geometry import (
    BACK, COLLAR, FOOT, FOREARM, HAND, HEAD, HIPS, RIGHT, SHIN, SPINE, THIGH, UP, UPPER_ARM, UPPER_CHEST,
    Array, flat, forward_kinematics, matrix_from_quaternion, matrix_from_turn, rotate, size, unit,
)

# guess.h's sites, and limber_role's order from the hips on.
ON_HIPS, ON_CHEST, ON_FOOT, ON_ANKLE, ON_SHIN, ON_THIGH, ON_FOREARM, ON_UPPER_ARM, ON_COLLAR, OFF_BODY = range(10)
ROLE_SIDES = np.array([0, 0, 0, 1, 0, 1, 0, 1, 0, 1])
NEIGHBOURS = 8  # The roles whose trackers a guess may use: all but the shoulders.
TWINS = [0, 1, 3, 2, 5, 4, 7, 6]

ARMPIT_DROP = 0.05  # Eye heights by which a strap at the side of the chest is lower than one in front.
PERIOD = 0.1  # Seconds between two samples.
FASTEST = 2  # Eye heights a second.
EYES = np.array([0, 0.07, -0.09])  # From the head joint.
MIRROR = np.array([-1, 1, 1], np.float32)

# anatomy.c's average joints, in eye heights, for the left side. A guess is of where the bone carries that point, which
# needs nobody's own proportions. Only its depth is the true joint's, since that cannot be told from a stance.
WAIST, NECK_PIVOT = np.array([0, 0.67, 0]), np.array([0, 0.92, 0])
KNEE, ANKLE = np.array([-0.056, 0.305, 0]), np.array([-0.056, 0.045, 0])


@dataclass(frozen=True)
class Samples:
    joints: Array  # (samples, 2, bones, 3): now, and a period before.
    rotations: Array  # (samples, 2, bones, 3, 3)
    rest: Array  # (samples, bones, 3): the T-pose, with the origin under the eyes.
    eye_height: Array

    def pick(self, which: Array) -> Samples:
        return Samples(self.joints[which], self.rotations[which], self.rest[which], self.eye_height[which])


@dataclass(frozen=True)
class Strap:
    site: Array
    place: Array  # (samples, 2, 3): now, and a period before.
    bone: Array  # The rotation of what carries it.
    joint: Array  # Where its role's joint is.


def draw_samples(random: np.random.Generator, clips: list[Clip], count: int) -> Samples:
    """Long clips count for less than their length, and low postures and performers' own skeletons for more."""
    gap = round(PERIOD * RATE)
    odds = [np.where(clip.posture[gap:] == STANDING, 1, 2.5) / len(clip.root) ** 0.4 for clip in clips]
    shares = np.array([own.sum() * (2.5 if clip.quality == "original" else 1) for own, clip in zip(odds, clips)])
    parts = []
    for clip, own, drawn in zip(clips, odds, random.multinomial(count, shares / shares.sum())):
        before = random.choice(len(own), drawn, p=own / own.sum())
        frames = np.append(np.stack([before + gap, before], 1), 0)
        root, local = clip.root[frames], matrix_from_quaternion(clip.local[frames])
        root[-1], local[-1] = clip.skeleton.hips_height * UP, np.eye(3)
        joints, rotations = forward_kinematics(clip.skeleton, root, local)
        eyes = joints[-1, HEAD] + EYES
        parts.append((joints[:-1].reshape(drawn, 2, *joints.shape[1:]),
                      rotations[:-1].reshape(drawn, 2, *rotations.shape[1:]),
                      np.tile(joints[-1] - flat(eyes), (drawn, 1, 1)), np.full(drawn, eyes[1])))
    return Samples(*(np.concatenate(part).astype(np.float32) for part in zip(*parts)))


def either(random: np.random.Generator, share: float, this: Array, that: Array) -> Array:
    return np.where(random.random((len(this),) + (1,) * (this.ndim - 1)) < share, this, that)


class Wearer:
    """Makes one strap for each sample. Places are in the T-pose, as for the left side."""

    def __init__(self, random: np.random.Generator, samples: Samples, side: int) -> None:
        self.random, self.samples, self.side = random, samples, side
        self.count = len(samples.rest)
        self.flip = MIRROR if side else np.ones(3, np.float32)
        self.height = samples.eye_height[:, None]

    def between(self, low: float, high: float) -> Array:
        return self.random.uniform(low, high, (self.count, 1))

    def rest(self, bones: list[int]) -> Array:
        return self.samples.rest[:, bones[self.side]] * self.flip

    def around(self, usual: Array, other: Array, share: float) -> Array:
        """A direction, which is near `usual` for that share of straps, and seldom away from `other`."""
        angle = either(self.random, share, self.random.normal(0, 0.25, (self.count, 1)), self.between(-np.pi, np.pi))
        return usual * np.cos(angle) + other * np.sin(either(self.random, 0.7 * (1 - share), np.abs(angle), angle))

    def along(self, inner: list[int], outer: list[int], low: float, high: float) -> Array:
        return self.rest(inner) + (self.rest(outer) - self.rest(inner)) * self.between(low, high)

    def strap(self, site: int, bone: int, place: Array, joint: Array) -> Strap:
        origin, turn = self.samples.joints[:, :, bone], self.samples.rotations[:, :, bone]
        carried = [origin + rotate(turn, (point * self.flip - self.samples.rest[:, bone])[:, None])
                   for point in (place, joint)]
        return Strap(np.full(self.count, site), carried[0], turn[:, 0], carried[1][:, 0])

    def mix(self, share: float, this: Strap, that: Strap) -> Strap:
        chosen = self.random.random(self.count) < share
        return Strap(*(np.where(chosen.reshape(-1, *(1,) * (a.ndim - 1)), a, b)
                       for a, b in zip(vars(this).values(), vars(that).values())))

    def on_trunk(self, site: int, bone: int, heights: tuple[float, float], in_front: float, joint: Array) -> Strap:
        facing = np.where(self.between(0, 1) < in_front, -BACK, BACK)
        way = self.around(facing, np.sign(self.between(-1, 1)) * RIGHT, 0.7) * [1.25, 0, 1]
        place = flat(self.samples.rest[:, bone]) + way * self.between(0.1, 0.17)
        under_arm = ARMPIT_DROP * np.abs(way[:, :1]) * (site == ON_CHEST)
        return self.strap(site, bone, place + UP * (self.between(*heights) - under_arm) * self.height,
                          joint * self.height + BACK * self.samples.rest[:, bone])

    def hips(self) -> Strap:
        return self.mix(0.75, self.on_trunk(ON_HIPS, HIPS, (0.53, 0.67), 0.55, WAIST),
                        self.on_trunk(ON_HIPS, SPINE, (0.64, 0.725), 0.5, WAIST))

    def chest(self) -> Strap:
        return self.on_trunk(ON_CHEST, UPPER_CHEST, (0.745, 0.88), 0.85, NECK_PIVOT)

    def on_leg(self, site: int, bones: list[int], middle: Array, radius: Array, share: float, joint: Array) -> Strap:
        place = middle + self.around(-BACK, -RIGHT, share) * radius
        return self.strap(site, bones[self.side], place, joint * self.height + BACK * self.rest(SHIN))

    def foot(self) -> Strap:
        ankle = self.rest(FOOT) + UP * self.between(-0.01, 0.045)
        instep = self.on_leg(ON_FOOT, FOOT, ankle, self.between(0.04, 0.13), 0.85, ANKLE)
        shin = self.on_leg(ON_ANKLE, SHIN, self.along(SHIN, FOOT, 0.58, 0.9), self.between(0.04, 0.09), 0.2, ANKLE)
        return self.mix(0.6, instep, shin)

    def knee(self) -> Strap:
        thigh = self.on_leg(ON_THIGH, THIGH, self.along(THIGH, SHIN, 0.55, 0.92), self.between(0.06, 0.11), 0.6, KNEE)
        shin = self.on_leg(ON_SHIN, SHIN, self.along(SHIN, FOOT, 0.1, 0.38), self.between(0.05, 0.09), 0.5, KNEE)
        return self.mix(0.7, thigh, shin)

    def on_arm(self, site: int, bones: list[int], middle: Array) -> Strap:
        place = middle + self.around(UP, BACK, 0.4) * self.between(0.04, 0.08)
        return self.strap(site, bones[self.side], place, self.rest(FOREARM))

    def elbow(self) -> Strap:
        return self.mix(0.75, self.on_arm(ON_UPPER_ARM, UPPER_ARM, self.along(UPPER_ARM, FOREARM, 0.5, 0.95)),
                        self.on_arm(ON_FOREARM, FOREARM, self.along(FOREARM, HAND, 0.1, 0.5)))

    def shoulder(self) -> Strap:
        place = self.along(COLLAR, UPPER_ARM, 0.7, 1.05) + self.around(UP, BACK, 1) * self.between(0.05, 0.1)
        return self.strap(ON_COLLAR, COLLAR[self.side], place, self.rest(UPPER_ARM))

    def spare(self) -> Strap:
        """Most lie still on the floor or the furniture. Some are on a prop, or on somebody else."""
        scatter = self.random.normal(size=(4, self.count, 3))
        height = either(self.random, 0.4, self.between(0, 0.1), self.between(0, 2.2))
        place = flat(self.samples.joints[:, 0, HEAD] + 0.8 * scatter[0]) + UP * height
        step = either(self.random, 0.2, 0.05 * scatter[1], 0.0005 * scatter[2])
        return Strap(np.full(self.count, OFF_BODY), np.stack([place, place - step], 1),
                     self.samples.rotations[:, 0, HIPS], place)


@dataclass(frozen=True)
class Examples:
    """Each array begins (samples, trackers). The last tracker is a spare."""

    views: Array  # (..., sides, features)
    neighbours: Array  # The rest are as seen from the tracker's own side.
    site: Array
    side: Array
    joint: Array
    long_axis: Array
    cross_axis: Array


def make_examples(random: np.random.Generator, samples: Samples) -> Examples:
    count = len(samples.rest)
    sides = [Wearer(random, samples, side) for side in range(2)]
    straps = [sides[0].hips(), sides[0].chest()]
    straps += [wear(own) for wear in (Wearer.foot, Wearer.knee, Wearer.elbow, Wearer.shoulder) for own in sides]
    straps.append(sides[0].spare())
    site, place, bone, joint = (np.stack(part, 1) for part in zip(*(vars(strap).values() for strap in straps)))
    side = np.tile(np.append(ROLE_SIDES, 0), (count, 1))
    side[:, :2] = random.integers(0, 2, (count, 2))

    # Headsets sit a little askew, a hand's pose may be of another kind than was said, and floors are never quite at 0.
    eyes = EYES + random.normal(0, [0.007, 0.01, 0.02], (count, 1, 3))
    head = samples.joints[:, :, HEAD] + rotate(samples.rotations[:, :, HEAD], eyes)
    gaze = samples.rotations[:, 0, HEAD] @ matrix_from_turn(random.normal(0, [0.1, 0.06, 0.03], (count, 3)))
    grip = random.normal(0, 1, (count, 1, 2, 3)) * random.choice([0.005, 0.02, 0.05], (count, 1, 1, 1))
    wrists = samples.joints[:, :, HAND] + grip
    is_held = either(random, 0.9, np.ones((count, 2)), random.integers(0, 2, (count, 2)))
    floor = random.normal(0, 0.008, (count, 1))

    # A user who has not yet been seen standing is taken for a shorter one.
    lowest = np.clip(head[:, 0, 1], 0.6 * samples.eye_height, samples.eye_height)
    unsure = lowest + (samples.eye_height - lowest) * random.random(count) ** 2
    height = either(random, 0.65, samples.eye_height, unsure) * random.normal(1, 0.012, count)

    right = unit(flat(gaze[:, :, 0]))
    heading = np.stack([right, np.broadcast_to(UP, right.shape), np.cross(right, UP)], -1)
    now, scale = place[:, :, 0], 1 / height[:, None, None]

    def seen(v: Array) -> Array:
        return np.broadcast_to(v @ heading * scale, now.shape)

    def velocity(v: Array) -> Array:
        fast = seen(v[..., 0, :] - v[..., 1, :]) / PERIOD
        return fast * np.minimum(1, FASTEST / (size(fast)[..., None] + 1e-9))

    def view(own: int) -> Array:
        flip = MIRROR if own else np.ones(3)
        from_head = now - head[:, :1]
        heights = np.broadcast_arrays(now[..., 1] + floor, head[:, :1, 1] + floor, size(from_head))
        speed = size(velocity(place))[..., None]
        parts = [seen(from_head) * flip, from_head @ gaze * scale * flip, np.stack(heights, -1) * scale,
                 np.broadcast_to(gaze[:, None, 1] * flip, now.shape), velocity(place) * flip,
                 velocity(head[:, None]) * flip, speed / (speed + 0.1)]
        for hand in (own, 1 - own):
            reach = seen(wrists[:, :1, hand] - now)
            swing = velocity(wrists[:, None, :, hand])
            cues = [np.ones_like(speed), size(reach)[..., None], reach * flip, swing * flip]
            parts.append(np.concatenate(cues, -1) * is_held[:, hand, None, None])
        return np.concatenate(parts, -1)

    usual = np.array([[1, 0, 1, 1, 0, 0, 0, 0], [1] * 8, [1, 0, 1, 1, 1, 1, 1, 1], [1, 0, 1, 1, 1, 1, 0, 0], [0] * 8])
    worn = either(random, 0.65, usual[random.choice(5, count, p=[0.35, 0.25, 0.15, 0.1, 0.15])],
                  random.integers(0, 2, (count, NEIGHBOURS)))
    apart = (seen(now - head[:, :1])[:, None, :NEIGHBOURS] - seen(now - head[:, :1])[:, :, None])
    is_other = worn[:, None] * (1 - np.eye(len(straps), NEIGHBOURS))
    others = np.concatenate([np.ones_like(apart[..., :1]), apart], -1) * is_other[..., None]
    others = np.where(side[..., None, None], others[:, :, TWINS] * np.append(1, MIRROR), others)

    flips = np.where(side[..., None], MIRROR, 1)
    x_axis, y_axis = bone[..., 0] @ heading * flips * flips[..., :1], bone[..., 1] @ heading * flips
    is_on_arm = site[..., None] >= ON_FOREARM
    return Examples(np.stack([view(0), view(1)], 2), others.reshape(count, len(straps), -1), site, side,
                    seen(joint - now) * flips, np.where(is_on_arm, x_axis, y_axis), np.where(is_on_arm, y_axis, x_axis))
