"""The card that goes with a keyword model."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version

from keywright.scoring.model import FORMAT, KeywordModel
from keywright.scoring.network import Network
from keywright.training.keywords.corpus import Paper
from keywright.training.keywords.evaluation import Figures, as_table


def write_card(model: KeywordModel, papers: Sequence[Paper], validation: Figures | None, credit: str) -> str:
    corpora = ", ".join(f"{name} ({count:,})" for name, count in Counter(paper.corpus for paper in papers).items())
    normal = model.thresholds["normal"]
    libraries = ", ".join(f"{name} {version(name)}" for name in ("keywright", "torch", "numpy", "onnxruntime"))
    figures = f"\n## Figures on the validation split\n\n{as_table(validation)}\n" if validation else ""
    lines = textwrap.fill(" ".join(credit.split()), 120, break_on_hyphens=False)
    thanks = f"\n## Credit\n\n{lines}\n" if credit else ""
    return f"""# Keyword model: {model.language}

Ranks the phrases of a scientific text as keywords, and judges the keywords that its author declared. It says
nothing about the quality of a paper. Made by `keywright train keywords`.

| | |
| --- | --- |
| Format | {FORMAT} |
| Encoder | {model.encoder}, frozen |
| Papers | {corpora} |
| Screen | {_describe(model.screen)} |
| Ranker | {_describe(model.ranker)} |
| Judge | {_describe(model.judge)} |
| Thresholds | doubtful under {normal.doubtful:.3f}, weak under {normal.weak:.3f} |
| Libraries | {libraries} |

The good keywords of training are the corpus's. The weak ones were planted by a program: other papers' keywords, and
phrases that many papers use but almost none lists. The model holds weights, and counts by hash, but no text.
{figures}{thanks}"""


def _describe(network: Network) -> str:
    sizes = [network.weights[0].shape[1], *(weight.shape[2] for weight in network.weights)]
    return f"{len(network.weights[0])} × MLP {'-'.join(map(str, sizes))} on {', '.join(network.features)}"
