"""The console's routes, and the checks that come before each.

A page needs a session. An action also needs the session's CSRF token, a form from the console's own origin,
and an operator who is no viewer. Whatever is refused is shown as a page, where the API would answer JSON.
"""

import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from starlette.requests import Request

from onceward.admin.access import OperatorAccess
from onceward.admin.console import actions, bulk, sessions
from onceward.admin.console.dashboard import dashboard_page
from onceward.admin.console.details import (
    operation_page,
    requested_operation,
    requested_workflow,
    workflow_page,
)
from onceward.admin.console.inbox import inbox_page
from onceward.admin.console.lists import operations_page, search_page, workflows_page
from onceward.admin.console.reader import PageReader
from onceward.admin.console.rendering import (
    ROOT,
    STATIC_FILES,
    Page,
    Renderer,
    link,
    page_or_inbox,
    redirect,
    static_file,
)
from onceward.admin.console.sessions import ConsoleSession
from onceward.engine.engine import Engine
from onceward.model.ledger_errors import CorruptRow, LedgerError, LedgerUnavailable, MissingKey
from onceward.model.messages import Response
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.wire.http.json_api import Handler

PageBuilder = Callable[[PageReader, Request], Awaitable[Page | Response]]
BulkStep = Callable[[PageReader, str, actions.FormFields], Awaitable[Page]]
RecordLoader = Callable[[PageReader, Request], Awaitable[Operation | Workflow]]

_TYPED = "onceward.typed"
"""The key in a request's scope for an action's form, so that any page which refuses it can show it again."""
_PAGES: dict[str, PageBuilder] = {
    "": inbox_page,
    "dashboard": dashboard_page,
    "search": search_page,
    "operations": operations_page,
    "operations/{id}": operation_page,
    "workflows": workflows_page,
    "workflows/{id}": workflow_page,
}


