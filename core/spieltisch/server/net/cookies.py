"""What a browser keeps for the server: its own id, and a guest's token.

Safari deletes what a page's scripts have stored after a week without a visit, but not a server's cookies.
"""

import re
import secrets
from datetime import timedelta
from http import HTTPStatus

from werkzeug.http import dump_cookie, parse_cookie

from spieltisch.server.net.http import GUARDS, Header, HttpRequest, Response, plain_response

TOKEN_PATH = "/token"
LIFETIME = timedelta(days=400)
"""The most that browsers grant."""

_VALUE = re.compile(r"[\w.~+/=-]{1,512}", re.ASCII)
_PRIVATE = (("cache-control", "no-store"), ("cross-origin-resource-policy", "same-origin"), *GUARDS)


def identify_browser(request: HttpRequest, handshake: Response) -> tuple[str, Response]:
    """A browser's id, and the handshake that sets or renews it. A client without `Origin` is no browser."""
    browser = _read(request, "browser") or (_new_id() if "origin" in request.headers else "")
    return browser, handshake.adding(_keep_id(request, browser)) if browser else handshake


def mark_browser(request: HttpRequest, response: Response) -> Response:
    """A page brings the id too, for a browser or a proxy that drops the cookies of a handshake."""
    is_page = dict(response.headers).get("content-type", "").startswith("text/html")
    if is_page and not _read(request, "browser"):
        return response.adding(_keep_id(request, _new_id()))
    return response


def _new_id() -> str:
    return secrets.token_urlsafe(16)


def _keep_id(request: HttpRequest, browser: str) -> Header:
    # A strict cookie would not come with a link from another site, and the page would then replace it.
    return _write(request, "browser", browser, "/", "Lax")


def answer_token(request: HttpRequest) -> Response:
    """Keep, give back or forget a token. Whether it is anybody's is for `hello` to say."""
    nothing = Response(HTTPStatus.NO_CONTENT, _PRIVATE)
    match request.method:
        case "GET" | "HEAD" if token := _read(request, "token"):
            return Response(HTTPStatus.OK, (("content-type", "text/plain"), *_PRIVATE), token.encode())
        case "GET" | "HEAD":
            return nothing
        case "PUT" if _VALUE.fullmatch(request.bearer):
            return nothing.adding(_write(request, "token", request.bearer, TOKEN_PATH, "Strict"))
        case "PUT":
            return plain_response(HTTPStatus.BAD_REQUEST, text="Expected `Authorization: Bearer TOKEN`.")
        case "DELETE":
            return nothing.adding(_write(request, "token", "", TOKEN_PATH, "Strict"))
    return plain_response(HTTPStatus.METHOD_NOT_ALLOWED, ("allow", "GET, HEAD, PUT, DELETE"))


def _name(request: HttpRequest, kind: str) -> str:
    """A browser has one set of cookies for all ports of a host. A proxy may not tell which was asked."""
    return f"spieltisch-{kind}-{request.port or request.own_port}"


def _read(request: HttpRequest, kind: str) -> str:
    value = parse_cookie(request.headers.get("cookie", "")).get(_name(request, kind), "")
    return value if _VALUE.fullmatch(value) else ""


def _write(request: HttpRequest, kind: str, value: str, path: str, same_site: str) -> Header:
    # Anybody's word will do, as a false one costs only their own cookie.
    said = (request.headers.get(name, "").lower() for name in ("origin", "x-forwarded-proto"))
    return "set-cookie", dump_cookie(
        _name(request, kind),
        value,
        max_age=LIFETIME if value else 0,
        path=path,
        secure=request.encrypted or any(text.startswith("https") for text in said),
        httponly=True,
        samesite=same_site,
    )
