"""Time keywright beside its peers, and print the tables of docs/benchmarks.md.

Each measurement of keywright starts with an empty embedding cache. The installed encoders and libraries are used.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path

import commands
import embedding
import extractors
import latency
import server
from measuring import new_home, print_table
from samples import Data


def tables(keybert_every):
    return {
        "extractors": (extractors.COLUMNS, partial(extractors.rows, keybert_every=keybert_every)),
        "latency": (latency.COLUMNS, latency.rows),
        "server": (server.COLUMNS, server.rows),
        "memory": (server.MEMORY_COLUMNS, server.memory_rows),
        "commands": (commands.COLUMNS, commands.rows),
        "training": (commands.COLUMNS, commands.training_rows),
        "first-use": (latency.COLUMNS, commands.first_use_rows),
        "embedding": (embedding.COLUMNS, embedding.rows),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora that docs/models.md describes")
    parser.add_argument("--keybert-every", type=int, default=1, help="give KeyBERT only every nth paper")
    parser.add_argument("--only", nargs="+", choices=tables(1), help="print only these tables")
    options = parser.parse_args()
    data = Data(options.data)
    with tempfile.TemporaryDirectory() as scratch, new_home(Path(scratch, "home").resolve(), "encoders", "libraries"):
        for name, (columns, rows) in tables(options.keybert_every).items():
            if not options.only or name in options.only:
                print_table(columns, rows(data, Path(scratch, name).resolve()))


if __name__ == "__main__":
    main()
