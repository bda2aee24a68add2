"""Trains the skimmer's layers with PyTorch, which nothing else needs."""

import random
from collections.abc import Iterator, Sequence
from statistics import mean
from typing import Any

import numpy as np
import torch
from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines.skimmer.network import HEIGHT, STEP, Values

from training.skimmer.layers import LAYERS

BATCH = 24
RATE, DECAY = 3e-3, 0.03
WIDTHS = 32  # pixels; each new width of a batch costs PyTorch a new plan

Examples = Sequence[tuple[Grey, list[int]]]


def fit(examples: Examples, steps: int) -> tuple[list[tuple[Values, Values]], float]:
    """Each layer's kernel and bias, and the loss over the last steps."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    stages = _stages().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(stages.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=steps, pct_start=0.05)
    losses = []
    for _, batch in zip(range(steps), _batches(examples), strict=False):
        loss = _loss(stages, batch)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(stages.parameters(), 2)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if len(losses) % 500 == 0:
            print(f"step {len(losses)} of {steps}: loss {mean(losses[-500:]):.3f}", flush=True)
    return list(map(_weights_of, stages.eval())), mean(losses[-500:])


def _stages() -> Any:
    stages, channels = torch.nn.ModuleList(), 1
    for layer in LAYERS:
        stage = [torch.nn.Conv2d(channels, layer.channels, layer.kernel, layer.stride, layer.padding)]
        stage += [] if layer is LAYERS[-1] else [torch.nn.BatchNorm2d(layer.channels), torch.nn.ReLU(inplace=True)]
        stages.append(torch.nn.Sequential(*stage))
        channels = layer.channels
    return stages


def _batches(examples: Examples) -> Iterator[Examples]:
    """Lines of about one width go together."""
    chance = random.Random(0)
    while True:
        ordered = sorted(examples, key=lambda example: (-example[0].shape[1] // WIDTHS, chance.random()))
        batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
        yield from chance.sample(batches, len(batches))


def _loss(stages: Any, batch: Examples) -> Any:
    lines = np.zeros((len(batch), 1, HEIGHT, -(-batch[0][0].shape[1] // WIDTHS) * WIDTHS), np.float32)
    for place, (line, _) in zip(lines, batch, strict=True):
        place[0, :, : line.shape[1]] = line / 255
    values = torch.from_numpy(lines).contiguous(memory_format=torch.channels_last)
    with torch.autocast("cpu", torch.bfloat16):
        for layer, stage in zip(LAYERS, stages, strict=True):
            values = stage(values) + values if layer.adds_its_input else stage(values)
    return torch.nn.functional.ctc_loss(
        values[:, :, 0].float().permute(2, 0, 1).log_softmax(2),
        torch.tensor([each for _, classes in batch for each in classes]),
        [line.shape[1] // STEP for line, _ in batch],
        [len(classes) for _, classes in batch],
        zero_infinity=True,
    )


def _weights_of(stage: Any) -> tuple[Values, Values]:
    fused = torch.nn.utils.fuse_conv_bn_eval(stage[0], stage[1]) if len(stage) > 1 else stage[0]
    return fused.weight.detach().numpy(), fused.bias.detach().numpy()
