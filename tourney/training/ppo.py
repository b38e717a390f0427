"""Proximal policy optimisation over masked actions, for any game."""

from collections.abc import Iterator
from typing import Final

import torch
from torch import Tensor

from tourney.training.course import Lesson

_CLIP: Final = 0.2
_MOST_GRADIENT: Final = 1.0


def policy_loss(
    scores: Tensor, chosen: Tensor, old_log_chances: Tensor, advantages: Tensor, entropy: float
) -> Tensor:
    """`scores` has a row for each decision, with a very low score where an action is masked."""
    log_chances = scores.log_softmax(1)
    ratio = (log_chances.gather(1, chosen[:, None])[:, 0] - old_log_chances).exp()
    gain = torch.min(ratio * advantages, ratio.clamp(1 - _CLIP, 1 + _CLIP) * advantages)
    doubt = -(log_chances.exp() * log_chances).sum(1)
    return -(gain + entropy * doubt).mean()


def minibatches(lesson: Lesson, rows: int, size: int, epochs: int = 1) -> Iterator[Tensor]:
    """Shuffled row numbers, in batches of about `size`."""
    shuffler = torch.Generator().manual_seed(lesson.seed)
    for _ in range(epochs):
        order = torch.randperm(rows, generator=shuffler).to(lesson.device)
        yield from order.tensor_split(max(1, rows // size))


def descend(lesson: Lesson, loss: Tensor) -> None:
    lesson.optimizer.zero_grad()
    torch.autograd.backward(loss)
    torch.nn.utils.clip_grad_norm_(lesson.network.parameters(), _MOST_GRADIENT)
    lesson.optimizer.step()
