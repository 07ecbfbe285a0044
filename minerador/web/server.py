"""The listening socket, and the server on it."""

import asyncio
import errno
import ipaddress
import logging
import signal
import socket

import uvicorn
from fastapi import FastAPI

from minerador.errors import MineradorError

_GRACE_SECONDS = 2


def listen(host: str, port: int, token: str | None) -> socket.socket:
    """A socket that already accepts connections. Any address but loopback is refused unless there is a token."""
    if token is not None and not (token.isascii() and token.isprintable() and token and " " not in token):
        raise MineradorError("the token must be ASCII letters, digits or signs, with no spaces")
    try:
        found = socket.getaddrinfo(host.strip("[]") or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        if not token and not ipaddress.ip_address(address[0]).is_loopback:
            raise MineradorError(
                f"other machines can reach {address[0]}, so it needs a token: give --token, or set MINERADOR_TOKEN"
            )
        listener = socket.create_server(address, family=family)
        # Asyncio does not set this on a socket that it is handed, and without it every answer waits 40 ms for an ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except UnicodeError as error:
        raise MineradorError(f"{host!r} is not an address or a host name") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise MineradorError(f"port {port} is in use; choose another with --port") from error
        raise MineradorError(f"cannot listen on {host}, port {port}: {error.strerror}") from error


def address_of(listener: socket.socket) -> str:
    """The URL to open on this machine."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app, log_level="warning", server_header=False, ws="none", timeout_graceful_shutdown=_GRACE_SECONDS
    )
    return uvicorn.Server(config)


def serve_until_signalled(app: FastAPI, listener: socket.socket) -> None:
    """Ctrl-C closes the workbench, and then ends the process without waiting for a question that is still running."""
    server = server_for(app)
    logging.getLogger("uvicorn.error").addFilter(_is_no_cancellation)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Uvicorn raises the signal again when it has shut down.
    server.run([listener])


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))
