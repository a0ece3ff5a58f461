"""`keywright train keywords`."""

from dataclasses import replace
from pathlib import Path

import click

from keywright.cli.console import TerminalProgress, print_text, say
from keywright.cli.options import INPUT_FILE, device_option, examples
from keywright.settings import DeviceChoice


@click.command(
    epilog=examples(
        "keywright train keywords papers.jsonl --out my-model",
        "keywright train keywords zotero.bib --language de --out my-model",
    )
)
@click.argument("corpora", nargs=-1, required=True, type=INPUT_FILE)
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The model's folder.")
@click.option("--language", help="An ISO 639-1 code. By default it is read from the corpus, or detected.")
@click.option("--encoder", help="A model on the Hugging Face hub. By default the one for the language.")
@click.option("--tagger", type=click.Choice(["auto", "stanza"]), default="auto", help="Who finds parts of speech.")
@click.option(
    "--recipe",
    type=click.Choice(["keywright", "published"]),
    default="keywright",
    help="Ours, or the 29 features and the network of Nguyen and Zaslavskiy.",
)
@click.option("--without", multiple=True, metavar="FEATURE", help="Leave a feature out of the ranker.")
@click.option("--hold-out", multiple=True, type=INPUT_FILE, help="A corpus whose titles must not be trained on.")
@click.option("--credit", default="", help="Whose the data is, for the model card.")
@device_option
def command(
    corpora: tuple[Path, ...],
    out: Path,
    language: str | None,
    encoder: str | None,
    tagger: str,
    recipe: str,
    without: tuple[str, ...],
    hold_out: tuple[Path, ...],
    credit: str,
    device: DeviceChoice | None,
) -> None:
    """Train a keyword model on JSON Lines or BibTeX files."""
    from keywright.scoring.kits import Kit
    from keywright.training.caching import training_encoders
    from keywright.training.keywords.card import write_card
    from keywright.training.keywords.corpus import read_papers
    from keywright.training.keywords.evaluation import as_table, evaluate
    from keywright.training.keywords.pipeline import train
    from keywright.training.keywords.recipe import RECIPES

    plan = replace(RECIPES[recipe].without(without), encoder=encoder, tagger=tagger)
    out.mkdir(parents=True, exist_ok=True)  # Fail now, rather than after the training.
    encoders = training_encoders(device, TerminalProgress())
    papers = read_papers(corpora, "train", language, hold_out)
    model = train(papers, plan, encoders)
    model.save(out)
    validation = read_papers(corpora, "validation", model.language)
    figures = evaluate(Kit.of(model, encoders), validation) if validation else None
    (out / "README.md").write_text(write_card(model, papers, figures, credit), encoding="utf-8")
    if figures:
        print_text(as_table(figures))
    say(f'To use the model, put `keyword-model = "{out.as_posix()}"` in keywright.toml.')
