"""Runs an app on a socket that is bound first, so that its address can be printed."""

import socket
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from graphbrain import InvalidInputError


def listen(host: str, port: int) -> socket.socket:
    """Port 0 is any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise InvalidInputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --port"
        ) from None


def run(app: ASGIApp, bound: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    config = uvicorn.Config(app, log_level="warning", server_header=False, proxy_headers=False)
    with bound, suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[bound])
