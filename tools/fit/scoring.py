"""Scores the real body on clips, with the figures of docs/accuracy.md."""

from __future__ import annotations

import geometry as g
import numpy as np
from harness import Clip, Harness, Model

WARM_UP = 15
POP = 0.04  # Metres.
FEET = [g.ANKLES[0], g.TOES[0], g.ANKLES[1], g.TOES[1]]
FIGURES = ("all", "upper", "lower", "elbow", "wrist", "jitter", "skate", "slide", "height", "pops", "steps")


def size(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("...i,...i", vectors, vectors))


class Trial:
    """One clip, with all that does not depend on the solver worked out once."""

    def __init__(self, clip: Clip) -> None:
        self.clip = clip
        offset = clip.shape["offset"]
        positions, rotations = g.pose_in_world(offset, clip.hips, clip.local)
        self.devices = g.worn_devices(clip.shape["eye"], positions, rotations)
        self.truth = positions.numpy()[WARM_UP:]
        standing, _ = g.pose_in_world(offset, clip.shape["hips"][None], g.IDENTITY.repeat(1, len(offset), 1))
        self.sole = standing.numpy()[0, FEET, 1]
        self.jolt = size(np.diff(self.truth, 2, axis=0))
        self.clean = np.convolve(self.jolt.max(1) > POP, np.ones(7), "same") == 0
        self.jerk = size(np.diff(self.truth, 3, axis=0)).sum()
        self.planted = size(np.diff(self.truth[:, FEET], axis=0)).min(1) < 0.1 * clip.frame_seconds

    def measure(self, solved: np.ndarray) -> np.ndarray:
        """Each of FIGURES as a sum and a weight."""
        solved = solved[WARM_UP:]
        seconds = self.clip.frame_seconds
        error = 100 * size(solved - self.truth)
        bend = np.diff(solved, 2, axis=0)
        feet = solved[:, FEET]
        speed = 100 * size(np.diff(feet, axis=0)) / seconds
        down = (feet[..., 1] - self.sole).reshape(-1, 2, 2).min(2) < 0.005
        means = [
            error,
            error[:, g.SPINE:g.THIGHS[0]],
            error[:, [g.HIPS, *range(g.THIGHS[0], len(g.PARENTS))]],
            error[:, g.ELBOWS],
            error[:, g.WRISTS],
            speed.min(1)[self.planted],
            speed.reshape(-1, 2, 2).min(2)[down[1:] & down[:-1]],
            100 * np.abs(feet[..., 1].min(1) - self.truth[:, FEET, 1].min(1)),
        ]
        rows = [(values.sum(), values.size) for values in means]
        rows.insert(FIGURES.index("jitter"), (size(np.diff(bend, axis=0)).sum(), self.jerk))
        pops = ((size(bend) - self.jolt).max(1) > POP)[self.clean]
        steps = (down[1:] & ~down[:-1]).sum()
        return np.array([*rows, (pops.sum(), len(pops) * seconds / 60), (steps, len(down) * seconds / 60)])


def score(harness: Harness, trials: list[Trial], model: Model, points: int) -> dict[str, float]:
    total = np.sum([trial.measure(harness.solve(trial.clip, trial.devices, model, points)) for trial in trials], axis=0)
    return dict(zip(FIGURES, total[:, 0] / np.maximum(total[:, 1], 1e-9), strict=True))
