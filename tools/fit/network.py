"""The predictor of src/body/predictor.h, and its training.

It is trained through a differentiable copy of the spine and arms, on the error of the joints that result.
"""

from __future__ import annotations

import geometry as g
import torch
from examples import Examples
from torch import Tensor

BATCH = 512
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.3
INPUT_NOISE = 0.02
RAREST = 0.002  # The share of inputs, at each end, that count as unfamiliar.
YAW_THRESHOLD = 0.7854


def soft_limit(x: Tensor) -> Tensor:
    return x * (x * x + 1).rsqrt()


class Network:
    def __init__(self, sizes: list[int], examples: Examples) -> None:
        even_in, odd_in, first, second, even_out, odd_out = sizes
        sample = torch.randperm(len(examples["even"]))[:100000]
        low, high = examples["even"][sample].quantile(torch.tensor([RAREST, 1 - RAREST]), 0)
        self.scaling = {
            "even_centre": (low + high) / 2,
            "even_scale": 2 / (high - low),
            "odd_scale": 1 / examples["odd"][sample].abs().quantile(1 - 2 * RAREST, 0),
        }
        self.weights: dict[str, Tensor] = {}
        layers = (("first", even_in, odd_in, first, first, 1.5), ("second", first, first, second, second, 0.4))
        last = ("last", second, second, even_out, odd_out, 0.01)
        for name, evens, odds, even_width, odd_width, gain in (*layers, last):
            self.weights[f"{name}_even"] = torch.randn(evens, even_width) * gain / evens**0.5
            self.weights[f"{name}_odd"] = torch.randn(odds, odd_width) * gain / odds**0.5
            self.weights[f"{name}_bias"] = torch.zeros(even_width)
        for weight in self.weights.values():
            weight.requires_grad_()

    def __call__(self, even: Tensor, odd: Tensor, noise: float) -> tuple[Tensor, Tensor]:
        even = (even - self.scaling["even_centre"]) * self.scaling["even_scale"] + noise * torch.randn_like(even)
        odd = odd * self.scaling["odd_scale"] + noise * torch.randn_like(odd)
        for name in ("first", "second", "last"):
            even = even @ self.weights[f"{name}_even"] + self.weights[f"{name}_bias"]
            odd = odd @ self.weights[f"{name}_odd"]
            if name != "last":
                unit, twin = (x + (x * x + 1).sqrt() for x in (even + odd, even - odd))
                even, odd = unit + twin - 2, unit - twin  # Centred, which trains faster; `export` takes the 2 out.
        return even, odd

    def export(self) -> dict[str, Tensor]:
        """The fields of the C struct, in order."""
        fields = {name: value.detach().clone() for name, value in (self.weights | self.scaling).items()}
        for name in ("second", "last"):
            fields[f"{name}_bias"] -= 2 * fields[f"{name}_even"].sum(0)
        return fields


def relaxed_pole(direction: Tensor, extension: Tensor) -> Tensor:
    """As lb_elbow_pole in src/solve/elbow.c, for a right arm."""
    easy_direction, easy_pole = torch.tensor([0.48, -0.36, -0.8]), torch.tensor([0.5568, -0.5796, 0.5949])
    halfway = easy_direction + direction
    pole = g.unit(easy_pole * g.dot(halfway, halfway) / 2 - halfway * g.dot(easy_pole, direction))
    x, y, z = direction.split(1, -1)
    modelled = g.ease(extension, 0.75, 0.97) * g.ease(z.abs(), 0.7, 0.1) * g.ease(y, 0.7, 0.1) * g.ease(x, -0.5, 0)
    pole = pole + (torch.tensor([0.0, 0, 1]) - pole) * modelled
    pole = pole + (torch.tensor([0.45, -0.75, -0.45]) - pole) * g.ease(extension, 0.5, 0.2)
    return g.unit(pole - direction * g.dot(pole, direction))


def arm_errors(batch: Examples, chest: Tensor, shoulders: Tensor, swivel: Tensor) -> tuple[Tensor, Tensor]:
    """How far each elbow and wrist is from the truth. Both arms are solved as right ones, in the chest's axes."""
    mirror = torch.tensor([[-1.0, 1, 1], [1, 1, 1]])
    arms = (batch["joints"][:, joints] - shoulders for joints in (g.WRISTS, g.ELBOWS))
    reach, elbow = (g.rotate(g.inverse(chest), arm) * mirror for arm in arms)
    upper, lower = (g.length(batch["offset"][:, j]) for j in (g.ELBOWS, g.WRISTS))
    distance, direction = g.length(reach), g.unit(reach)
    reached = torch.minimum(distance, upper + lower).clamp(min=0.08)
    along = (upper**2 - lower**2 + reached**2) / (2 * reached)
    bend = torch.minimum(((upper**2 - along**2).clamp(min=0) + 1e-5).sqrt(), 5.3 * (upper + lower - reached))
    pole = relaxed_pole(direction, distance / (upper + lower))
    pole = ((1 - swivel**2) * pole + 2 * swivel * g.cross(direction, pole)) / (1 + swivel**2)
    return g.length(direction * along + pole * bend - elbow), (distance - reached).abs()


