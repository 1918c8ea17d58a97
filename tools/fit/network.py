"""The motion prior's network, which is mirror-symmetric by construction. src/body/estimate/network.c runs it.

A mirror leaves even values as they are and negates odd ones. Units come in twins that a mirror swaps: one adds what a
layer makes of its odd inputs to what it makes of the even ones, and the other subtracts it.
"""

from __future__ import annotations

import torch
from inputs import EVEN_INPUTS, ODD_INPUTS
from torch import Tensor, nn

# The outputs, in order. Vectors are in the heading's axes, and a side's are mirrored to look like the right's.
MIDDLE_VECTORS = {
    "pelvis_up": (0, 1, 0), "chest_up": (0, 1, 0), "neck_up": (0, 1, 0),
    "pelvis_back": (0, 0, 1), "chest_back": (0, 0, 1), "neck_back": (0, 0, 1), "bulge": (0, 0, 0),
}
SIDE_VECTORS = {
    "collar": (0, 0, 0), "elbow": (0.5, -0.5, 0.7), "wrist": (0.08, -0.45, -0.1), "ankle": (0.03, 0.01, 0),
    "knee": (0.1, 0, -1), "foot_up": (0, 1, 0), "foot_back": (0, 0, 1), "landing": (0, 0, 0),
}
POSTURES = 6
MIDDLE_SCALARS = POSTURES + 1  # And how familiar the input is. All are logits.
SIDE_SCALARS = 2  # The logit of contact, and the knee's least bend.
SIDE_OUTPUTS = 3 * len(SIDE_VECTORS) + SIDE_SCALARS
EVEN_OUTPUTS = 2 * len(MIDDLE_VECTORS) + MIDDLE_SCALARS + SIDE_OUTPUTS
ODD_OUTPUTS = len(MIDDLE_VECTORS) + SIDE_OUTPUTS

# Twins in each layer.
EMBEDDED, REMEMBERED, MIXED, REFINED = 96, 64, 128, 112
DROPOUT = 0.08
LARGEST_WEIGHT = 127

Memory = tuple[Tensor, Tensor]  # The LSTM's output and its cells.


def quantize(weights: Tensor) -> tuple[Tensor, Tensor]:
    """Eight-bit weights, and the scale of each row."""
    scale = weights.abs().amax(1, keepdim=True).clamp(min=1e-12) / LARGEST_WEIGHT
    return (weights / scale).round(), scale


def for_both(own: Tensor, twin: Tensor) -> Tensor:
    """The matrix that takes units and then their twins to the same."""
    return torch.cat([torch.cat([own, twin], -1), torch.cat([twin, own], -1)], -2)


class Layer(nn.Module):
    def __init__(self, even_inputs: int, odd_inputs: int, even_outputs: int, odd_outputs: int, gain: float = 1) -> None:
        super().__init__()
        self.even = nn.Parameter(torch.randn(even_outputs, even_inputs) * gain / even_inputs**0.5)
        self.odd = nn.Parameter(torch.randn(odd_outputs, odd_inputs) * gain / odd_inputs**0.5)
        self.bias = nn.Parameter(torch.zeros(even_outputs))
        self.is_quantized = False

    def weights(self) -> list[Tensor]:
        """Once quantized, they are those that C will have, and learn as if they were not."""
        both: list[Tensor] = [self.even, self.odd]
        return [w + (torch.mul(*quantize(w)) - w).detach() for w in both] if self.is_quantized else both

    def for_twins(self) -> tuple[Tensor, Tensor]:
        """The weights on a unit's own side and on its twin's. Even and odd values are half their sum and difference."""
        even, odd = self.weights()
        return (even + odd) / 2, (even - odd) / 2

    def between_twins(self, units: Tensor) -> Tensor:
        return nn.functional.linear(units, for_both(*self.for_twins()), self.bias.repeat(2))


class Prior(nn.Module):
    """A dense layer, an LSTM, and two dense layers over both."""

    def __init__(self) -> None:
        super().__init__()
        seen = EMBEDDED + REMEMBERED
        self.embed = Layer(EVEN_INPUTS, ODD_INPUTS, EMBEDDED, EMBEDDED, 1.5)
        self.gates = Layer(seen, seen, 4 * REMEMBERED, 4 * REMEMBERED)
        self.mix = Layer(seen, seen, MIXED, MIXED, 1.5)
        self.refine = Layer(MIXED, MIXED, REFINED, REFINED, 1.5)
        self.answer = Layer(REFINED, REFINED, EVEN_OUTPUTS, ODD_OUTPUTS, 0.02)
        middle = torch.tensor(list(MIDDLE_VECTORS.values()))[:, 1:].flatten()
        sides = torch.tensor(list(SIDE_VECTORS.values())).flatten()
        self.answer.bias.data = torch.cat([middle, torch.zeros(MIDDLE_SCALARS), sides, torch.zeros(SIDE_SCALARS)])
        self.gates.bias.data[REMEMBERED:2 * REMEMBERED] = torch.linspace(0, 3, REMEMBERED)  # Of forgetting.

    def layers(self) -> dict[str, Layer]:
        return {name: layer for name, layer in self.named_children() if isinstance(layer, Layer)}

    def remember(self, embedded: Tensor, memory: Memory) -> tuple[Tensor, Memory]:
        own, twin = (weights.view(4, REMEMBERED, -1) for weights in self.gates.for_twins())
        matrices = [for_both(own[..., part], twin[..., part]) for part in (slice(EMBEDDED), slice(EMBEDDED, None))]
        bias = self.gates.bias.view(4, -1).repeat(1, 2).flatten()
        weights = [w.to(embedded.dtype) for w in (*(m.flatten(0, 1) for m in matrices), bias, torch.zeros_like(bias))]
        start = [part[None].to(embedded.dtype) for part in memory]
        outputs, last, cells = torch.lstm(embedded, start, weights, True, 1, 0, self.training, False, False)
        return outputs, (last[0].detach().float(), cells[0].detach().float())

    def forward(self, inputs: Tensor, memory: Memory) -> tuple[Tensor, Tensor, Memory]:
        """From (ticks, takes, inputs) to the even and the odd outputs."""
        with torch.autocast("cpu", enabled=self.training):
            even, odd = self.embed.weights()
            matrix = torch.cat([torch.cat([even, odd], 1), torch.cat([even, -odd], 1)])
            embedded = nn.functional.linear(inputs, matrix, self.embed.bias.repeat(2)).relu()
            remembered, memory = self.remember(embedded, memory)
            pairs = zip(embedded.chunk(2, -1), remembered.chunk(2, -1))
            both = torch.cat([part for pair in pairs for part in pair], -1)
            if self.training:  # One draw for all of a take's ticks, so that the noise is not taken for jitter.
                both = both * nn.functional.dropout(torch.ones_like(both[:1]), DROPOUT)
            units = self.refine.between_twins(self.mix.between_twins(both).relu()).relu()
        unit, twin = units.float().chunk(2, -1)
        even, odd = self.answer.weights()
        return (unit + twin) / 2 @ even.T + self.answer.bias, (unit - twin) / 2 @ odd.T, memory
