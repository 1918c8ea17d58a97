"""Random key poses, and the ways between them, for motion that capture lacks. Lengths are metres; angles, radians."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from geometry import FOOT, SHIN, SIDE_SIGN, Array, Skeleton

FLOOR_SEAT_HEIGHT = 0.11  # Of the hip joints.
KNEE_RADIUS = 0.05


@dataclass(frozen=True)
class Key:
    """The user began at the origin, facing -Z. A pair of values is (left, right)."""

    pelvis: Array  # Between the hip joints.
    ankles: Array
    foot_yaw: Array
    foot_pitch: Array = field(default_factory=lambda: np.zeros(2))  # Toes up.
    foot_roll: float = 0
    knees_out: float = 0
    pitch: float = 0  # Of the pelvis, forward.
    roll: float = 0  # Of the pelvis, about the room's Z.
    hunch: float = 0  # Of the spine, forward.
    nod: float = 0  # Of the head on the chest, forward.
    look: float = 0  # Of the head, to the left.
    hands_down: float = 0  # 1 rests the hands on a surface,
    surface: float = 0  # which is this high,
    hands_ahead: float = 0  # and puts them this far ahead of the shoulders.
    on_chair: float = 0  # 1 for a user who goes wherever their chair swivels or rolls.
    on_feet: float = 1  # 0 for a pelvis that rests on something, and so does not sway.


# Where each pose may go next. A pose that follows itself is a shift of position within it.
NEXT = {
    "stand": ("stand", "dodge", "lean", "bow", "over_table", "squat", "squat", "half_sit", "half_kneel", "deep_squat"),
    "dodge": ("stand", "stand", "dodge", "squat"),
    "lean": ("stand",),
    "bow": ("stand", "stand", "squat"),
    "over_table": ("stand", "stand", "over_table"),
    "squat": ("stand", "stand", "squat", "dodge", "kneel", "heel_seat"),
    "half_sit": ("chair",),
    "chair": ("chair", "chair", "chair_lean", "chair_lean", "chair_lean", "half_rise", "half_rise", "floor_seat"),
    "chair_lean": ("chair", "chair", "chair", "chair_lean"),
    "half_rise": ("stand",),
    "half_kneel": ("kneel", "kneel", "stand"),
    "kneel": ("heel_seat", "all_fours", "half_kneel", "kneel", "squat"),
    "heel_seat": ("kneel", "all_fours", "heel_seat"),
    "all_fours": ("prone", "prone", "kneel", "heel_seat"),
    "prone": ("all_fours", "all_fours", "prone", "rolled_up"),
    "deep_squat": ("floor_seat", "floor_seat", "floor_seat", "stand"),
    "floor_seat": ("supine", "supine", "cross_legged", "floor_seat", "deep_squat"),
    "cross_legged": ("floor_seat", "cross_legged"),
    "supine": ("floor_seat", "supine", "on_side"),
    "on_side": ("supine", "rolled_over"),
    "rolled_over": ("on_side",),
    "rolled_up": ("prone", "rolled_up"),
}
PASSING = ("half_sit", "half_rise", "deep_squat")  # Seldom held.
PLAYING = ("stand", "dodge", "lean", "bow", "over_table", "squat")
HURRIED_SHARE = 0.25  # Of moves, which leave out a pose on the way.


class Poser:
    """Makes one user's key poses. Each method that NEXT names gives a new one of its kind."""

    def __init__(self, skeleton: Skeleton, random: np.random.Generator) -> None:
        self.between = random.uniform
        self.random = random
        self.thigh, self.shin = -skeleton.offsets[SHIN[0], 1], -skeleton.offsets[FOOT[0], 1]
        self.tall = skeleton.leg_length + skeleton.ankle_height
        self.width = 0.08 + 0.17 * random.random() ** 2
        stagger = random.normal(0, 0.03)
        ankles = np.stack([SIDE_SIGN * self.width, np.full(2, skeleton.ankle_height), SIDE_SIGN * stagger], 1)
        self.upright = Key(np.array([0, self.tall, -0.02]), ankles, -SIDE_SIGN * self.between(0, 0.3))
        self.seat = np.array([0, 0.47 + 0.25 * random.random() ** 1.5, 0])
        self.seat[2] = np.sqrt(self.thigh**2 - (self.seat[1] - self.tall + self.thigh) ** 2) - self.between(0, 0.08)
        self.knees_at = -self.shin * self.between(0.8, 1.1)  # Going forward is what tells a kneel from a squat.
        self.tucks_toes = random.random() < 0.4
        self.rests_hands = float(random.random() < 0.4)  # On the lap or a desk.
        self.floor_at = self.between(0.2, 0.5)
        self.turns_to = random.choice([-1, 1])

    def keys(self, names: tuple[str, ...], first: str) -> Iterator[tuple[str, Key]]:
        """An endless route through the poses with these names."""
        name = first
        while True:
            yield name, getattr(self, name)()
            for _ in range(2 if self.random.random() < HURRIED_SHARE else 1):
                name = self.random.choice([each for each in NEXT[name] if each in names])

    def stand(self) -> Key:
        sag = 0.06 * self.random.random() ** 5
        pelvis = np.array([self.between(-0.3, 0.3) * self.width, self.tall - sag, sag - 0.02])
        return replace(self.upright, pelvis=pelvis, pitch=3 * sag, hunch=self.between(-0.05, 0.12))

    def dodge(self) -> Key:
        side, sag = self.between(-1, 1), self.between(0.01, 0.15)
        pelvis = np.array([side * (0.5 * self.width + 0.07), self.tall - sag, 0.6 * sag])
        return replace(self.upright, pelvis=pelvis, roll=-side * self.between(0.05, 0.4), pitch=2 * sag, nod=-2 * sag)

    def lean(self) -> Key:
        roll = self.random.choice([-1, 1]) * self.between(0.15, 0.5)
        pelvis = np.array([self.between(-0.05, 0.15) * roll, self.tall - 0.01, -0.02])
        return replace(self.upright, pelvis=pelvis, roll=roll, pitch=self.between(0, 0.2))

    def bow(self) -> Key:
        pitch = self.between(0.15, 1.1)
        pelvis = np.array([0, self.tall - self.between(0, 0.04), 0.14 * np.sin(pitch)])
        return replace(self.upright, pelvis=pelvis, pitch=pitch, hunch=0.45 * pitch, nod=self.between(-0.7, 0) * pitch)

    def over_table(self) -> Key:
        """The table keeps the thighs where they are, and may bear the hands."""
        pitch, rests = self.between(0.15, 0.9), float(self.random.random() < 0.6)
        pelvis = np.array([0, self.tall - self.between(0, 0.01), self.between(-0.08, 0.15) * np.sin(pitch)])
        hunch, nod = self.between(0.1, 0.8) * pitch, self.between(-1.2, 0.3) * pitch
        key = replace(self.upright, pelvis=pelvis, pitch=pitch, hunch=hunch, nod=nod)
        return replace(key, hands_down=rests, surface=self.between(0.75, 1.05), hands_ahead=self.between(0, 0.35))

    def squat(self, least: float = 0.1) -> Key:
        depth = self.between(least, 1)
        hinge = self.between(0.2, 1)  # A straight back keeps the seat over the heels.
        back = (0.08 + 0.16 * hinge) * np.sin(2.1 * depth) + self.random.normal(-0.02, 0.03)
        pelvis = np.array([0, self.tall + depth * (0.32 - self.tall), back])
        pitch = np.sqrt(depth) * 0.65 * hinge
        return replace(self.upright, pelvis=pelvis, pitch=pitch, hunch=0.5 * pitch, nod=-pitch, knees_out=0.2 * depth)

    def deep_squat(self) -> Key:
        return replace(self.squat(0.85), hands_down=self.between(0, 0.8), hands_ahead=self.between(-0.3, 0.1))

    def half_sit(self) -> Key:
        pelvis = np.array([0, 0.4 * self.tall + 0.6 * self.seat[1], 0.7 * self.seat[2]])
        return replace(self.upright, pelvis=pelvis, pitch=self.between(0.2, 0.6), hunch=0.2, nod=-0.4)

    half_rise = half_sit

    def chair(self) -> Key:
        pitch, hunch = self.between(-0.35, 0.1), self.between(0.05, 0.4)
        look = self.between(-1.4, 1.4) * (self.random.random() < 0.35)
        key = replace(self.upright, pelvis=self.seat, pitch=pitch, hunch=hunch, nod=-0.7 * (pitch + hunch), look=look)
        key = replace(key, surface=self.seat[1] + self.between(0.05, 0.3), hands_ahead=self.between(0.1, 0.4))
        return replace(key, hands_down=self.rests_hands, roll=self.random.normal(0, 0.03), on_feet=0, on_chair=1)

    def chair_lean(self) -> Key:
        """Ahead, or to a side."""
        key, way, far = self.chair(), np.clip(self.random.normal(0, 0.9), -1.7, 1.7), self.between(0.15, 0.9)
        ahead, hinge = far * np.cos(way), self.between(0.4, 0.9)
        pitch, hunch = key.pitch + hinge * ahead, key.hunch + 1.5 * (1 - hinge) * ahead
        nod = self.between(-0.9, -0.3) * (pitch + hunch)
        return replace(key, pitch=pitch, hunch=hunch, nod=nod, roll=0.5 * far * np.sin(way), look=key.look / 2)

    def on_knees(self, height: float, behind_knees: float) -> Key:
        lift, foot_pitch = (0.16, -1.3) if self.tucks_toes else (0.075, -2.4)
        behind = self.knees_at + np.sqrt(self.shin**2 - (lift - KNEE_RADIUS) ** 2)
        ankles = np.stack([SIDE_SIGN * 0.1, np.full(2, lift), np.full(2, behind)], 1)
        pelvis = np.array([0, height, self.knees_at + behind_knees])
        return Key(pelvis, ankles, np.zeros(2), np.full(2, foot_pitch), knees_out=0.1, on_feet=0.3)

    def kneel(self) -> Key:
        tilt = self.between(-0.05, 0.3)
        key = self.on_knees(KNEE_RADIUS + self.thigh * np.cos(tilt), self.thigh * np.sin(tilt))
        return replace(key, pitch=0.6 * tilt, nod=-0.4 * tilt)

    def half_kneel(self) -> Key:
        key, is_up = self.kneel(), (SIDE_SIGN == self.random.choice([-1, 1]))[:, None]
        ahead = self.upright.ankles * [1, 1, 0] + [0, 0, self.knees_at - self.between(0.15, 0.4)]
        return replace(key, ankles=np.where(is_up, ahead, key.ankles), foot_pitch=key.foot_pitch * ~is_up[:, 0])

    def heel_seat(self) -> Key:
        rise = 0.28 if self.tucks_toes else 0.21
        key = self.on_knees(KNEE_RADIUS + rise, np.sqrt(self.thigh**2 - rise**2))
        return replace(key, pitch=self.between(-0.1, 0.25), hunch=self.between(0, 0.35), nod=-0.15, on_feet=0)

    def all_fours(self) -> Key:
        tilt = self.between(-0.25, 0.35)
        key = self.on_knees(KNEE_RADIUS + self.thigh * np.cos(tilt), self.thigh * np.sin(tilt))
        nod, ahead = self.between(-1, 0), self.between(0, 0.15)
        return replace(key, pitch=self.between(1.25, 1.45), hunch=0.1, nod=nod, hands_down=1, hands_ahead=ahead)

    def prone(self) -> Key:
        key, arch = self.on_knees(FLOOR_SEAT_HEIGHT, -0.98 * self.thigh), self.between(0, 0.7)
        nod, ahead = self.between(-0.8, -0.1), self.between(0, 0.35)
        return replace(key, pitch=1.53, hunch=-arch, nod=nod, hands_down=1, hands_ahead=ahead, on_feet=0)

    def rolled_up(self) -> Key:
        """From prone, onto a side or the back."""
        key, turn = self.prone(), self.turns_to * self.between(1.2, 3.2)
        ankles = key.ankles * [np.cos(turn), 1, 1] + np.outer(0.06 * np.sin(turn) * SIDE_SIGN + 0.03, [0, 1, 0])
        return replace(key, ankles=ankles, roll=turn, foot_roll=turn, knees_out=0, hunch=0, nod=0, hands_down=0)

    def on_floor(self, least: float = 0.45) -> Key:
        """With each foot at least that share of its leg ahead."""
        leg = self.thigh + self.shin
        reach = np.clip(self.between(least, 1.25) + self.random.normal(0, 0.08, 2), least, 0.99)
        ankles = np.stack([SIDE_SIGN * self.between(0.08, 0.22), np.full(2, 0.07), self.floor_at - leg * reach], 1)
        pelvis, foot_pitch = np.array([0, FLOOR_SEAT_HEIGHT, self.floor_at]), np.interp(reach, [0.7, 0.98], [0, 0.9])
        return Key(pelvis, ankles, self.upright.foot_yaw, foot_pitch, knees_out=0.2, on_feet=0)

    def floor_seat(self) -> Key:
        pitch, props = self.between(-0.7, -0.1), float(self.random.random() < 0.4)
        hunch = self.between(0.2, 0.7)
        return replace(self.on_floor(), pitch=pitch, hunch=hunch, hands_down=props, hands_ahead=-0.15)

    def cross_legged(self) -> Key:
        ahead = self.floor_at - 0.3 + 0.05 * self.turns_to * SIDE_SIGN
        ankles = np.stack([SIDE_SIGN * -0.06, np.full(2, 0.06), ahead], 1)
        key = replace(self.on_floor(), ankles=ankles, foot_yaw=SIDE_SIGN * 0.8, foot_pitch=np.zeros(2), knees_out=2.5)
        return replace(key, pitch=self.between(-0.35, 0), hunch=self.between(0.2, 0.6), nod=-0.15)

    def supine(self) -> Key:
        nod, rests = self.between(-0.1, 0.5), float(self.random.random() < 0.6)
        legs = self.on_floor(self.random.choice([0.6, 0.98]))
        key = replace(legs, pitch=-1.55, hunch=0.3 * self.random.random() ** 3, nod=nod)
        return replace(key, hands_down=rests, hands_ahead=0.45)

    def on_side(self) -> Key:
        key, roll = self.on_floor(0.7), self.turns_to * self.between(1.1, 1.6)
        ankles = key.ankles * [0.3, 0, 1] + np.outer(0.1 + 0.05 * self.turns_to * SIDE_SIGN, [0, 1, 0])
        key = replace(key, pelvis=key.pelvis + [0, 0.06, 0], ankles=ankles, foot_pitch=np.full(2, 0.9), knees_out=0)
        return replace(key, pitch=-1.5, roll=roll, foot_roll=roll, hunch=0.2)

    def rolled_over(self) -> Key:
        key, roll = self.on_floor(0.98), self.turns_to * np.pi
        key = replace(key, ankles=key.ankles * [-1, 1, 1], foot_pitch=np.full(2, 0.7), knees_out=0, hands_down=1)
        return replace(key, pitch=-1.6, roll=roll, foot_roll=roll, hunch=self.between(-0.4, 0), nod=-0.4)
