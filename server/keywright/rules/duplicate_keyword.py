import re
from collections.abc import Iterator

from keywright.acronyms import initials, is_acronym, letters
from keywright.language import is_cyrillic, stem, words
from keywright.manuscript import Keyword, KeywordList
from keywright.rules.fixes import removal
from keywright.rules.model import Evidence, Finding, Rule
from keywright.rules.wording import quoted

_LONGEST_ACRONYM = 5
_GLOSSED = re.compile(r"([^()]+)\(([^()]+)\)")
_SYMBOLS = re.compile(r"[+#*]")
_ENGLISH_NUMBER = re.compile(r"(?:ies|es|s|y|e)$")


def find(evidence: Evidence) -> Iterator[Finding]:
    for keyword_list in evidence.manuscript.keyword_lists:
        for keyword, earlier in _repeats(keyword_list):
            sure = _without_inflection(keyword.text) == _without_inflection(earlier.text)
            yield RULE.at(
                keyword,
                f"{quoted(keyword.text)} {'repeats' if sure else 'may repeat'} {quoted(earlier.text)}.",
                sure=sure,
                fixes=[removal(evidence.manuscript, keyword)],
            )


def _repeats(keyword_list: KeywordList) -> Iterator[tuple[Keyword, Keyword]]:
    """Each keyword that says what an earlier one says, with that one."""
    by_term: dict[str, Keyword] = {}
    by_acronym: dict[str, Keyword] = {}
    by_initials: dict[str, Keyword] = {}
    for keyword in keyword_list.keywords:
        names = _names(keyword.text)
        terms = [_term(name) for name in names if words(name)]
        acronyms = [letters(name) for name in names if is_acronym(name)]
        spelt_out = [each for name in names for each in initials(name)]
        # Two phrases that merely share their initials are not the same, so initials meet only acronyms.
        lookups = ((terms, by_term), (acronyms, by_initials), (spelt_out, by_acronym))
        if earlier := next((seen[key] for keys, seen in lookups for key in keys if key in seen), None):
            yield keyword, earlier
            continue
        for keys, seen in ((terms, by_term), (acronyms, by_acronym), (spelt_out, by_initials)):
            seen.update(dict.fromkeys(keys, keyword))


def _names(text: str) -> list[str]:
    """Two for "machine translation (MT)", but one for "parsing (syntax)" and "cancer (HPV)"."""
    if glossed := _GLOSSED.fullmatch(text):
        outer, inner = glossed[1].strip(), glossed[2].strip()
        if letters(inner) in initials(outer) or letters(outer) in initials(inner):
            return [outer, inner]
    return [text]


def _term(name: str) -> str:
    """Stems, and the symbols that tell C from C++."""
    return stem(_short_acronym(name) or name) + "".join(_SYMBOLS.findall(name))


def _short_acronym(name: str) -> str | None:
    """In the singular, since the stemmer leaves "LLMs" as it is."""
    singular = name.removesuffix("s")
    return singular if is_acronym(singular) and singular.isupper() and len(singular) <= _LONGEST_ACRONYM else None


def _without_inflection(text: str) -> list[str]:
    """Finer than stems, which in English also join different words, such as "organ" and "organic"."""
    if acronym := _short_acronym(text):
        return [acronym]  # "AIS" is no plural of "AI", and "CO" isn't "Co".
    return [stem(word) if is_cyrillic(word) else _ENGLISH_NUMBER.sub("", word) for word in words(text)]


RULE = Rule(
    name="duplicate-keyword",
    severity="warning",
    summary="A list names the same thing twice.",
    explanation=r"""
Venues allow only a few keywords, and a repeat wastes one. It is a warning where two keywords differ only in case,
hyphens or inflection. It is `info` where they share a stem ("model" and "modeling"), where an acronym looks like
another word ("CO" and "Co"), or where one is the other's acronym, since some authors list both on purpose. The lists
of a bilingual manuscript are not compared with each other.

```diff
-\keywords{language models, treebanks, Language-Model}
+\keywords{language models, treebanks}
```
""",
    find=find,
)