def hinted_turns(batch: Examples, hint: Tensor) -> Tensor:
    """As take_hints in src/body/torso.c."""
    pitch, yaw, roll = (batch["plain"] + hint).unbind(-1)
    plain = batch["plain"][:, :2, 0]
    most_pitch = torch.maximum(plain, 0.5 + (0.6 * plain - 0.5) * g.ease(-plain, 0.05, 0.35))
    pitch = torch.cat([torch.minimum(pitch[:, :2], most_pitch), pitch[:, 2:]], 1)
    head_yaw = batch["head_yaw"][:, None]
    hips_yaw = yaw[:, :1].clamp((head_yaw - YAW_THRESHOLD).clamp(max=0), (head_yaw + YAW_THRESHOLD).clamp(min=0))
    return torch.stack([pitch, torch.cat([hips_yaw, yaw[:, 1:]], 1), roll], -1)


def upper_body_loss(batch: Examples, hint: Tensor, swivel: Tensor) -> Tensor:
    torso = g.from_turn(hinted_turns(batch, hint))
    hips, chest, neck = torso.split(1, 1)
    lower = g.unit(hips + (chest - hips) * torch.tensor([0, 1 / 3, 2 / 3])[:, None])

    offset, truth = batch["offset"], batch["joints"]
    bones = g.rotate(torch.cat([lower, chest, neck], 1), offset[:, g.SPINE:g.HEAD + 1])
    spine = truth[:, [g.HEAD]] - bones.flip(1).cumsum(1).flip(1)
    collars = spine[:, [g.UPPER_CHEST]] + g.rotate(chest, offset[:, g.COLLARS])
    shoulders = collars + g.rotate(chest, batch["collars"])
    thighs = spine[:, [g.HIPS]] + g.rotate(hips, offset[:, g.THIGHS])
    solved = torch.cat([spine, collars, shoulders, thighs], 1)
    errors = g.length(solved - truth[:, [*range(g.HEAD), *g.COLLARS, *g.SHOULDERS, *g.THIGHS]])
    elbows, wrists = arm_errors(batch, chest, shoulders, swivel)

    # Positions leave some twists undecided, and a mesh shows them.
    twisted = (1 - g.dot(torso, batch["torso"]) ** 2).clamp(min=1e-4).sqrt()
    restraint = hint.square().sum((1, 2)) + swivel.square().sum((1, 2))
    return torch.cat([errors, 1.5 * elbows, wrists, 0.1 * twisted], 1).sum((1, 2)) + 0.02 * restraint


def feet_loss(batch: Examples, hint: Tensor) -> Tensor:
    """`hint` is (examples, side, 7), as hints.c reads it."""
    mirror = torch.stack([g.SIDES, torch.ones(2)], -1)
    place = g.length(hint[..., 0:2] * mirror - batch["place"][..., ::2])[..., 0]
    landing = g.length(hint[..., 2:4] * mirror - batch["landing"][..., ::2])[..., 0] * (0.15 + batch["stepping"])
    yaw = (hint[..., 4] * g.SIDES - batch["foot_yaw"]).abs()
    swinging = (hint[..., 5] - 0.8 * (2 * batch["swinging"] - 1)).square()
    remaining = (hint[..., 6] - batch["remaining"]).abs() * batch["stepping"]
    return (2 * place + landing + 0.1 * yaw + 0.25 * swinging + 0.7 * remaining).sum(1)


def loss(network: Network, batch: Examples, noise: float) -> Tensor:
    even, odd = network(batch["even"], batch["odd"], noise)
    torso = soft_limit(torch.cat([even[:, :3, None], odd[:, :6].view(-1, 3, 2)], -1))
    sides = soft_limit(even[:, None, 3:] + g.SIDES[:, None] * odd[:, None, 6:])
    each = upper_body_loss(batch, torso, sides[..., :1]) + feet_loss(batch, sides[..., 1:])
    return (each * batch["weight"]).sum() / batch["weight"].sum()


def train(sizes: list[int], examples: Examples, steps: int) -> Network:
    network = Network(sizes, examples)
    optimiser = torch.optim.AdamW(network.weights.values(), LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, total_steps=steps, pct_start=0.1)
    for _ in range(steps):
        chosen = torch.randint(len(examples["weight"]), (BATCH,))
        optimiser.zero_grad()
        loss(network, {name: values[chosen] for name, values in examples.items()}, INPUT_NOISE).backward()
        torch.nn.utils.clip_grad_norm_(network.weights.values(), 1)
        optimiser.step()
        schedule.step()
    return network
