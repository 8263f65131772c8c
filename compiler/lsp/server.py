"""The Language Server Protocol, on pygls."""

import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from fstlib import MorphError, __version__

from .completions import completions
from .findings import Finding
from .grammars import Grammars
from .hovers import hover, told
from .membership import Membership, source_path, text_on_disk
from .notations import notation_of
from .outline import Outline
from .positions import EditorText, Place, Point, real
from .session import in_turn
from .settings import read_settings

Result = TypeVar("Result")

_TRIGGERS = ["+", "^", "<", "{", "%", '"', "@"]
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_KINDS = {
    "keyword": lsp.CompletionItemKind.Keyword,
    "set": lsp.CompletionItemKind.Enum,
    "pattern": lsp.CompletionItemKind.Struct,
    "variable": lsp.CompletionItemKind.Variable,
    "lexicon": lsp.CompletionItemKind.Class,
    "rule": lsp.CompletionItemKind.Function,
    "tag": lsp.CompletionItemKind.EnumMember,
    "symbol": lsp.CompletionItemKind.Constant,
    "file": lsp.CompletionItemKind.File,
}


class Server:
    def __init__(self, sources: list[str], options: dict[str, Any]) -> None:
        # Whole texts: pygls applies a partial change by Python's lines, which a form feed ends too.
        self._pygls = LanguageServer("morphc", __version__, lsp.TextDocumentSyncKind.Full)
        self._sources, self._options = sources, options
        self._documents: dict[Path, tuple[str, int]] = {}  # the URI and the version
        self._grammars: Grammars
        handlers: dict[str, Callable[[Any], Any]] = {
            lsp.INITIALIZE: self._initialize,
            lsp.SHUTDOWN: lambda _: self._grammars.close(),
            lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: lambda _: self._find_roots(),
            lsp.TEXT_DOCUMENT_DID_OPEN: self._edited,
            lsp.TEXT_DOCUMENT_DID_CHANGE: self._edited,
            lsp.TEXT_DOCUMENT_DID_CLOSE: self._closed,
        }
        for method, handler in handlers.items():
            self._pygls.feature(method)(_plain(handler))

        @self._pygls.feature(lsp.TEXT_DOCUMENT_DEFINITION)
        async def define(params: lsp.DefinitionParams) -> list[lsp.Location]:
            places = await self._asked(params, Outline.definitions)
            return list(map(self._locator(), places or ()))

        @self._pygls.feature(lsp.TEXT_DOCUMENT_HOVER)
        async def describe(params: lsp.HoverParams) -> lsp.Hover | None:
            return await self._hover(params)

        triggers = lsp.CompletionOptions(trigger_characters=_TRIGGERS)

        @self._pygls.feature(lsp.TEXT_DOCUMENT_COMPLETION, triggers)
        async def complete(params: lsp.CompletionParams) -> lsp.CompletionList:
            return await self._complete(params)

    def run(self) -> None:
        """pygls closes its output at the end, so it gets a copy."""
        self._pygls.start_io(stdout=os.fdopen(os.dup(sys.stdout.fileno()), "wb"))

    def _initialize(self, params: lsp.InitializeParams) -> None:
        try:
            settings = read_settings(params.initialization_options)
        except MorphError as error:
            message = lsp.ShowMessageParams(lsp.MessageType.Error, f"morphc: {error}")
            self._pygls.window_show_message(message)
            settings = {}
        names, roots = settings.pop("sources", []), self._roots()
        folder = roots[0] if roots and not self._sources else Path()
        given = tuple(source_path(name, folder) for name in self._sources or names)
        self._options |= settings
        self._grammars = Grammars(Membership(given, roots), self._options, self._publish)

    def _roots(self) -> list[Path]:
        workspace = self._pygls.workspace
        uris = [*workspace.folders] or filter(None, [workspace.root_uri])
        return [real(path) for uri in uris if (path := to_fs_path(uri))]

    def _find_roots(self) -> None:
        self._grammars.membership.roots = self._roots()
        self._grammars.regroup()

    def _edited(
        self, params: lsp.DidOpenTextDocumentParams | lsp.DidChangeTextDocumentParams
    ) -> None:
        uri, version = params.text_document.uri, params.text_document.version
        if path := _path(uri):
            self._documents[path] = uri, version
            self._grammars.edit(path, self._pygls.workspace.get_text_document(uri).source)

    def _closed(self, params: lsp.DidCloseTextDocumentParams) -> None:
        if (path := _path(params.text_document.uri)) and self._documents.pop(path, None):
            self._grammars.edit(path, None)

    def _publish(self, path: Path, findings: list[Finding]) -> None:
        locate = self._locator()
        diagnostics = [
            lsp.Diagnostic(
                locate(each.place).range,
                each.message,
                _SEVERITIES[each.severity],
                source="morphc",
                related_information=[
                    lsp.DiagnosticRelatedInformation(locate(place), label)
                    for place, label in each.related
                ],
            )
            for each in findings
        ]
        uri, version = self._documents.get(path, (path.as_uri(), None))
        self._pygls.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(uri=uri, diagnostics=diagnostics, version=version)
        )

    async def _hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        found = await self._asked(params, hover)
        if not found:
            return None
        text, where = found.content, self._locator()(found.place).range
        if not isinstance(text, str):
            session = await self._grammars.session(found.place.path)
            answer = await session.answer(text) if session else None
            if not answer:
                return None
            text = told(answer)
        return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text), where)

    async def _complete(self, params: lsp.CompletionParams) -> lsp.CompletionList:
        locate = cache(self._locator())
        items = [
            lsp.CompletionItem(
                text,
                kind=_KINDS[kind],
                detail=kind,
                text_edit=lsp.TextEdit(locate(place).range, text),
            )
            for text, kind, place in await self._asked(params, completions) or ()
        ]
        return lsp.CompletionList(is_incomplete=False, items=items)

    async def _asked(
        self,
        params: lsp.DefinitionParams | lsp.HoverParams | lsp.CompletionParams,
        ask: Callable[[Outline, Path, Point], Result],
    ) -> Result | None:
        path = _path(params.text_document.uri)
        session = await self._grammars.session(path) if path else None
        if not path or not session:
            return None
        point = self._text(path).from_editor(Point(params.position.line, params.position.character))
        outline = await session.outline()
        return await in_turn(lambda: ask(outline, path, point))

    def _text(self, path: Path) -> EditorText:
        text = self._grammars.texts.get(path)
        if text is None:
            text = text_on_disk(path, self._options.get("encoding", "utf-8"))
        encoding = lsp.PositionEncodingKind(self._pygls.workspace.position_encoding)
        return EditorText(text, encoding.value)

    def _locator(self) -> Callable[[Place], lsp.Location]:
        """For the texts as they are now."""
        text_of = cache(self._text)

        def locate(place: Place) -> lsp.Location:
            path, start, end = place
            ends = (lsp.Position(*text_of(path).to_editor(point)) for point in (start, end))
            return lsp.Location(self._documents.get(path, (path.as_uri(),))[0], lsp.Range(*ends))

        return locate


def _plain(handler: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """pygls sets attributes on a handler, which a bound method does not allow."""
    return lambda params: handler(params)


def _path(uri: str) -> Path | None:
    """Of a file in one of our formats."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return real(path) if path and notation_of(real(path)) else None
