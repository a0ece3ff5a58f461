"""`keywright evaluate`."""

from pathlib import Path

import click

from keywright.cli.console import TerminalProgress, print_json, print_text
from keywright.cli.options import INPUT_FILE, device_option, examples, format_option
from keywright.errors import KeywrightError
from keywright.settings import DeviceChoice, Settings


@click.command(epilog=examples("keywright evaluate held-out.jsonl", "keywright evaluate papers.jsonl --model my-model"))
@click.argument("corpora", nargs=-1, required=True, type=INPUT_FILE)
@click.option(
    "--model", type=click.Path(exists=True, file_okay=False, path_type=Path), help="By default, the shipped one."
)
@click.option("--split", default="test", show_default=True, help="Which records to use, where they name a split.")
@format_option("text", "json")
@device_option
def command(
    corpora: tuple[Path, ...], model: Path | None, split: str, output_format: str, device: DeviceChoice | None
) -> None:
    """Measure a keyword model on a corpus."""
    from keywright.scoring.kits import Kit, Kits
    from keywright.scoring.model import KeywordModel
    from keywright.training.caching import training_encoders
    from keywright.training.keywords.corpus import read_papers
    from keywright.training.keywords.evaluation import as_table, evaluate

    encoders = training_encoders(device, TerminalProgress())
    own = Kit.of(KeywordModel.load(model), encoders) if model else None
    papers = read_papers(corpora, split, own.model.language if own else None)
    if not papers:
        raise KeywrightError(f"found no paper with both text and keywords in the {split} split")
    kit = own or Kits(encoders).find(papers[0].prose.language, Settings())
    if kit is None:
        raise KeywrightError(f'no shipped model is for the language "{papers[0].prose.language}": give --model')
    figures = evaluate(kit, papers)
    if output_format == "json":
        print_json([{"corpus": corpus, **row} for corpus, row in figures.items()])
    else:
        print_text(as_table(figures))
