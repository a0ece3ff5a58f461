"""Finding papers by their words, with BM25."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import tantivy
from tantivy import Filter, Occur, Query

_QUERY_TERMS = 48
"""The commoner words of a long query cost most of the time and change little."""


def _analyser() -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    builder = builder.filter(Filter.remove_long(60)).filter(Filter.lowercase())
    for language in ("english", "russian"):
        builder = builder.filter(Filter.stopword(language)).filter(Filter.stemmer(language))
    return builder.build()


@contextmanager
def writing_words(folder: Path) -> Iterator[Callable[[int, str, int], object]]:
    """Gives a function that takes a paper's row, text and year."""
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("text", tokenizer_name="stems", index_option="freq")
    schema.add_integer_field("row", fast=True)
    schema.add_integer_field("year", fast=True)
    folder.mkdir()
    with _as_system_errors():
        index = tantivy.Index(schema.build(), str(folder))
        index.register_tokenizer("stems", _analyser())
        writer = index.writer(num_threads=1)

    def add(row: int, text: str, year: int) -> None:
        with _as_system_errors():
            writer.add_document(tantivy.Document(row=row, text=text, year=year))

    try:
        yield add
        with _as_system_errors():
            writer.commit()
    finally:
        # Also after a failure, or its threads would write to the folder while it is being deleted.
        with _as_system_errors():
            writer.wait_merging_threads()


class WordIndex:
    def __init__(self, folder: Path) -> None:
        with _as_system_errors():
            index = tantivy.Index.open(str(folder))
            index.config_reader(reload_policy="manual")
            self._schema = index.schema
            self._searcher = index.searcher()

    def search(self, text: str, top: int, until: int | None = None) -> list[int]:
        """Rows, best first."""
        clauses = [
            (Occur.Should, Query.boost_query(Query.term_query(self._schema, "text", term, "freq"), boost))
            for term, boost in self._telling_terms(text)
        ]
        if until is not None:
            later = Query.range_query(self._schema, "year", tantivy.FieldType.Integer, until + 1)
            clauses.append((Occur.MustNot, later))
        with _as_system_errors():
            hits = self._searcher.search(Query.boolean_query(clauses), top, count=False).hits
            rows = self._searcher.fast_field_values("row", [address for _, address in hits])
        return [int(row) for row in rows if row is not None]

    def _telling_terms(self, text: str) -> list[tuple[str, float]]:
        boosts = {term: math.sqrt(count) for term, count in Counter(_analyser().analyze(text)).items()}
        weights = {
            term: boost * math.log(1 + self._searcher.num_docs / papers)
            for term, boost in boosts.items()
            if (papers := self._searcher.doc_freq("text", term))
        }
        return [(term, boosts[term]) for term in sorted(weights, key=lambda term: -weights[term])[:_QUERY_TERMS]]


@contextmanager
def _as_system_errors() -> Iterator[None]:
    """tantivy reports a full disk or a damaged file as a ValueError."""
    try:
        yield
    except ValueError as error:
        raise OSError(None, str(error)) from error
