"""Fits the gait and the motion prior on folders of BVH clips, and writes them as C. `make fit` runs it."""

from __future__ import annotations

import argparse
from pathlib import Path

import numpy as np
import torch
from clips import read_folder
from export import gaits_as_c, network_as_c
from gait import fit_gaits
from made_up import make_clips
from network import Prior
from takes import Dealer, find_skeletons
from train import train

STEPS = 30000
MADE_UP_CLIPS = 1200
SOURCES = Path(__file__).resolve().parents[2] / "src/body/estimate"


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("reader", type=Path, help="the built liblimber_fit.so")
    cli.add_argument("folders", type=Path, nargs="+", help="of BVH files, or of archives of them")
    cli.add_argument("--hold-out", nargs="+", default=[], metavar="PERFORMER", help="scored, and not fitted")
    cli.add_argument("--steps", type=int, default=STEPS)
    cli.add_argument("--checkpoint", type=Path, default=Path("build/prior.pt"), help="a stopped run goes on from it")
    cli.add_argument("--output", type=Path, default=SOURCES, help="the folder for the two files")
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

    gaits = fit_gaits(fitted)
    args.output.mkdir(parents=True, exist_ok=True)
    if all(len(each) >= 2 for each in gaits.values()):
        (args.output / "gait_strides.c").write_text(gaits_as_c(gaits))
    else:
        print("The gait is left as it is: it needs walks at two speeds or more, forward and backward.", flush=True)

    prior = Prior()
    dealer = Dealer(fitted, make_clips(random, find_skeletons(fitted), MADE_UP_CLIPS), random)
    args.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    train(prior, dealer, args.steps, args.checkpoint, [clip for clip in clips if clip.performer in args.hold_out])
    (args.output / "prior_weights.c").write_text(network_as_c(prior))
    args.checkpoint.unlink()


if __name__ == "__main__":
    main()