class Console:
    def __init__(self, engine: Engine, access: OperatorAccess) -> None:
        self._engine = engine
        self._access = access
        self._reader = PageReader(engine)
        self._renderer = Renderer(engine.policy)

    def handlers(self) -> dict[str, Handler]:
        """Return each handler under its `METHOD /path`."""
        handlers: dict[str, Handler] = {
            **{f"GET {path}": _redirect_to_inbox for path in ("/", ROOT)},
            **{f"GET {link('static', name)}": partial(_serve_static_file, name) for name in STATIC_FILES},
            **{f"GET {link(path)}": partial(self._show_page, build) for path, build in _PAGES.items()},
            f"POST {link('sign-in')}": self._sign_in,
            f"POST {link('sign-out')}": self._sign_out,
            f"POST {link('operations/{id}')}": partial(self._act, requested_operation, operation_page),
            f"POST {link('workflows/{id}')}": partial(self._act, requested_workflow, workflow_page),
            f"POST {link('bulk', 'review')}": partial(self._act_on_many, bulk.review),
            f"POST {link('bulk', 'confirm')}": partial(self._act_on_many, bulk.confirm),
        }
        return {route: partial(self._with_error_pages, handler) for route, handler in handlers.items()}

    async def _show_page(self, build: PageBuilder, request: Request) -> Response:
        await self._require_session(request)
        page = await build(self._reader, request)
        return self._render(request, page) if isinstance(page, Page) else page

    async def _act(
        self,
        load_record: RecordLoader,
        build: Callable[[PageReader, Request], Awaitable[Page]],
        request: Request,
    ) -> Response:
        actor, form = await self._read_action(request)
        record = await load_record(self._reader, request)
        try:
            await actions.carry_out(self._engine, record, actor, form)
        except Refusal as refusal:
            page = await build(self._reader, request)
            values = page.values | {"problem": refusal.message}
            return self._render(request, replace(page, values=values, status=refusal.code.status))
        # The fragment makes console.js show the "Done" banner and the next item.
        return redirect(f"{page_or_inbox(form.get('back', ''))}#decided")

    async def _act_on_many(self, step: BulkStep, request: Request) -> Response:
        actor, form = await self._read_action(request)
        return self._render(request, await step(self._reader, actor, form))

    async def _read_action(self, request: Request) -> tuple[str, actions.FormFields]:
        """Return who acts, and the form. Raises `Refusal` for a viewer."""
        session, form = await self._read_checked_form(request)
        if not session.operator.may_act:
            raise Refusal(Code.DENIED, "Nothing was changed: you are signed in as a viewer.")
        return session.operator.actor, form

    async def _sign_in(self, request: Request) -> Response:
        sessions.refuse_other_origins(request)
        form = await actions.read_form(request)
        back = page_or_inbox(form.get("back", ""))
        operator = self._access.identify(f"Bearer {form.get('token', '')}")
        if operator is None:
            return self._ask_to_sign_in(request, "That is not an operator's or a viewer's token.", back)
        session = sessions.new_session(operator, time.time())
        # No page may contain the CSRF token, for the reason given in `sessions.py`. So console.js takes it
        # from the fragment, which a browser never sends to a server.
        return redirect(f"{back}#csrf={session.csrf_token}", sessions.cookie_header(request, session))

    async def _sign_out(self, request: Request) -> Response:
        try:
            session, _ = await self._read_checked_form(request)
            await session.end(self._reader.store)
        except LedgerUnavailable:
            raise Refusal(
                Code.LEDGER_UNAVAILABLE,
                "Onceward cannot reach its ledger, so you may still be signed in: sign out again later.",
            ) from None
        return redirect(link(), sessions.cookie_header(request, None))

    async def _read_checked_form(self, request: Request) -> tuple[ConsoleSession, actions.FormFields]:
        """Read a posted form, and check its origin, its session and its CSRF token. Raises `Refusal`."""
        sessions.refuse_other_origins(request)
        form = request.scope[_TYPED] = await actions.read_form(request)
        session = await self._require_session(request, "Nothing was changed: you are no longer signed in.")
        session.check_csrf(form.get("csrf", ""))
        return session, form

    async def _require_session(self, request: Request, message: str = "") -> ConsoleSession:
        """Return the request's session, or raise a `Refusal` that leads to the sign-in page with `message`.

        Only the ledger knows whether a session was signed out, so nobody is let in while the ledger is down.
        """
        session = sessions.session_from_cookie(request, self._access, time.time())
        if session is None or await session.has_ended(self._reader.store):
            raise Refusal(Code.UNAUTHENTICATED, message)
        return session

    async def _with_error_pages(self, handler: Handler, request: Request) -> Response:
        """Run a handler, and answer a refusal or a ledger error with a page."""
        try:
            return await handler(request)
        except Refusal as error:
            refusal = error
        except (CorruptRow, MissingKey) as error:  # Looking again later would not help.
            refusal = Refusal(Code.LEDGER_UNAVAILABLE, str(error))
        except LedgerUnavailable:
            advice = "Onceward cannot reach its ledger. Look again later: an action may have gone through."
            refusal = Refusal(Code.LEDGER_UNAVAILABLE, advice)
        except LedgerError as error:
            refusal = Refusal(Code.BAD_REQUEST, str(error))
        if refusal.code is Code.UNAUTHENTICATED:
            return self._ask_to_sign_in(request, refusal.message, _current_page(request))
        values = {"refusal": refusal, "was_action": request.method == "POST"}
        return self._render(request, Page("refused", values, refusal.code.status))

    def _ask_to_sign_in(self, request: Request, problem: str, back: str) -> Response:
        """Render the sign-in page. `back` is the page to return to afterwards."""
        page = Page("sign_in", {"problem": problem, "back": back}, Code.UNAUTHENTICATED.status)
        return self._renderer.render(page, operator=None, typed=request.scope.get(_TYPED, {}))

    def _render(self, request: Request, page: Page) -> Response:
        now = time.time()
        session = sessions.session_from_cookie(request, self._access, now)
        typed = request.scope.get(_TYPED, {})
        return self._renderer.render(
            page,
            operator=session and session.operator,
            now=now,
            back=page_or_inbox(typed["back"]) if "back" in typed else _current_page(request),
            query=request.query_params.get("q", ""),
            typed=typed,
            problem="",
        )


def _current_page(request: Request) -> str:
    query = request.scope["query_string"].decode("latin-1")
    return page_or_inbox(request.scope["path"] + (f"?{query}" if query else ""))


async def _redirect_to_inbox(request: Request) -> Response:
    return redirect(link())


async def _serve_static_file(name: str, request: Request) -> Response:
    return static_file(name)
