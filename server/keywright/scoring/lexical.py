"""Features of candidates that need no encoder, computed for all of a document's at once."""

import numpy as np
from numpy.typing import NDArray

from keywright.phrases.candidates import LONGEST, Candidates
from keywright.phrases.document import NOUNS, TAG, Document
from keywright.phrases.keys import Indices, Keys
from keywright.phrases.prose import Zone
from keywright.scoring.glossary import Floats, Glossary
from keywright.scoring.network import Features

_MODIFIERS = [TAG["ADJ"], TAG["PTCP"]]
_TERM_TAGS = np.array([TAG[name] for name in ("NOUN", "PROPN", "ADJ", "PTCP", "X", "NUM")])
_OPENING_WORDS = 400


def lexical_features(candidates: Candidates, glossary: Glossary) -> Features:
    return {
        **_published(candidates, glossary),
        "frequency": _frequency(candidates),
        "position": _position(candidates),
        "wholeness": _wholeness(candidates),
        "form": _form(candidates),
        "words": _words(candidates, glossary),
        "context": _context(candidates, glossary),
        "usage": usage(candidates.keys, glossary),
        "size": np.tile(size(candidates.document), (len(candidates), 1)),
    }


def usage(keys: Keys, glossary: Glossary) -> Floats:
    """How common each phrase is in other papers, and how often it is their keyword."""
    head, body = glossary.head[keys], glossary.body[keys]
    return np.column_stack([
        *(glossary.head.commonness(head), np.log1p(head.chosen), head.rate),
        *(glossary.body.commonness(body), np.log1p(body.chosen), body.rate),
        np.log1p(glossary.listed[keys].chosen),
    ])  # fmt: skip


def size(document: Document) -> Floats:
    title, abstract = np.bincount(document.zone, minlength=len(Zone))[: Zone.HEADING]
    return np.log1p([title, abstract, document.body_words])


def _published(candidates: Candidates, glossary: Glossary) -> Features:
    """The four that the published method puts beside the curve, each in 0..1."""
    mentions, tokens = candidates.mentions, len(candidates.document)
    papers = glossary.body if glossary.body.papers > glossary.head.papers / 2 else glossary.head
    return {
        "length": mentions.length[candidates.example] / LONGEST,
        "tf": candidates.count / tokens,
        "df": papers[candidates.keys].seen / max(papers.papers, 1),
        "first": 1 - candidates.most(tokens - mentions.start) / tokens,
    }


def _frequency(candidates: Candidates) -> Floats:
    document, mentions = candidates.document, candidates.mentions
    zone = document.zone[mentions.start]
    count = candidates.count
    length = mentions.length[candidates.example]
    highest_of_length = np.ones(LONGEST + 1)
    np.maximum.at(highest_of_length, length, count)
    more_frequent = len(count) - np.searchsorted(np.sort(count), count, side="right")
    return np.column_stack([
        *(np.log1p(candidates.total(zone == wanted)) for wanted in (Zone.TITLE, Zone.ABSTRACT, Zone.HEADING)),
        np.log(count),
        np.log(count / len(document)),
        np.log(count / highest_of_length[length]),
        np.log1p(more_frequent),
    ])  # fmt: skip


def _position(candidates: Candidates) -> Floats:
    document, start = candidates.document, candidates.mentions.start
    tokens = len(document)
    place = start / tokens
    first = tokens - candidates.most(tokens - start)
    title_ends, abstract_ends = (int(np.sum(document.zone <= zone)) for zone in (Zone.TITLE, Zone.ABSTRACT))
    in_abstract = (start >= title_ends) & (start < abstract_ends)
    opening = (start >= abstract_ends) & (start < abstract_ends + _OPENING_WORDS)
    tenths = np.bincount(candidates.phrase * 10 + (10 * place).astype(np.intp), minlength=10 * len(candidates))
    return np.column_stack([
        np.log(first),
        candidates.most(place),
        candidates.total(place) / candidates.count,
        candidates.most(in_abstract * (abstract_ends - start)) / max(abstract_ends - title_ends, 1),
        candidates.most(in_abstract * (start - title_ends)) / max(abstract_ends - title_ends, 1),
        candidates.most((start < title_ends) * candidates.mentions.end) / max(title_ends, 1),
        np.log1p(candidates.total(opening)),
        np.log1p(candidates.total(place > 0.92)),
        np.count_nonzero(tenths.reshape(-1, 10), axis=1),
    ])  # fmt: skip


