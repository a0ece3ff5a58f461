"""Publishing findings in the files where they are written, and never for text that has since changed."""

from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from keywright.lsp.capabilities import capability
from keywright.lsp.documents import Documents
from keywright.lsp.status import Status
from keywright.lsp.watch import Watch
from keywright.rules import Finding
from keywright.rules.docs import rule_uri

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
    "hint": types.DiagnosticSeverity.Hint,
}


def to_diagnostic(finding: Finding, text: str, documents: Documents) -> types.Diagnostic:
    return types.Diagnostic(
        range=documents.range(text, finding.span),
        message=finding.full_message,
        severity=_SEVERITIES[finding.severity],
        code=finding.rule,
        code_description=types.CodeDescription(rule_uri(finding.rule)),
        source="keywright",
    )


class Publisher:
    def __init__(self, server: LanguageServer, documents: Documents, status: Status) -> None:
        self._server = server
        self._documents = documents
        self._status = status
        self._shown: dict[Path, tuple[str, list[Finding]]] = {}

    def publish(self, watches: Iterable[Watch], checked: set[Path]) -> None:
        """Send the files whose findings changed, and the `checked` ones in any case: editors move old underlines."""
        holders: dict[Path, list[Watch]] = {file: [] for file in checked | self._shown.keys()}
        for watch in watches:
            for file in {finding.span.file for finding in watch.findings}:
                holders.setdefault(file, []).append(watch)
        for file, its_watches in holders.items():
            self._update(file, its_watches, file in checked)
        self._status.notify("keywright/checked")
        if checked and capability(self._server, "workspace.inlay_hint.refresh_support"):
            self._server.workspace_inlay_hint_refresh(None)

    def _update(self, file: Path, watches: list[Watch], in_any_case: bool) -> None:
        # Two roots may share a file, and so a finding.
        found = {(each.rule, each.span): each for watch in watches for each in watch.findings if each.span.file == file}
        findings = list(found.values())
        shown_at, shown = self._shown.get(file, (None, []))
        if findings == shown and not in_any_case:
            return
        if not all(self._documents.unchanged({file: watch.inputs[file]}) for watch in watches):
            return  # Another check is on its way.
        uri, buffer = self._documents.uri_of(file), self._documents.buffers.get(file)
        if shown_at and shown_at != uri:
            self._send(shown_at, [], None)
        text = next((watch.sources[file].text for watch in watches if file in watch.sources), "")
        diagnostics = [to_diagnostic(finding, text, self._documents) for finding in findings]
        self._send(uri, diagnostics, buffer.version if buffer else None)
        if findings:
            self._shown[file] = (uri, findings)
        else:
            self._shown.pop(file, None)

    def _send(self, uri: str, diagnostics: list[types.Diagnostic], version: int | None) -> None:
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))
