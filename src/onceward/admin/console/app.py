"""The console's routes, and the checks that stand before each."""

import time
from collections.abc import Awaitable, Callable

from starlette.requests import Request

from onceward.admin.access import OperatorAccess
from onceward.admin.console import actions, details, lists, rendering, sessions
from onceward.admin.console.dashboard import dashboard
from onceward.admin.console.inbox import inbox
from onceward.admin.console.reader import PageReader
from onceward.admin.console.rendering import ROOT, Page, link, page_or_inbox, redirect
from onceward.admin.console.sessions import ConsoleSession
from onceward.engine.engine import Engine
from onceward.model.ledger_errors import LedgerError, LedgerUnavailable
from onceward.model.messages import Response
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.wire.http.json_api import Handler

View = Callable[[PageReader, Request], Awaitable[Page | Response]]
Finder = Callable[[PageReader, Request], Awaitable[Operation | Workflow]]

_VIEWS: dict[str, View] = {
    "": inbox,
    "dashboard": dashboard,
    "search": lists.search,
    "operations": lists.operations,
    "operations/{id}": details.operation,
    "workflows": lists.workflows,
    "workflows/{id}": details.workflow,
}


class Console:
    def __init__(self, engine: Engine, access: OperatorAccess) -> None:
        self._engine = engine
        self._access = access
        self._records = PageReader(engine)
        self._renderer = rendering.Renderer(engine.policy)

    def handlers(self) -> dict[str, Handler]:
        handlers: dict[str, Handler] = {
            **{f"GET {path}": _to_the_inbox for path in ("/", ROOT)},
            **{f"GET {link('static', name)}": _asset(name) for name in rendering.ASSETS},
            **{f"GET {link(path)}": self._showing(view) for path, view in _VIEWS.items()},
            f"POST {link('sign-in')}": self._sign_in,
            f"POST {link('sign-out')}": self._sign_out,
            f"POST {link('operations/{id}')}": self._acting_on(details.operation_at),
            f"POST {link('workflows/{id}')}": self._acting_on(details.workflow_at),
        }
        return {pattern: self._with_error_pages(handler) for pattern, handler in handlers.items()}

    def _showing(self, view: View) -> Handler:
        async def show(request: Request) -> Response:
            await self._signed_in(request, "")
            page = await view(self._records, request)
            return self._render(request, page) if isinstance(page, Page) else page

        return show

    def _acting_on(self, find: Finder) -> Handler:
        async def act(request: Request) -> Response:
            session, form = await self._posted(request)
            if not session.operator.may_act:
                raise Refusal(Code.DENIED, "Nothing was changed: you are signed in as a viewer.")
            await actions.act(self._engine, await find(self._records, request), session.operator.actor, form)
            return redirect(f"{page_or_inbox(form.get('back', ''))}#decided")

        return act

    async def _sign_in(self, request: Request) -> Response:
        sessions.refuse_other_origins(request)
        form = await actions.read_form(request)
        back = page_or_inbox(form.get("back", ""))
        try:
            operator = self._access.check(f"Bearer {form.get('token', '')}", to_act=False)
        except Refusal:
            return self._ask_to_sign_in("That is not an operator's or a viewer's token.", back)
        session = sessions.new_session(operator, time.time())
        return redirect(f"{back}#csrf={session.csrf_token}", sessions.cookie_header(request, session))

    async def _sign_out(self, request: Request) -> Response:
        try:
            session, _ = await self._posted(request)
            await session.end(self._engine.ledger.store)
        except LedgerUnavailable:
            raise Refusal(
                Code.LEDGER_UNAVAILABLE,
                "Onceward cannot reach its ledger, so you may still be signed in: sign out again later.",
            ) from None
        return redirect(link(), sessions.cookie_header(request, None))

    async def _posted(self, request: Request) -> tuple[ConsoleSession, actions.Form]:
        session = await self._signed_in(request, "Nothing was changed: you are no longer signed in.")
        sessions.refuse_other_origins(request)
        form = await actions.read_form(request)
        session.check_csrf(form.get("csrf", ""))
        return session, form

    async def _signed_in(self, request: Request, otherwise: str) -> ConsoleSession:
        """Only the ledger knows whether a session has ended, so while that is away nobody is let in."""
        session = sessions.session_from_cookie(request, self._access, time.time())
        if session is None or await session.has_ended(self._engine.ledger.store):
            raise Refusal(Code.UNAUTHENTICATED, otherwise)
        return session

    def _with_error_pages(self, handler: Handler) -> Handler:
        async def handle(request: Request) -> Response:
            try:
                return await handler(request)
            except Refusal as error:
                refusal = error
            except LedgerUnavailable:
                advice = (
                    "Onceward cannot reach its ledger. Look again later: an action may have gone through."
                )
                refusal = Refusal(Code.LEDGER_UNAVAILABLE, advice)
            except LedgerError as error:
                refusal = Refusal(Code.BAD_REQUEST, str(error))
            if refusal.code is Code.UNAUTHENTICATED:
                return self._ask_to_sign_in(refusal.message, _here(request))
            page = Page("refused", {"refusal": refusal, "was_action": request.method == "POST"})
            return self._render(request, page, refusal.code.status)

        return handle

    def _ask_to_sign_in(self, problem: str, back: str) -> Response:
        page = Page("sign_in", {"problem": problem, "back": back})
        return self._renderer.render(page, Code.UNAUTHENTICATED.status, operator=None)

    def _render(self, request: Request, page: Page, status: int = 200) -> Response:
        now = time.time()
        session = sessions.session_from_cookie(request, self._access, now)
        return self._renderer.render(
            page, status, operator=session and session.operator, now=now, here=_here(request)
        )


def _here(request: Request) -> str:
    query = request.scope["query_string"].decode("latin-1")
    return page_or_inbox(request.scope["path"] + (f"?{query}" if query else ""))


async def _to_the_inbox(request: Request) -> Response:
    return redirect(link())


def _asset(name: str) -> Handler:
    async def serve(request: Request) -> Response:
        return rendering.asset(name)

    return serve
