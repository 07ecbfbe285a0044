"""Trades the token for a cookie, so that it never stands in an address or a browser's history."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from minerador.web.rendering import redirect, render
from minerador.web.workbench import Bench

pages = APIRouter()

_OWN_PAGE = re.compile(r"/[a-z][!-~]*")


@pages.get("/sign-in")
def sign_in_page(bench: Bench, request: Request) -> Response:
    return redirect("/") if bench.access.admits(request) else render("sign_in.html")


@pages.post("/sign-in")
def sign_in(
    bench: Bench, request: Request, token: Annotated[str, Form()] = "", then: Annotated[str, Form()] = "/"
) -> Response:
    """`then` is the page that was asked for."""
    if not bench.access.is_token(token):
        return render("sign_in.html", status=401, error="that is not the token", then=then)
    response = redirect(then if _OWN_PAGE.fullmatch(then) else "/")
    response.set_cookie(*bench.access.cookie(), httponly=True, samesite="lax", secure=request.url.scheme == "https")
    return response


@pages.post("/sign-out")
def sign_out(bench: Bench) -> Response:
    response = redirect("/sign-in")
    response.delete_cookie(bench.access.cookie()[0])
    response.headers["Clear-Site-Data"] = '"cache"'  # Or Back would show the pages again.
    return response