def _wholeness(candidates: Candidates) -> Floats:
    """Whether a phrase stands by itself, or only as a part of longer ones."""
    document, mentions = candidates.document, candidates.mentions
    count = candidates.count
    opens = ~np.isin(document.tag[mentions.start - 1], NOUNS + _MODIFIERS)
    closes = ~np.isin(document.tag[mentions.end], NOUNS)
    whole = opens & closes & candidates.fits
    zone = document.zone[mentions.start]
    count_at = np.zeros((LONGEST + 2, len(document)))
    count_at[mentions.length, mentions.start] = count[candidates.phrase]
    longer = [count_at[mentions.length + 1, mentions.start - shift] for shift in (0, 1)]
    shorter = [count_at[mentions.length - 1, mentions.start + shift] for shift in (0, 1)]
    return np.column_stack([
        *(candidates.total(flag) / count for flag in (candidates.fits, opens, closes, whole)),
        np.log1p(candidates.total(whole)),
        *(np.log1p(candidates.total(whole & (zone == wanted))) for wanted in (Zone.TITLE, Zone.ABSTRACT)),
        *(candidates.most(counts) / count for counts in longer),
        *(count / np.maximum(candidates.most(counts), count) for counts in shorter),
    ])  # fmt: skip


def _form(candidates: Candidates) -> Floats:
    """How a phrase is written: its capitals, the marks around it, and its tags."""
    document, mentions = candidates.document, candidates.mentions
    shapes = document.shapes[document.spelling]
    initial, capital, bracket, quote, plural, letters, acronym, *_ = shapes.T
    first, last = mentions.start, mentions.end - 1
    in_sentence = document.in_sentence[first]
    bracketed = np.minimum(mentions.end + 1, len(document) - 1)
    abbreviated = bracket[mentions.end] * acronym[bracketed] * (initial[first] == initial[bracketed])
    places, inside = _places(candidates)
    return np.column_stack([
        mentions.length[candidates.example, None] == np.arange(1, LONGEST + 1),
        candidates.total(in_sentence * capital[first] * capital[last]) / np.maximum(candidates.total(in_sentence), 1),
        np.log1p(candidates.most(abbreviated * np.bincount(document.spelling)[document.spelling[bracketed]])),
        candidates.most(bracket[first - 1] * ~document.is_word[mentions.end]),
        candidates.most(quote[first - 1] * quote[mentions.end]),
        (shapes[places, 5:] * inside[:, :, None]).sum(axis=0),
        letters[places].min(axis=0),
        candidates.total(plural[last]) / candidates.count,
        document.tag[places[0], None] == _TERM_TAGS,
        document.tag[places[-1], None] == _TERM_TAGS,
        (document.tag[places] == TAG["ADP"]).any(axis=0),
    ])  # fmt: skip


def _words(candidates: Candidates, glossary: Glossary) -> Floats:
    """The phrase's words by themselves: how central here, and how keyword-like elsewhere."""
    document = candidates.document
    keys, word = document.lexicon
    count = np.bincount(word)
    known = glossary.word[keys]
    commonness = glossary.word.commonness(known)
    weight = np.log1p(count) * -commonness
    in_zone = [np.bincount(word, document.zone == zone) for zone in (Zone.TITLE, Zone.ABSTRACT)]
    traits = np.column_stack(
        [np.log(count / len(document)), weight / max(weight.max(), 1), *np.log1p(in_zone), commonness, known.rate]
    )
    places, inside = _places(candidates)
    values = traits[word[places]]
    opener, closer = word[places[0]], word[places[-1]]
    return np.column_stack([
        values.min(axis=0),
        values.max(axis=0),
        (values * inside[:, :, None]).sum(axis=0) / inside.sum(axis=0)[:, None],
        traits[closer],
        glossary.opener[keys].rate[opener],
        glossary.closer[keys].rate[closer],
    ])  # fmt: skip


def _context(candidates: Candidates, glossary: Glossary) -> Floats:
    """Whether the tags and the neighbouring words are those that keywords usually have."""
    document, mentions = candidates.document, candidates.mentions
    keys, word = document.lexicon
    patterns, pattern = np.unique(mentions.pattern, return_inverse=True)
    before = glossary.before[keys].rate[word[mentions.start - 1]]
    after = glossary.after[keys].rate[word[mentions.end]]
    tagged = glossary.pattern[patterns.astype(np.uint64)].rate[pattern]
    count = candidates.count
    return np.column_stack([
        *(candidates.total(rate) / count for rate in (before, after, tagged)),
        *(np.log(candidates.most(np.exp(rate))) for rate in (before, after, before + after)),
    ])  # fmt: skip


def _places(candidates: Candidates) -> tuple[Indices, NDArray[np.bool_]]:
    """A column for each phrase: the tokens of one mention, filled up with the last; and which aren't filling."""
    mentions, example = candidates.mentions, candidates.example
    offsets, length = np.arange(LONGEST)[:, None], mentions.length[example]
    return mentions.start[example] + np.minimum(offsets, length - 1), offsets < length
