"""`keywright train similarity`."""

from pathlib import Path
from typing import Any

import click

from keywright.cli.console import TerminalProgress, print_text, say
from keywright.cli.options import INPUT_FILE, device_option, examples
from keywright.settings import DeviceChoice


@click.command(
    epilog=examples(
        "keywright train similarity --out my-model --citations citations.jsonl",
        "keywright train similarity --out my-model --library zotero --fine-tune",
    )
)
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The model's folder.")
@click.option("--library", default="acl", show_default=True, help="The library whose papers make the pairs.")
@click.option("--citations", type=INPUT_FILE, help="JSON Lines with a paper's `id` and the ids that it `cites`.")
@click.option(
    "--other-papers",
    type=INPUT_FILE,
    multiple=True,
    help="JSON Lines with `title` and `abstract`: English papers from other fields, or Russian ones.",
)
@click.option(
    "--benchmark",
    "benchmarks",
    type=INPUT_FILE,
    multiple=True,
    help="JSON Lines with texts `a` and `b` and their `score` from 0 to 1, for the card's figures.",
)
@click.option(
    "--anchors", type=click.IntRange(10), default=2_000, show_default=True, help="How many papers the pairs start from."
)
@click.option("--fine-tune", is_flag=True, help="Train the encoder too. This takes hours without a GPU.")
@click.option("--epochs", type=click.IntRange(1), default=8, show_default=True, help="Of fine-tuning.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="For every random choice.")
@click.option("--credit", default="", help="Whose the data is, for the model card.")
@device_option
def command(out: Path, device: DeviceChoice | None, **recipe: Any) -> None:
    """Train the model that finds related papers."""
    from keywright.library import ACL, ensure_acl
    from keywright.training.caching import training_encoders
    from keywright.training.similarity.card import figures_table
    from keywright.training.similarity.recipe import Recipe
    from keywright.training.similarity.train import train

    progress = TerminalProgress()
    if recipe["library"] == ACL:
        ensure_acl(progress)
    results = train(Recipe(**recipe), out, training_encoders(device, progress), progress)
    print_text(figures_table(results))
    say(f'To use the model, put `similarity-model = "{out.as_posix()}"` in keywright.toml.')
