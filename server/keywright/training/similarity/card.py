"""The model card, written from the recipe and the measured figures."""

from collections.abc import Mapping
from importlib.metadata import version
from textwrap import fill

from keywright.backends.encoder import ENGLISH, MULTILINGUAL
from keywright.library import ACL, Manifest
from keywright.related.model import FORMAT, TEXT_TOKENS
from keywright.training.similarity.evaluation import Result
from keywright.training.similarity.pairs import GRADES
from keywright.training.similarity.recipe import Recipe

CARD_FILE = "README.md"

_ANTHOLOGY_CREDIT = """
The [ACL Anthology](https://aclanthology.org) is the work of its authors and volunteers: CC BY 4.0 from 2016, and
CC BY-NC-SA before. The near-copy detector also learns from model-written rewordings of its abstracts.
"""


def write_card(recipe: Recipe, library: Manifest, pairs: int, results: Mapping[str, Result]) -> str:
    encoder = f"fine-tuned for {recipe.epochs} epochs" if recipe.fine_tune else "frozen"
    credit = f"\n{fill(recipe.credit, 120)}\n" if recipe.credit else ""
    libraries = ", ".join(f"{name} {version(name)}" for name in ("keywright", "torch", "onnxruntime"))
    return f"""# Similarity model

Scores two scientific texts from 0 to 1, symmetrically, and tells a near-copy from a neighbour. It follows Sarkar,
Sarkar, Ansar and Chakrabarti, "An Approach for Evaluating Semantic Similarity in Research Papers via Siamese BERT
Architecture". The file holds weights and hashed counts of words, and no text. `keywright train similarity` wrote it
and this card.

| | |
|---|---|
| Format | {FORMAT} |
| Encoder | {ENGLISH}, {encoder}, {TEXT_TOKENS} tokens |
| For Russian | {MULTILINGUAL}, through a linear map |
| Library | {recipe.library}, {library.papers:,} papers |
| Citations | {recipe.citations.name if recipe.citations else "none"} |
| Other papers | {", ".join(path.name for path in recipe.other_papers) or "none"} |
| Graded pairs | {pairs:,}, graded by their kind: {", ".join(f"{kind} {grade}" for kind, grade in GRADES.items())} |
| Seed | {recipe.seed} |
| Made with | {libraries} |
{_ANTHOLOGY_CREDIT if recipe.library == ACL else ""}{credit}
## Agreement with graded pairs

{figures_table(results)}

No person graded the held-out pairs, so they show only that the scale was learned.

## Limits

It compares titles and abstracts, not whole papers. A high score says that two texts are alike, not why.
"""


def figures_table(results: Mapping[str, Result]) -> str:
    rows = [
        f"| {name} | {result.pairs:,} | {scorer} | {each.pearson:.3f} | {each.spearman:.3f} | {each.mean_error:.3f} |"
        for name, result in results.items()
        for scorer, each in (("this model", result.model), ("plain cosine", result.cosine))
    ]
    return "\n".join(["| Set | Pairs | Score | Pearson | Spearman | MAE |", "|---|---|---|---|---|---|", *rows])
