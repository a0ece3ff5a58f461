"""The words by which authors and document classes announce keywords, abstracts and back matter."""

import re

_KEYWORD_LABELS = {
    "en": r"key[ -]?words?(?: and phrases)?|index terms|key (?:terms|phrases)|keyphrases",
    "ru": r"ключевые слова(?: и (?:фразы|словосочетания|выражения))?",
    "uk": r"ключові слова",
    "de": r"(?:schlüssel|schlag|stich)w(?:ö|o|\"o)rte?r?",
    "es": r"palabras[ -]?claves?",
    "fr": r"mots[ -]?cl[eé]f?s",
    "it": r"parole[ -]?chiave",
    "pt": r"palavras[ -]?chaves?",
    "eu": r"hitz[ -]?gakoak",
    "zh": r"关键[词字]",
}
KEYWORD_LABEL = re.compile(
    "|".join(f"(?P<{language}>{words})" for language, words in _KEYWORD_LABELS.items()), re.IGNORECASE
)
"""The name of the group that matches is the label's language."""

CLASSIFICATION_LABEL = re.compile(
    r"(?:\d{4} )?(?:JEL|MSC|PACS|AMS|CCS|ACM|DOI|УДК|ББК|Mathematics Subject|Subject Classification)\b[^:,\n]{0,40}:"
)
TRANSLATED_ABSTRACT = re.compile(r"(?i:анотація|resum(?:en|o)|résumé|zusammenfassung|kurzfassung|samenvatting|摘要)")
ABSTRACT = re.compile(rf"(?i:(?:english |extended )?abstract|аннотация|реферат|{TRANSLATED_ABSTRACT.pattern})")
SUMMARY = re.compile(r"(?:english |executive )?summary|резюме", re.IGNORECASE)
INTRODUCTION = re.compile(r"introduction|введение", re.IGNORECASE)
NOT_THE_WORK = re.compile(
    r"(?:bibliographical |language resource )?references|bibliography|(?:works|literature) cited|(?:table of )?contents"
    r"|acknowledge?ments?|funding|dedication|authors|licen[cs]e|(?:eidesstattliche )?erklärung"
    r"|authors?'? contributions?|(?:conflicts? of|competing) interests?|declaration(?: of .*)?|curriculum vitae"
    r"|(?:список (?:использованн\w+ )?)?(?:литератур[аы]|источников)|библиографи\w+(?: список)?|благодарност[иь]"
    r"|оглавление|содержание",
    re.IGNORECASE,
)

_NAMES = {
    "en": "en eng english american british e",
    "ru": "ru rus russian",
    "uk": "ukr ukrainian",
    "de": "de german ngerman",
    "es": "es spanish",
    "fr": "fr french",
    "it": "italian",
    "pt": "pt portuguese brazil",
    "zh": "zh cn chinese c",
}
_LANGUAGES = {name: code for code, names in _NAMES.items() for name in names.split()}


def language_named(name: str) -> str | None:
    """The ISO 639-1 code for one of Babel's names, or for an affix as in `keywordsRu`."""
    return _LANGUAGES.get(name.lower())


def bare_heading(heading: str) -> str:
    """Without its number and its final punctuation."""
    return heading.lstrip("0123456789. ").rstrip(".: ")
