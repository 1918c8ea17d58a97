"""Fits the motion prior on folders of BVH clips, and writes its weights as C. `make fit` runs it."""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np
import torch
from clips import read_folder
from export import as_c
from made_up import make_clips
from network import Prior
from takes import Dealer, find_skeletons
from train import train

STEPS = 28000
MADE_UP_CLIPS = 800
WEIGHTS = Path(__file__).resolve().parents[2] / "src/body/estimate/prior_weights.c"


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("reader", type=Path, help="the built liblimber_fit.so")
    cli.add_argument("folders", type=Path, nargs="+", help="of BVH files, or of archives of them")
    cli.add_argument("--hold-out", nargs="+", default=[], metavar="PERFORMER", help="scored, and not fitted")
    cli.add_argument("--steps", type=int, default=STEPS)
    cli.add_argument("--checkpoint", type=Path, default=Path("build/prior.pt"), help="a stopped run goes on from it")
    cli.add_argument("--output", type=Path, default=WEIGHTS)
    args = cli.parse_args()

    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    random = np.random.default_rng(1)
    clips = [clip for folder in args.folders for clip in read_folder(args.reader, folder)]
    fitted = [clip for clip in clips if clip.performer not in args.hold_out]
    unknown = set(args.hold_out) - {clip.performer for clip in clips}
    if unknown or not fitted:
        cli.error(f"no clip is by {', '.join(sorted(unknown))}" if unknown else "those folders have no BVH clip to fit")
    print(f"Fitting on {len(fitted)} clips", flush=True)

    prior = Prior()
    dealer = Dealer(fitted, make_clips(random, find_skeletons(fitted), MADE_UP_CLIPS), random)
    args.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    train(prior, dealer, args.steps, args.checkpoint, [clip for clip in clips if clip.performer in args.hold_out])
    args.output.write_text(as_c(prior))
    args.checkpoint.unlink()


if __name__ == "__main__":
    main()
