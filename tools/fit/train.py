"""Trains the network on streams of takes, carrying its memory from one batch to the next as a running body does."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import torch
from clips import Clip
from loss import Batch, into_room, judge, total
from network import REMEMBERED, Prior
from takes import Dealer, Take, plain_take
from torch import Tensor

STREAMS, TICKS = 96, 40  # In a batch.
POOLED_TAKES, USES_OF_A_TAKE = 2500, 3  # A take costs as much to make as to learn from, so each is used again.
FRESH_SHARE = 0.75  # Of takes. The rest begin with the last one's memory, which teaches the network to let go of it.
MATRIX_RATE, OTHER_RATE, WEIGHT_DECAY = 0.005, 0.0015, 0.04
WARM_UP_STEPS = 100
QUANTIZED_SHARE = 0.08  # Of the steps, at the end.
STEPS_TO_REPORT = 2000
UNSCORED_TICKS = 8  # At the start of a clip.


def pad(take: Take, ticks: int) -> Take:
    """To a whole number of that many ticks, marking those that are real."""
    count = len(take["inputs"])
    index = np.arange(-(-count // ticks) * ticks)
    padded = {name: values[np.minimum(index, count - 1)].astype(np.float32) for name, values in take.items()}
    return padded | {"valid": (index < count).astype(np.float32)}


def collate(takes: list[Take]) -> Batch:
    """The inputs have time first, and all else has loss.py's order."""
    batch = {name: torch.from_numpy(np.stack([take[name] for take in takes], 1)) for name in takes[0]}
    order = {name: (*range(values.dim() - 1, 1, -1), 0, 1) for name, values in batch.items()} | {"inputs": (0, 1, 2)}
    return {name: values.permute(order[name]).contiguous() for name, values in batch.items()}


class Streams:
    def __init__(self, dealer: Dealer) -> None:
        self.dealer = dealer
        self.pool = [pad(dealer.deal(), TICKS) for _ in range(POOLED_TAKES)]
        self.left: list[Take] = [{"valid": np.zeros(0)} for _ in range(STREAMS)]

    def draw(self) -> Take:
        index = self.dealer.random.integers(POOLED_TAKES)
        if self.dealer.chance(1 / USES_OF_A_TAKE):
            self.pool[index] = pad(self.dealer.deal(), TICKS)
        return self.pool[index]

    def next(self) -> tuple[Batch, Tensor]:
        """Also says which streams have begun a new take."""
        is_new = [len(take["valid"]) == 0 for take in self.left]
        takes = [self.draw() if new else take for take, new in zip(self.left, is_new)]
        self.left = [{name: values[TICKS:] for name, values in take.items()} for take in takes]
        batch = collate([{name: values[:TICKS] for name, values in take.items()} for take in takes])
        return batch, torch.tensor(is_new)


def score(prior: Prior, clips: list[Clip], roles: int) -> dict[str, float]:
    """Mean faults on whole clips, before any foot lock."""
    prior.eval()
    sums: dict[str, float] = {}
    for clip in clips:
        batch = collate([pad(plain_take(clip, roles), 1)])
        with torch.no_grad():
            even, odd, _ = prior(batch["inputs"], (torch.zeros(1, 2 * REMEMBERED),) * 2)
            rows = into_room(even, odd, batch["heading"])
            faults = judge(torch.cat([rows[:, :1], rows[:, :1], rows], 1), batch)
        for name, values in (faults | {"ticks": batch["valid"]}).items():
            sums[name] = sums.get(name, 0) + float(values[UNSCORED_TICKS:].sum())
    prior.train()
    return {name: value / sums["ticks"] for name, value in sums.items()}


def report(prior: Prior, held_out: list[Clip]) -> None:
    for performer in sorted({clip.performer for clip in held_out}):
        clips = [clip for clip in held_out if clip.performer == performer]
        three, four = score(prior, clips, 3), score(prior, clips, 4)
        print(f"  {performer}: {100 * three['joints']:.2f} cm from three points, elbows {100 * three['elbows']:.2f},"
              f" {100 * four['joints']:.2f} from four", flush=True)


def train(prior: Prior, dealer: Dealer, steps: int, checkpoint: Path, held_out: list[Clip]) -> None:
    """Goes on from the checkpoint, if there is one."""
    matrices = [weights for name, weights in prior.named_parameters() if weights.dim() == 2 and "answer" not in name]
    others = [weights for weights in prior.parameters() if all(weights is not matrix for matrix in matrices)]
    optimizers = {
        MATRIX_RATE: torch.optim.Muon(matrices, MATRIX_RATE, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        OTHER_RATE: torch.optim.AdamW(others, OTHER_RATE, (0.9, 0.99), weight_decay=0),
    }
    parts = [prior, *optimizers.values()]
    first = 0
    if checkpoint.exists():
        first, *states = torch.load(checkpoint)
        for part, state in zip(parts, states):
            part.load_state_dict(state)

    streams, losses = Streams(dealer), []
    memory = (torch.zeros(STREAMS, 2 * REMEMBERED),) * 2
    earlier = None
    for step in range(first, steps):
        for layer in prior.layers().values():
            layer.is_quantized = step >= (1 - QUANTIZED_SHARE) * steps
        batch, is_new = streams.next()
        kept = ~(is_new & (torch.rand(STREAMS) < FRESH_SHARE))[:, None]
        even, odd, memory = prior(batch["inputs"], (memory[0] * kept, memory[1] * kept))
        rows = into_room(even, odd, batch["heading"])
        starting = rows[:, :1].expand(-1, 2, -1)
        rows = torch.cat([starting if earlier is None else torch.where(is_new, starting, earlier), rows], 1)
        earlier = rows[:, -2:].detach()
        loss = total(judge(rows, batch), batch)
        prior.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(prior.parameters(), 0.3)
        for rate, optimizer in optimizers.items():
            optimizer.param_groups[0]["lr"] = rate * min((step + 1) / WARM_UP_STEPS, 1.25 * (1 - step / steps), 1)
            optimizer.step()
        losses.append(loss.item())
        if (step + 1) % STEPS_TO_REPORT == 0 or step + 1 == steps:
            print(f"Step {step + 1} of {steps}: loss {np.mean(losses[-200:]):.4f}", flush=True)
            torch.save([step + 1, *(part.state_dict() for part in parts)], checkpoint)
    report(prior, held_out)
