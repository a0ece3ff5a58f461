"""A last check of edits to YAML or TOML, where a stray indent or comma stops the whole document from building."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec

from keywright.manuscript.editing.splicing import apply_edits
from keywright.manuscript.model import Edit, Manuscript, Span

_Arguments = ParamSpec("_Arguments")
_Action = Callable[Concatenate[Manuscript, _Arguments], tuple[Edit, ...]]


def keeping_metadata_valid(action: _Action[_Arguments]) -> _Action[_Arguments]:
    """The action offers no edit after which metadata that parses now would not."""

    @wraps(action)
    def checked(manuscript: Manuscript, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> tuple[Edit, ...]:
        edits = action(manuscript, *args, **kwargs)
        return () if edits and _breaks_metadata(manuscript, edits) else edits

    return checked


def _breaks_metadata(manuscript: Manuscript, edits: tuple[Edit, ...]) -> bool:
    place = edits[0].span
    text = manuscript.sources[place.file].text
    whole_file = place.file.suffix in (".yml", ".yaml")
    span = Span(place.file, 0, len(text)) if whole_file else manuscript.landmarks.get("front matter")
    if span is None or span.file != place.file or place.start > span.end:
        return False
    is_toml = text[: span.start].rstrip().endswith("+++")
    edited = apply_edits(text[: span.end], edits)
    return _parses(text[span.start : span.end], is_toml) and not _parses(edited[span.start :], is_toml)


@lru_cache(maxsize=2)
def _parses(text: str, is_toml: bool) -> bool:
    if is_toml:
        from keywright.manuscript.markdown.toml_header import parses
    else:
        from keywright.manuscript.markdown.yaml_header import parses
    return parses(text)
