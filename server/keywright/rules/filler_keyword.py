import re
from collections.abc import Iterator

from keywright.language import words
from keywright.rules.fixes import removal, replacements, suggested_for
from keywright.rules.model import Evidence, Finding, Rule
from keywright.rules.wording import advice, quoted

_KEYWORD = r"(?:key ?(?:word|phrase)s?|index terms?|ключев\w+ слов\w*)"
_NUMBER = r"(?:\d+|[a-e]|one|two|three|four|five|six|один|два|три)"
_ORDINAL = r"(?:first|second|third|fourth|fifth|another|other|more|some|your|перв\w+|втор\w+|треть\w+|ваши)"
# "Type" and "list" also open real terms, such as "type-ahead keyword search".
_ORDER = (
    r"(?:insert|enter|put|add|provide|please|введите|укажите|перечислите"
    rf"|(?:type|list)(?= (?:your|the|of|up|{_NUMBER}|{_KEYWORD}) ))"
)
_FILLER = re.compile(
    rf"""{_KEYWORD} ?{_NUMBER}|(?:kw|key|word|term|tag|слово) ?\d|{_ORDINAL} {_KEYWORD}"""
    rf"""|{_ORDER} (?:\w+ ){{0,8}}{_KEYWORD}(?: \w+ .*)?|(?:\w+ ){{0,4}}{_KEYWORD} (?:go |goes )?here"""
    r"""|todo|tbd|fixme|xxx+|lorem ipsum.*"""
)
_BARE_LABEL = re.compile(_KEYWORD)
# The sample lists of IEEE's and ACM's templates: each word is innocent alone.
_SAMPLE_LISTS = (
    frozenset(words("component formatting style styling insert")),
    frozenset(words("do not us use this code put the correct terms for your paper")),
)
_TELLING_SAMPLE = 4


def find(evidence: Evidence) -> Iterator[Finding]:
    manuscript = evidence.manuscript
    mentioned = {verdict.keyword for verdict in evidence.assessment.verdicts if verdict.mentions}
    for keyword_list in manuscript.keyword_lists:
        plain = {keyword: " ".join(words(keyword.text)) for keyword in keyword_list.keywords}
        samples = _samples(set(plain.values()))
        better = suggested_for(evidence, keyword_list)
        for keyword, text in plain.items():
            # In a paper about keywords, "keywords" is a fair one.
            if text in samples or _FILLER.fullmatch(text) or (_BARE_LABEL.fullmatch(text) and keyword not in mentioned):
                yield RULE.at(
                    keyword,
                    f"{quoted(keyword.text)} looks like filler left from a template.",
                    details=advice(better),
                    fixes=[*replacements(manuscript, keyword, better), removal(manuscript, keyword)],
                )


def _samples(texts: set[str]) -> set[str]:
    return {text for sample in _SAMPLE_LISTS if len(texts & sample) >= _TELLING_SAMPLE for text in texts & sample}


RULE = Rule(
    name="filler-keyword",
    severity="warning",
    summary="A keyword is a placeholder from a template.",
    explanation=r"""
Templates come with filler such as "keyword1", "First keyword" or "Insert your keywords here", which is easy to
leave in until it is printed. The sample lists of IEEE's and ACM's templates count too.

```diff
-\keywords{dependency parsing \and Second keyword}
+\keywords{dependency parsing \and treebanks}
```
""",
    find=find,
)
