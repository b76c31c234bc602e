"""Serve a built site to this computer alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ..._utils.errors import CourseError


def server_for(folder: Path, port: int) -> ThreadingHTTPServer:
    """A server that already holds the port, although the folder may be built later."""
    handler = partial(SimpleHTTPRequestHandler, directory=str(folder))
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), handler)
    except (OSError, OverflowError) as error:
        raise CourseError(
            f"Cannot serve on port {port} ({error}). Choose another with --port."
        ) from error
