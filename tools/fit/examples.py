"""Turns clips into the predictor's training examples.

Each clip is varied in the ways that players differ from the capture: they look around, hold controllers at their
own angles, move at their own pace, and often stand quite still while their arms work.
"""

from __future__ import annotations

import math
from dataclasses import replace

import geometry as g
import torch
from harness import Clip, Harness
from torch import Tensor

Examples = dict[str, Tensor]

LAG = 3  # Frames by which the body's smoothing delays a torso or elbow hint, which must therefore look that far ahead.
GRIP_ERROR = 0.3  # Radians about each axis.
STILL_FOOT = 0.35  # Metres a second.
LONGEST_SWING = 0.6  # Seconds.
ABOUT_TO_SWING = 0.15


def wander(frames: int, axes: int, frames_apart: int) -> Tensor:
    """Smooth noise with a deviation of about 1."""
    keys = torch.randn(frames // frames_apart + 2, axes)
    time = torch.arange(frames) / frames_apart
    return torch.lerp(keys[time.long()], keys[time.long() + 1], g.ease(time.frac(), 0, 1)[:, None])


def look_around(clip: Clip, amount: float) -> Clip:
    pitch, yaw, roll = (wander(len(clip.hips), 3, 70) * torch.tensor([0.45, 0.5, 0.1]) * amount).unbind(-1)
    turn = torch.stack([pitch.clamp(-1.3, 1.3), yaw.clamp(-1.2, 1.2), roll], -1)
    neck_share = torch.rand(()) * (1 if amount >= 1 else 0.6)
    local = clip.local.clone()
    local[:, g.NECK] = g.multiply(local[:, g.NECK], g.from_turn(turn * neck_share))
    local[:, g.HEAD] = g.multiply(local[:, g.HEAD], g.from_turn(turn * (1 - neck_share)))
    return replace(clip, local=local)


def stand_still(clip: Clip) -> Clip:
    """Only the arms keep their motion; half the time it is slowed almost to a stop."""
    frames = len(clip.hips)
    local = g.IDENTITY.repeat(frames, len(g.PARENTS), 1)
    arms = slice(g.COLLARS[0], g.WRISTS[1] + 1)
    local[:, arms] = clip.local[:, arms]
    seconds = clip.frame_seconds * (1 if torch.rand(()) < 0.5 else 8)
    return replace(clip, hips=clip.shape["hips"].repeat(frames, 1), local=local, frame_seconds=seconds)


def bow_about(clip: Clip) -> Clip:
    """A still body bows and leans on straight legs, which the capture shows too seldom."""
    pitch, roll = wander(len(clip.hips), 2, 90).unbind(-1)
    tilt = torch.stack([-(0.75 * pitch).clamp(-0.1, 1.5), 0 * pitch, 0.25 * roll], -1)
    local, curl = clip.local.clone(), 0.5 * torch.rand(())
    local[:, g.HIPS] = g.from_turn(tilt * (1 - curl))
    local[:, g.SPINE:g.NECK] = g.from_turn(tilt * curl / 3)[:, None]
    local[:, g.THIGHS] = g.inverse(local[:, [g.HIPS]])
    pelvis = clip.shape["offset"][g.THIGHS].mean(0)
    return replace(clip, local=local, hips=clip.hips + pelvis - g.rotate(local[:, g.HIPS], pelvis))


def swap_body(clip: Clip, other: Clip) -> Clip:
    """The same rotations on another performer, so that proportions do not give away whose habits to expect."""
    hips = (clip.hips - clip.shape["hips"]) * other.shape["stride"] / clip.shape["stride"] + other.shape["hips"]
    return replace(clip, avatar=other.avatar, shape=other.shape, hips=hips)


def hold_differently(clip: Clip) -> Clip:
    """Everyone has their own idea of a level head, and a measured height is never exact."""
    local = clip.local.clone()
    for bone, deviation in ((g.UPPER_CHEST, 0.02), (g.NECK, 0.03), (g.HEAD, 0.08)):
        turn = torch.randn(3) * torch.tensor([1, 0.4, 0.4]) * deviation
        local[:, bone] = g.multiply(local[:, bone], g.from_turn(turn))
    return replace(clip, local=local, hips=clip.hips + torch.tensor([0, 0.004, 0]) * torch.randn(()))


def vary(clip: Clip, version: int, bodies: list[Clip]) -> Clip:
    clip = swap_body(clip, bodies[int(torch.randint(len(bodies), ()))])
    if version == 0:
        still = stand_still(clip)
        return look_around(still, 1) if torch.rand(()) < 0.6 else look_around(bow_about(still), 0.2)
    clip = replace(clip, frame_seconds=clip.frame_seconds * math.exp(0.12 * float(torch.randn(()))))
    clip = hold_differently(clip)
    return look_around(clip, 0.6) if version % 3 == 1 else clip


def frames_until(flags: Tensor) -> Tensor:
    """For each frame and foot, how many frames until the flag is next set: a large number if never."""
    index = torch.arange(len(flags))[:, None]
    return torch.where(flags, index, 10**6).flip(0).cummin(0).values.flip(0) - index


def footwork(clip: Clip, positions: Tensor, rotations: Tensor) -> dict[str, Tensor]:
    """Where each foot stands, whether it swings, and where and when it next lands. Play space."""
    flat = torch.tensor([1.0, 0, 1])
    across = g.unit(g.rotate(rotations[:, g.ANKLES], torch.tensor([1.0, 0, 0])) * flat)
    ball = clip.shape["offset"][g.TOES]
    toe_based = positions[:, g.TOES] - across * ball[:, :1] - g.cross(across, torch.tensor([0.0, 1, 0])) * ball[:, 2:]
    place = torch.lerp(positions[:, g.ANKLES], toe_based, 0.6) * flat

    points = torch.stack([positions[:, g.ANKLES], positions[:, g.TOES]])
    padded = torch.cat([points[:, :1]] * 2 + [points] + [points[:, -1:]] * 2, 1)
    speed = g.length(padded[:, 4:] - padded[:, :-4])[..., 0].amin(0) / (4 * clip.frame_seconds)
    swinging = speed > STILL_FOOT

    index = torch.arange(len(place))[:, None]
    lift_in = frames_until(swinging)
    soon = lift_in * clip.frame_seconds <= ABOUT_TO_SWING
    land_in = lift_in + frames_until(~swinging).gather(0, (index + lift_in).clamp(max=len(place) - 1))
    known = soon & (land_in * clip.frame_seconds <= LONGEST_SWING + ABOUT_TO_SWING)
    land_in = torch.where(known, land_in, 0)
    landing = place.gather(0, (index + land_in).clamp(max=len(place) - 1)[..., None].expand(-1, -1, 3))
    return {
        "place": place,
        "across": across,
        "landing": landing,
        "swinging": (lift_in <= 1).float(),
        "remaining": land_in * clip.frame_seconds,
        "stepping": known.float(),
    }


def describe(harness: Harness, clip: Clip) -> Examples:
    positions, rotations = g.pose_in_world(clip.shape["offset"], clip.hips, clip.local)
    devices = g.worn_devices(clip.shape["eye"], positions, rotations)
    grip = (0.8 * torch.randn(2, 3) + 0.6 * wander(len(devices), 6, 60).view(-1, 2, 3)) * GRIP_ERROR
    devices[:, 1:3, 3:] = g.multiply(devices[:, 1:3, 3:], g.from_turn(grip))
    trace = harness.trace(clip, devices)

    to_body, origin = g.inverse(trace["facing"])[:, None], trace["origin"][:, None]
    feet = footwork(clip, positions, rotations)
    velocity = trace["velocity"][:, None] * torch.tensor([1.0, 0, 1])
    across = g.rotate(to_body, feet["across"])
    landing = g.rotate(to_body, feet["landing"] - origin) - velocity * feet["remaining"][..., None]
    now = {
        **{name: trace[name] for name in ("even", "odd", "plain", "upright", "head_yaw")},
        **{name: feet[name] for name in ("swinging", "remaining", "stepping")},
        "place": (g.rotate(to_body, feet["place"] - origin) - clip.shape["standing"]) / clip.shape["stride"],
        "landing": (landing - clip.shape["standing"]) / clip.shape["stride"],
        "foot_yaw": torch.atan2(-across[..., 2], across[..., 0]),
    }
    later = {
        "joints": g.rotate(to_body, positions - origin)[:, : g.THIGHS[1] + 1],
        "torso": g.multiply(to_body, rotations[:, [g.HIPS, g.UPPER_CHEST, g.NECK]]),
        "collars": g.rotate(clip.local[:, g.COLLARS], clip.shape["offset"][g.SHOULDERS]),
        "offset": clip.shape["offset"][: g.THIGHS[1] + 1].expand(len(devices), -1, -1),
    }
    # Neighbouring frames are nearly alike, so every third will do.
    first = int(torch.randint(3, ()))
    examples = {name: values[first:-LAG:3] for name, values in now.items()}
    return examples | {name: values[first + LAG::3] for name, values in later.items()}


def gather(harness: Harness, clips: list[Clip], versions: int) -> Examples:
    parts = []
    bodies = list({clip.performer: clip for clip in clips}.values())
    for clip in clips:
        # Two performers gave half the frames. They would otherwise set the style for everyone.
        frames = sum(len(other.hips) for other in clips if other.performer == clip.performer)
        for version in range(versions):
            part = describe(harness, vary(clip, version, bodies))
            part["weight"] = part["upright"] * (frames / 10000) ** -0.3
            parts.append(part)
    return {name: torch.cat([part[name] for part in parts]) for name in parts[0]}
