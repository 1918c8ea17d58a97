"""Tunes the rules' constants by running the real body: a coordinate search, since steps make the cost rough."""

from __future__ import annotations

import numpy as np
from harness import Harness
from scoring import Trial, score

STRIDES = (0.3, 0.15)  # Of each constant's range, in successive rounds.
LEAST_GAIN = 0.004  # Anything smaller is the luck of which frame a foot lifted in.

# Centimetres of joint error that a unit of each figure is worth. Error is not to be bought with sliding or popping.
PRICES = {"all": 1, "upper": 1, "jitter": 1, "skate": 0.1, "slide": 0.1, "height": 0.3, "pops": 0.06, "steps": 0.01}


def cost(figures: dict[str, float]) -> float:
    return sum(price * figures[name] for name, price in PRICES.items())


def tune(harness: Harness, trials: list[Trial], predictor: np.ndarray) -> np.ndarray:
    tuning = harness.starting_tuning()
    best = cost(score(harness, trials, tuning, predictor))
    for stride in STRIDES:
        for index, constant in enumerate(harness.constants):
            for sign in (1, -1):
                before = best
                while True:
                    tried = tuning.copy()
                    moved = tuning[index] + sign * stride * (constant.most - constant.least)
                    tried[index] = round(float(np.clip(moved, constant.least, constant.most)), 4)
                    if tried[index] == tuning[index]:
                        break
                    result = cost(score(harness, trials, tried, predictor))
                    if result > best - LEAST_GAIN:
                        break
                    tuning, best = tried, result
                if best < before:
                    break
    return tuning
