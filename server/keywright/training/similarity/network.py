"""The Siamese network in torch. `related.model` runs the same arithmetic with NumPy."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from keywright.backends.encoder import Vectors
from keywright.related.model import BLOCK_GAIN, LEAK, SHARES

_HIDDEN = 256
_DROPOUT = 0.1
_INPUT_DROPOUT = 0.2


class Siamese(nn.Module):
    """It starts as the identity, and so as the encoder's own cosine."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.linear = nn.Linear(width, width, bias=False)
        self.hidden = nn.Linear(width, _HIDDEN)
        self.norm = nn.LayerNorm(_HIDDEN)
        self.output = nn.Linear(_HIDDEN, width)
        self.curves = nn.Parameter(torch.tensor([[1.5, 0.0], [1.5, -0.5]]))
        for parameter in (self.linear.weight, *self.output.parameters()):
            nn.init.zeros_(parameter)

    def forward(self, vectors: Tensor) -> Tensor:
        noisy = functional.dropout(vectors, _INPUT_DROPOUT, self.training)
        hidden = functional.leaky_relu(self.norm(self.hidden(noisy)), LEAK)
        block = self.output(functional.dropout(hidden, _DROPOUT, self.training))
        return functional.normalize(vectors + self.linear(noisy) + BLOCK_GAIN * block, dim=-1)

    def squared_error(self, one: Tensor, other: Tensor, wording: Tensor, grades: Tensor) -> Tensor:
        """Of both scores: that within a language, and that across two, which can't use the wording."""
        meaning = (self(one) * self(other)).sum(-1)
        both = torch.stack([closeness(meaning, wording), meaning], dim=-1)
        scores = torch.sigmoid(self.curves[:, 0] * torch.logit(both, eps=1e-4) + self.curves[:, 1])
        return functional.mse_loss(scores, grades[:, None].expand_as(scores))

    def arrays(self) -> dict[str, Vectors]:
        """By their names in `Weights`."""
        tensors = {
            "linear": self.linear.weight.T,
            "hidden": self.hidden.weight.T,
            "hidden_bias": self.hidden.bias,
            "norm_gain": self.norm.weight,
            "norm_bias": self.norm.bias,
            "output": self.output.weight.T,
            "output_bias": self.output.bias,
            "curves": self.curves,
        }
        return {name: tensor.detach().cpu().numpy() for name, tensor in tensors.items()}


def closeness(meaning: Tensor, wording: Tensor) -> Tensor:
    """`wording` is the part that shared words and word pairs give, with their shares applied."""
    return SHARES[0] * meaning + wording
