"""Training the encoder together with the network, end to end, as the published method does."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch
import transformers
from sentence_transformers import SentenceTransformer
from torch import Tensor
from torch.nn import functional

from keywright.backends.encoder import ENGLISH
from keywright.backends.encoder_files import torch_folder
from keywright.progress import Progress
from keywright.related.model import TEXT_TOKENS
from keywright.related.text import Text
from keywright.training.similarity.data import Pair
from keywright.training.similarity.network import Siamese

LEARNING_RATE = 2e-6
WEIGHT_DECAY = 1e-5

_BATCH = 16
_NETWORK_LEARNING_RATE = 1e-4


def fine_tune(
    network: Siamese, pairs: Sequence[Pair], wording: Tensor, epochs: int, device: str, target: Path, progress: Progress
) -> Siamese:
    """Saves the encoder in `target`, and gives a trained copy of the network: a failed attempt changes nothing."""
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    encoder = SentenceTransformer(str(torch_folder(ENGLISH, progress)), device=device, local_files_only=True)
    encoder.max_seq_length = TEXT_TOKENS
    grades, wording = torch.tensor([pair.grade for pair in pairs], device=device), wording.to(device)
    network = deepcopy(network).to(device).train()
    encoder.train()
    groups: list[dict[str, Any]] = [
        {"params": encoder.parameters()},
        {"params": network.parameters(), "lr": _NETWORK_LEARNING_RATE},
    ]
    optimiser = torch.optim.Adam(groups, LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    batches = [rows.tolist() for _ in range(epochs) for rows in torch.split(torch.randperm(len(pairs)), _BATCH)]
    with progress.task(f"Fine-tuning the encoder on the device {device}") as advance:
        for done, rows in enumerate(batches, start=1):
            one = _encode(encoder, [pairs[row].one for row in rows])
            other = _encode(encoder, [pairs[row].other for row in rows])
            optimiser.zero_grad()
            torch.autograd.backward(network.squared_error(one, other, wording[rows], grades[rows]))
            optimiser.step()
            advance(done, len(batches))
    encoder.save(str(target), create_model_card=False)
    return network.cpu()


def _encode(encoder: SentenceTransformer, texts: Sequence[Text]) -> Tensor:
    batch = encoder.tokenizer(
        [text.whole for text in texts], padding=True, truncation=True, max_length=TEXT_TOKENS, return_tensors="pt"
    )
    return functional.normalize(encoder(dict(batch.to(encoder.device)))["sentence_embedding"], dim=-1)
