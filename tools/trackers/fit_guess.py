"""Fits the two networks that guess at a tracker's site and bone, and writes them as C. `make fit-trackers` runs it."""

from __future__ import annotations

import argparse
import textwrap
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from clips import Clip, read_folder
from made_up import make_clips
from takes import find_skeletons
from torch import Tensor, nn
from wearers import OFF_BODY, ON_FOOT, Samples, draw_samples, make_examples

STEPS = 30000
SAMPLES_A_STEP, STEPS_A_DEAL = 64, 32
CAPTURED_SAMPLES, MADE_UP_SAMPLES, MADE_UP_CLIPS = 180000, 70000, 300
SITE_WIDTH, BONE_WIDTH = 64, 96
JOINT_UNIT = 0.05  # Eye heights. guess.c has its twin.
LEAST_SIGMA = torch.tensor([0.005, 0.005, 0.04, 0.08])  # Likewise: level and upward, the long axis and the cross axis.
WEIGHTS = Path(__file__).resolve().parents[2] / "src/track/calibration/fit/guess_weights.c"

HEADER = """\
// The weights of the networks in guess.c. Written by tools/trackers/fit_guess.py: do not edit.
//
// Fitted on motion from the CMU Graphics Lab Motion Capture Database (mocap.cs.cmu.edu, funded by NSF EIA-0196217),
// ACCAD at Ohio State University (CC BY 3.0), 100STYLE by Mason, Starke and Komura (CC BY 4.0), Microsoft Rocketbox
// (MIT), and the Open 3D Engine's motion-matching clips (Apache-2.0 or MIT). Any copy must carry this credit.
#include "track/calibration/fit/perceptron.h"

// clang-format off
"""


class Perceptron(nn.Module):
    def __init__(self, inputs: Tensor, width: int, outputs: int) -> None:
        """`inputs` are examples, from which they are standardised."""
        super().__init__()
        rows = inputs.flatten(0, -2)
        self.mean, self.spread = rows.mean(0), rows.std(0)
        self.layers = nn.ModuleList(nn.Linear(*ends) for ends in pairwise((rows.shape[1], width, width, outputs)))

    def forward(self, inputs: Tensor) -> Tensor:
        first, second, last = self.layers
        return last(second(first((inputs - self.mean) / self.spread).relu()).relu())


