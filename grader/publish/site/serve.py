"""Serve a built site to this machine alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HOST = "127.0.0.1"


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: object) -> str:
        # Windows may have another type on record, and a browser then refuses the module.
        if str(path).endswith(".js"):
            return "text/javascript"
        return super().guess_type(str(path))

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # So that a reload shows a rebuilt site.
        super().end_headers()

    def log_message(self, format: str, *arguments: object) -> None:
        """Requests are not worth a line each."""


class _Server(ThreadingHTTPServer):
    # A page asks for many modules at once, and a refused one waits a second.
    request_queue_size = 64


def server_for(folder: Path, port: int) -> ThreadingHTTPServer:
    """A server that is bound but not yet serving. With port 0, the system picks a free one."""
    return _Server((HOST, port), partial(_Handler, directory=str(folder)))
