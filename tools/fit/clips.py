"""Clips of motion, read through Limber itself and labelled with contacts and postures."""

from __future__ import annotations

import csv
import ctypes
import tarfile
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from geometry import (
    ADULT_HEAD_HEIGHT, COLLAR, FOOT, HEAD, HIPS, PARENTS, SHIN, THIGH, TOES, UPPER_CHEST,
    Array, Skeleton, flat, forward_kinematics, matrix_from_quaternion, rotate, size, sole_clearance, unit,
)
from scipy.interpolate import CubicSpline
from scipy.ndimage import median_filter

RATE = 60  # Frames a second of every clip, once read.
SHORTEST_SECONDS = 1.5
STANDING, CROUCHING, KNEELING, SITTING, PRONE, SUPINE = range(6)  # limber_posture's numbers.
PLANTED_SPEED = 0.22  # Metres a second, of a foot's stiller end.
PLANTED_CLEARANCE = 0.07  # Loose, because some captures float.

SHAPE = np.dtype([("offsets", "f4", (len(PARENTS), 3)), ("hips", "f4"), ("ankle", "f4"), ("frame_seconds", "f4")])


@dataclass(frozen=True)
class Clip:
    name: str
    performer: str
    quality: str  # "original", "converted" for a lossy copy whose wrists never bend, or "made up".
    skeleton: Skeleton
    root: Array  # (frames, 3)
    local: Array  # (frames, bones, 4), quaternions with no change of sign between frames.
    clearance: Array  # (frames), of the lower sole.
    planted: Array  # (frames, sides)
    posture: Array  # (frames)
    has_collars: bool  # Many captures have rigid ones.


def find_postures(skeleton: Skeleton, joints: Array, rotations: Array) -> Array:
    pelvis = joints[:, THIGH].mean(1)
    height = pelvis[:, 1] / (skeleton.leg_length + skeleton.ankle_height)
    ahead = unit(flat(np.cross([0, 1, 0], rotations[:, HIPS, :, 0])))
    weight_behind_feet = (ahead * (joints[:, FOOT].mean(1) - (pelvis + joints[:, UPPER_CHEST]) / 2)).sum(-1)
    is_lying = (joints[:, HEAD, 1] < 0.45) & (height < 0.3)
    cases = {
        SUPINE: is_lying & (rotations[:, UPPER_CHEST, 1, 2] < 0),
        PRONE: is_lying,
        SITTING: (height < 0.22) | ((height < 0.87) & (weight_behind_feet > 0.22)),
        KNEELING: (joints[:, SHIN, 1].min(1) < 0.14) & (height < 0.7),
        CROUCHING: height < 0.86,
    }
    return median_filter(np.select(list(cases.values()), list(cases), STANDING), RATE // 4)


def foot_speeds(skeleton: Skeleton, joints: Array, rotations: Array) -> Array:
    """Of each foot's stiller end."""
    ends = np.stack([joints[:, FOOT] + rotate(rotations[:, FOOT], skeleton.heels), joints[:, FOOT], joints[:, TOES]])
    return size(np.gradient(ends, axis=1)).min(0) * RATE


def make_clip(name: str, performer: str, quality: str, skeleton: Skeleton, root: Array, local: Array) -> Clip:
    """`local` are quaternions of either sign, at RATE."""
    root, local = root.astype(np.float32), continuous(local).astype(np.float32)
    joints, rotations = forward_kinematics(skeleton, root, matrix_from_quaternion(local))
    clearance = sole_clearance(skeleton, joints, rotations)
    speed = foot_speeds(skeleton, joints, rotations)
    planted = median_filter((speed < PLANTED_SPEED) & (clearance < PLANTED_CLEARANCE), (5, 1))
    has_collars = bool(np.ptp(local[:, COLLAR], axis=0).max() > 0.005)
    postures = find_postures(skeleton, joints, rotations)
    return Clip(name, performer, quality, skeleton, root, local, clearance.min(1), planted, postures, has_collars)


def continuous(quaternions: Array) -> Array:
    flips = np.where((quaternions[1:] * quaternions[:-1]).sum(-1, keepdims=True) < 0, -1, 1)
    return np.concatenate([quaternions[:1], quaternions[1:] * np.cumprod(flips, 0)])


def read_clip(reader: ctypes.CDLL, path: Path, facts: dict[str, str]) -> Clip | None:
    """None for one that is too short to learn from."""
    handle, shape, error = ctypes.c_void_p(), np.zeros((), SHAPE), ctypes.create_string_buffer(4096)
    count = reader.fit_open(bytes(path), ctypes.byref(handle), shape.ctypes, error)
    if count < 0:
        raise SystemExit(f"{path}: {ctypes.string_at(ctypes.addressof(error) + 4).decode()}")
    root, local = np.zeros((count, 3), np.float32), np.zeros((count, len(PARENTS), 4), np.float32)
    reader.fit_take_poses(handle, root.ctypes, local.ctypes)
    times = np.arange(count) * float(shape["frame_seconds"])
    if times[-1] < SHORTEST_SECONDS:
        return None
    even = np.arange(0, times[-1], 1 / RATE)
    root, local = CubicSpline(times, root)(even), unit(CubicSpline(times, continuous(local))(even))
    skeleton = Skeleton(np.array(shape["offsets"]), float(shape["ankle"]))
    scale = ADULT_HEAD_HEIGHT / skeleton.head_height
    performer, quality = facts.get("performer", path.stem), facts.get("quality", "original")
    return make_clip(path.stem, performer, quality, skeleton.scaled(scale), root * scale, local)


def find_files(folder: Path) -> Iterator[Path]:
    """Its BVH files, and those in its archives."""
    yield from sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".bvh")
    for archive in sorted(folder.glob("*.tar.*")):
        with tempfile.TemporaryDirectory() as scratch, tarfile.open(archive) as packed:
            packed.extractall(scratch, filter="data")  # type: ignore[call-arg]  # Newer than Debian's mypy.
            yield from find_files(Path(scratch))


def read_folder(library: Path, folder: Path) -> list[Clip]:
    """A clips.tsv, if there is one, gives each clip's performer and quality."""
    index = folder / "clips.tsv"
    rows = csv.DictReader(index.read_text().splitlines() if index.exists() else [], delimiter="\t")
    facts: dict[str, dict[str, str]] = {row["clip"]: row for row in rows}
    reader = ctypes.CDLL(str(library))
    clips = (read_clip(reader, path, facts.get(path.stem, {})) for path in find_files(folder))
    return [clip for clip in clips if clip]