def deal(random: np.random.Generator, pools: list[Samples]) -> dict[str, Tensor]:
    total = sum(len(pool.rest) for pool in pools)
    shares = (SAMPLES_A_STEP * STEPS_A_DEAL * len(pool.rest) // total for pool in pools)
    made = [vars(make_examples(random, pool.pick(random.integers(len(pool.rest), size=share))))
            for pool, share in zip(pools, shares)]
    dealt = {name: torch.from_numpy(np.concatenate([part[name] for part in made])) for name in made[0]}
    dealt = {name: part.float() if part.is_floating_point() else part for name, part in dealt.items()}
    own_view = torch.where(dealt["side"][..., None] == 1, dealt["views"][:, :, 1], dealt["views"][:, :, 0])
    sites = nn.functional.one_hot(dealt["site"])[..., :OFF_BODY]
    dealt["placed"] = torch.cat([own_view, sites, dealt["neighbours"]], -1)[:, :-1]
    return dealt


def site_loss(network: Perceptron, batch: dict[str, Tensor]) -> Tensor:
    """A limb's site is scored from its own side, and any other by the mean of both."""
    scores = network(batch["views"])
    sites = torch.arange(OFF_BODY + 1)
    is_on_limb = (sites >= ON_FOOT) & (sites < OFF_BODY)
    left = torch.where(is_on_limb, scores[:, :, 0], scores.mean(2))
    right = scores[:, :, 1].masked_fill(~is_on_limb, -1e4)
    truth = batch["site"] + len(sites) * batch["side"] * is_on_limb[batch["site"]]
    return nn.functional.cross_entropy(torch.cat([left, right], -1).flatten(0, 1), truth.flatten())


def bone_loss(network: Perceptron, batch: dict[str, Tensor]) -> Tensor:
    """The negative log-likelihood under the cost that the calibrator's fit uses."""
    joint, long_axis, cross_axis, raw_sigma = network(batch["placed"]).split([3, 3, 3, 4], -1)
    sigma = LEAST_SIGMA * (1 + raw_sigma.square())
    miss = JOINT_UNIT * joint - batch["joint"][:, :-1]
    axes = [(nn.functional.normalize(axis, dim=-1) - batch[name][:, :-1]).square().sum(-1)
            for axis, name in ((long_axis, "long_axis"), (cross_axis, "cross_axis"))]
    squares = torch.stack([miss[..., ::2].square().sum(-1), miss[..., 1].square(), *axes], -1)
    return ((1 + squares / sigma.square()).sqrt() + torch.tensor([2, 1, 2, 1]) * sigma.log()).sum(-1).mean()


def train(random: np.random.Generator, clips: list[Clip], steps: int) -> dict[str, Perceptron]:
    pools = [draw_samples(random, clips, CAPTURED_SAMPLES),
             draw_samples(random, make_clips(random, find_skeletons(clips), MADE_UP_CLIPS), MADE_UP_SAMPLES)]
    dealt = deal(random, pools)
    site, bone = Perceptron(dealt["views"], SITE_WIDTH, OFF_BODY + 1), Perceptron(dealt["placed"], BONE_WIDTH, 13)
    bone.layers[-1].bias.data[-4:] = 2
    optimizer = torch.optim.AdamW([*site.parameters(), *bone.parameters()], weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, total_steps=steps, pct_start=0.05)
    mean = torch.zeros(2)
    for step in range(steps):
        dealt = dealt if step % STEPS_A_DEAL else deal(random, pools)
        batch = {name: part[step % STEPS_A_DEAL::STEPS_A_DEAL] for name, part in dealt.items()}
        losses = torch.stack([site_loss(site, batch), bone_loss(bone, batch)])
        optimizer.zero_grad()
        losses.sum().backward()
        optimizer.step()
        schedule.step()
        mean = mean.lerp(losses.detach(), 0.01)
        if step % 2000 == 1999:
            print(f"Step {step + 1}: site {mean[0]:.3f}, bone {mean[1]:.3f}", flush=True)
    return {"site": site, "bone": bone}


def array(kind: str, name: str, values: Tensor) -> str:
    words = [f"{number:.5e}f" if kind == "float" else str(int(number)) for number in values.flatten().tolist()]
    lines = textwrap.wrap(" ".join(word + "," for word in words), 140, break_on_hyphens=False)
    return f"static const {kind} {name}[] = {{\n" + "\n".join(line.replace(" ", "") for line in lines) + "\n};\n"


def as_c(name: str, network: Perceptron) -> str:
    text, layers = "", ""
    for index, layer in enumerate(network.layers):
        mean, spread = (network.mean, network.spread) if index == 0 else (torch.zeros(layer.in_features), 1)
        weights = (layer.weight.detach() / spread).T
        scales = weights.abs().amax(1).clamp(min=1e-12) / 127
        whole = (weights / scales[:, None]).round()
        own = f"{name}_{index}"
        text += array("int8_t", own, whole) + array("float", f"{own}_scales", scales)
        text += array("float", f"{own}_bias", layer.bias.detach() - (mean * scales) @ whole)
        layers += f"    {{{own}, {own}_scales, {own}_bias, {layer.in_features}, {layer.out_features}}},\n"
    return f"{text}const perceptron lb_{name}_network = {{{{\n{layers}}}}};\n"


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("reader", type=Path, help="the built liblimber_fit.so")
    cli.add_argument("folders", type=Path, nargs="+", help="of BVH files, or of archives of them")
    cli.add_argument("--steps", type=int, default=STEPS)
    cli.add_argument("--output", type=Path, default=WEIGHTS)
    args = cli.parse_args()

    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    clips = [clip for folder in args.folders for clip in read_folder(args.reader, folder)]
    if not clips:
        cli.error("those folders have no BVH clip to fit")
    networks = train(np.random.default_rng(1), clips, args.steps)
    args.output.write_text(HEADER + "\n".join(as_c(name, network) for name, network in networks.items()))


if __name__ == "__main__":
    main()
