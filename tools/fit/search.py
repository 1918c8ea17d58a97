"""Tunes the rules' constants by running the real body: a coordinate search, since steps make the cost rough."""

from __future__ import annotations

import numpy as np
from harness import Harness, Model
from scoring import Trial, score

STRIDES = (0.3, 0.15)  # Of each constant's range, in successive rounds.
LEAST_GAIN = 0.004  # Anything smaller is the luck of which frame a foot lifted in.

# Centimetres of joint error that a unit of each figure is worth. Error is not to be bought with sliding or popping.
PRICES = {"all": 1, "upper": 1, "jitter": 1, "skate": 0.1, "slide": 0.05, "height": 0.3, "pops": 0.12, "steps": 0.01}


def cost(figures: dict[str, float]) -> float:
    return sum(price * figures[name] for name, price in PRICES.items())


def improve(harness: Harness, trials: list[Trial], model: Model, index: int, stride: float) -> Model:
    """Moves one constant in strides for as long as that pays."""
    constant = harness.constants[index]
    best = cost(score(harness, trials, model, int(constant.points)))
    for step in (stride, -stride):
        start = model
        while True:
            tuning = model.tuning.copy()
            moved = tuning[index] + step * (constant.most - constant.least)
            tuning[index] = round(float(np.clip(moved, constant.least, constant.most)), 4)
            if tuning[index] == model.tuning[index]:
                break
            tried = Model(tuning, model.predictor)
            result = cost(score(harness, trials, tried, int(constant.points)))
            if result > best - LEAST_GAIN:
                break
            model, best = tried, result
        if model is not start:
            break
    return model


def tune(harness: Harness, trials: list[Trial], predictor: np.ndarray) -> Model:
    model = Model(harness.starting_tuning(), predictor)
    for stride in STRIDES:
        for index in range(len(harness.constants)):
            model = improve(harness, trials, model, index, stride)
    return model
