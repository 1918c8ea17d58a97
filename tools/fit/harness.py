"""The Python side of harness.c: real clips in, and the real body's results out."""

from __future__ import annotations

import csv
import ctypes
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

BONES = 22
SHAPE = np.dtype(
    [
        ("offset", "f4", (BONES, 3)),
        ("hips", "f4", 3),
        ("eye", "f4", 3),
        ("standing", "f4", (2, 3)),
        ("size", "f4"),
        ("stride", "f4"),
        ("frame_seconds", "f4"),
    ]
)


class Settings(ctypes.Structure):
    _fields_ = (
        ("tuning", ctypes.c_void_p),
        ("predictor", ctypes.c_void_p),
        ("frame_seconds", ctypes.c_float),
        ("shoulder_strength", ctypes.c_float),
        ("points", ctypes.c_int32),
    )


@dataclass(frozen=True)
class Constant:
    name: str
    points: float
    start: float
    least: float
    most: float


@dataclass(frozen=True)
class Model:
    """The floats of the two C structs."""

    tuning: np.ndarray
    predictor: np.ndarray | None


@dataclass(frozen=True)
class Clip:
    """One performer's motion on the canonical humanoid."""

    name: str
    performer: str
    kind: str
    avatar: ctypes.c_void_p
    shape: dict[str, Tensor]
    frame_seconds: float
    hips: Tensor  # (frames, 3)
    local: Tensor  # (frames, BONES, 4)
    rigid_collars: bool


def address(array: np.ndarray | None) -> ctypes.c_void_p:
    return ctypes.c_void_p(None if array is None else array.ctypes.data)


def fields(records: np.ndarray) -> dict[str, Tensor]:
    return {name: torch.tensor(np.array(records[name])) for name in records.dtype.names or ()}


class Harness:
    def __init__(self, library: Path) -> None:
        self.library = ctypes.CDLL(str(library.resolve()))
        self.library.fit_describe_constant.restype = ctypes.c_char_p
        self.constants: list[Constant] = []
        limits = np.zeros(4, "f4")
        while name := self.library.fit_describe_constant(len(self.constants), address(limits)):
            self.constants.append(Constant(name.decode(), *(round(float(x), 6) for x in limits)))
        sizes = np.zeros(6, "i4")
        self.library.fit_describe_network(address(sizes))
        self.sizes = [int(size) for size in sizes]
        self.trace_type = np.dtype(
            [
                ("even", "f4", self.sizes[0]),
                ("odd", "f4", self.sizes[1]),
                ("plain", "f4", (3, 3)),
                ("origin", "f4", 3),
                ("velocity", "f4", 3),
                ("facing", "f4", 4),
                ("upright", "f4"),
                ("head_yaw", "f4"),
            ]
        )

    def read_clips(self, folder: Path) -> list[Clip]:
        with open(folder / "clips.tsv", encoding="utf-8") as index:
            return [self._read_clip(folder, row) for row in csv.DictReader(index, delimiter="\t")]

    def _read_clip(self, folder: Path, row: dict[str, str]) -> Clip:
        avatar, clip = ctypes.c_void_p(), ctypes.c_void_p()
        shape, error = np.zeros((), SHAPE), ctypes.create_string_buffer(512)
        path = bytes(folder / f"{row['clip']}.bvh")
        frames = self.library.fit_open(path, ctypes.byref(avatar), ctypes.byref(clip), address(shape), error)
        if frames < 0:
            raise OSError(error.raw[4:].split(b"\0")[0].decode())
        hips, local = np.zeros((frames, 3), "f4"), np.zeros((frames, BONES, 4), "f4")
        self.library.fit_take_poses(clip, address(hips), address(local))
        rigid = bool(np.ptp(np.abs(local[:, 6]), axis=0).max() < 0.005)
        identity = (row["clip"], row["performer"], row["kind"], avatar)
        seconds = float(shape["frame_seconds"])
        return Clip(*identity, fields(shape), seconds, torch.tensor(hips), torch.tensor(local), rigid)

    def _run(self, clip: Clip, devices: Tensor, settings: Settings, *outputs: np.ndarray | None) -> None:
        poses = np.ascontiguousarray(devices.numpy(), "f4")
        arguments = (address(poses), len(poses), *map(address, outputs))
        if self.library.fit_run(clip.avatar, ctypes.byref(settings), *arguments):
            raise MemoryError

    def solve(self, clip: Clip, devices: Tensor, model: Model, points: int) -> np.ndarray:
        """Joint positions, (frames, BONES, 3), from the first `points` devices."""
        joints = np.zeros((len(devices), BONES, 3), "f4")
        strength = 0 if clip.rigid_collars else 1
        settings = Settings(address(model.tuning), address(model.predictor), clip.frame_seconds, strength, points)
        self._run(clip, devices, settings, joints, None)
        return joints

    def trace(self, clip: Clip, devices: Tensor) -> dict[str, Tensor]:
        """What the predictor would be told in each frame, and what the plain rules did."""
        traces = np.zeros(len(devices), self.trace_type)
        tuning = self.starting_tuning()
        self._run(clip, devices, Settings(address(tuning), None, clip.frame_seconds, 1, 3), None, traces)
        return fields(traces)

    def starting_tuning(self) -> np.ndarray:
        return np.array([constant.start for constant in self.constants], "f4")
