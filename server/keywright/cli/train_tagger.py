"""`keywright train tagger`."""

from pathlib import Path

import click

from keywright.cli.console import TerminalProgress, print_text
from keywright.cli.options import INPUT_FILE, examples


@click.command(epilog=examples("keywright train tagger train.conllu --out en.crfsuite --test dev.conllu"))
@click.argument("treebanks", nargs=-1, required=True, type=INPUT_FILE)
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The tagger's file.")
@click.option("--test", multiple=True, type=INPUT_FILE, help="A treebank to report the accuracy on.")
def command(treebanks: tuple[Path, ...], out: Path, test: tuple[Path, ...]) -> None:
    """Train the fast part-of-speech tagger on CoNLL-U files."""
    from keywright.backends.crf_tagger import CrfTagger
    from keywright.training.tagger import accuracy, read_treebank, train_tagger

    with TerminalProgress().task("Training the tagger"):
        train_tagger([sentence for treebank in treebanks for sentence in read_treebank(treebank)], out)
    for treebank in test:
        print_text(f"{treebank.name}: {accuracy(CrfTagger(out), read_treebank(treebank)):.1%} of tags right")
