"""What every request passes through: the checks on who sends it, the limit on its size, and the browser's policy."""

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from minerador.web.access import Access, is_api
from minerador.web.rendering import problem, render, signed_in
from minerador.web.uploads import MAX_BODY_BYTES

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

_TOO_LARGE = f"an upload may hold at most {MAX_BODY_BYTES // 1_000_000} MB"
_OPEN_PATHS = ("/static/", "/sign-in")
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    # With `no-referrer`, browsers would send `Origin: null` from our own forms.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope)
        signed_in.set(bool(self._access.token) and self._access.admits(request))
        await (self._refusal(request) or self._app)(scope, _limited(receive), send_with_policy)

    def _refusal(self, request: Request) -> Response | None:
        if reason := self._access.refusal(request):
            return PlainTextResponse(reason, 403)
        if not request.scope["path"].startswith(_OPEN_PATHS) and not self._access.admits(request):
            return _challenge(request)
        if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return problem(request, _TOO_LARGE, 413)
        return None


def _challenge(request: Request) -> Response:
    if is_api(request):
        response = problem(request, "give the token, as in the header `Authorization: Bearer TOKEN`", 401)
    else:
        asked = f"{request.url.path}?{request.url.query}".removesuffix("?")
        response = render("sign_in.html", status=401, then=asked if request.method == "GET" else "/")
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _limited(receive: Receive) -> Receive:
    """A body sent in chunks states no length."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > MAX_BODY_BYTES:
            raise HTTPException(413, _TOO_LARGE)
        return message

    return counted
