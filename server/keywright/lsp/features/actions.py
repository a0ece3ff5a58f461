"""Code actions: fixes for findings, keywords to add, and papers to open or cite."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from lsprotocol import types

from keywright.errors import KeywrightError
from keywright.library import Paper
from keywright.lsp import edits
from keywright.lsp.capabilities import capability
from keywright.lsp.diagnostics import to_diagnostic
from keywright.lsp.features import citing, commands
from keywright.lsp.features.papers import front_matter, nearest
from keywright.lsp.server import Checked, Server, touches
from keywright.manuscript import Edit, Source, Span
from keywright.rules import Fix
from keywright.rules.fixes import additions
from keywright.rules.wording import quoted

_ADDITIONS = 5
_QUICK_FIX = types.CodeActionKind.QuickFix.value
_REWRITE = types.CodeActionKind.RefactorRewrite.value

# Unless it knows our kinds, VS Code also asks for its actions on save, and holds the save until a check ends.
OPTIONS = types.CodeActionOptions(code_action_kinds=[_QUICK_FIX, _REWRITE], resolve_provider=True)

_Action = types.CodeAction | types.Command

_log = logging.getLogger(__name__)


async def code_actions(server: Server, params: types.CodeActionParams) -> list[_Action]:
    checked = await server.checked(params.text_document.uri)
    if not checked:
        return []
    manuscript, only = checked.report.manuscript, params.context.only
    cursor = server.span(checked.source, params.range.start, params.range.end)
    actions = [
        _editing(server, action, fix.edits, manuscript.sources)
        for fix, action in _keyword_actions(server, checked, cursor).items()
        if not only or any(f"{action.kind}.".startswith(f"{kind}.") for kind in only)
    ]
    # Unasked, papers would put a light bulb beside every paragraph, and cost a search at each move of the cursor.
    asked = not only and params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    if asked and not any(touches(cursor)(declared.span) for declared in manuscript.keyword_lists):
        try:
            actions += await _paper_actions(server, checked, cursor)
        except Exception:  # The other actions are still good.
            _log.exception("can't offer papers")
    return actions


def resolve(server: Server, action: types.CodeAction) -> types.CodeAction:
    planned, action.data = action.data, None  # Eglot resolves an action for as long as it has data and no edit.
    if planned:
        try:
            action.edit = edits.workspace_edit(server, [edits.Change(**change) for change in planned])
        except KeywrightError as error:
            server.status.say(str(error), types.MessageType.Warning)
    return action


def _keyword_actions(server: Server, checked: Checked, cursor: Span) -> dict[Fix, types.CodeAction]:
    report, under_cursor = checked.report, touches(cursor)
    actions: dict[Fix, types.CodeAction] = {}
    for finding in report.findings:
        if under_cursor(finding.span):
            solves = [to_diagnostic(finding, checked.source.text, server.documents)]
            actions |= {fix: types.CodeAction(fix.title, _QUICK_FIX, diagnostics=solves) for fix in finding.fixes}
    phrases = [suggestion.text for suggestion in report.assessment.suggestions[:_ADDITIONS]]
    for declared in commands.lists_to_add_to(report):
        if under_cursor(declared.span):
            for fix in additions(report.manuscript, declared, phrases):
                actions.setdefault(fix, types.CodeAction(fix.title, _REWRITE))
    return actions


async def _paper_actions(server: Server, checked: Checked, cursor: Span) -> list[_Action]:
    if any(map(touches(cursor), front_matter(checked.report.manuscript))):
        papers = [match.paper for match in (await nearest(server, checked.watch)).matches if match.paper.url]
        return [types.Command(f"Open {_named(paper)}", commands.OPEN, arguments=[paper.url]) for paper in papers]
    return [_citing(server, offer) for offer in await citing.offers(server, checked, cursor)]


def _citing(server: Server, offer: citing.Offer) -> _Action:
    name, citation = _named(offer.paper), offer.citation
    if citation.file is None:
        return types.Command(f"Show the BibTeX entry of {name}", commands.SHOW_ENTRY, arguments=[citation.entry])
    # The file comes first, as menus cut a long title short.
    title = f"Cite ({'add to' if citation.edit else 'already in'} {citation.file.name}) {name}"
    return _editing(server, types.CodeAction(title), offer.edits, offer.sources)


def _named(paper: Paper) -> str:
    return ": ".join(filter(None, (paper.byline, quoted(paper.title))))


def _editing(server: Server, action: types.CodeAction, its: Sequence[Edit], sources: Mapping[Path, Source]) -> _Action:
    """The text may change before the action is chosen. Unless the editor would notice, the edit is made only then."""
    planned = edits.changes(its, sources)
    files = {edit.span.file for edit in its}
    resolves = "edit" in (capability(server, "text_document.code_action.resolve_support.properties") or ())
    in_one_buffer = len(files) == 1 and files <= server.documents.buffers.keys()
    if in_one_buffer and (edits.are_versioned(server) or not resolves):
        with suppress(KeywrightError):  # A refusal is for the moment that the action is chosen.
            action.edit = edits.workspace_edit(server, planned)
            return action
    if not resolves:
        return types.Command(action.title, commands.APPLY, arguments=[edits.to_json(planned)])
    action.data = edits.to_json(planned)
    return action
