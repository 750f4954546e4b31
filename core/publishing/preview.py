"""Serving a site to this computer alone."""

from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any, BinaryIO

from core.base.errors import InputError
from core.publishing.folder import RECORD

LOOPBACK = "127.0.0.1"
# Python would ask Windows' registry, which may call a script plain text.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ttf": "font/ttf",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}


class _Handler(SimpleHTTPRequestHandler):
    """Serves only the folder's own files, and none that is hidden: it may be a Git repository too."""

    extensions_map = TYPES

    def send_head(self) -> BinaryIO | None:
        # Another site's page could reach this server under a name of its own.
        is_local = self.headers.get("Host", "").partition(":")[0] in (LOOPBACK, "localhost")
        if not (is_local and self._is_public()):
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        return super().send_head()

    def _is_public(self) -> bool:
        """Links are followed, since one may lead out of the folder."""
        try:
            path = Path(self.translate_path(self.path))
            path = path / "index.html" if path.is_dir() else path
            parts = path.resolve().relative_to(Path(self.directory).resolve()).parts
        except (OSError, RuntimeError, ValueError):
            return False
        return not any(part.startswith(".") for part in parts)

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # The lesson may be published again meanwhile.
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Preview(ThreadingTCPServer):
    """A site's server. It runs in a thread of its own, on a free port, until it is closed."""

    daemon_threads, request_queue_size = True, 64

    def __init__(self, folder: Path) -> None:
        if not (folder / RECORD).is_file():
            raise InputError("this is not a site that emstep wrote", where=str(folder))
        try:
            super().__init__((LOOPBACK, 0), partial(_Handler, directory=str(folder.absolute())))
        except OSError as error:
            raise InputError(f"the preview cannot be served: {error.strerror}") from None
        self.address = f"http://{LOOPBACK}:{self.server_address[1]}/"
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that leaves in mid-file is no news."""

    def close(self) -> None:
        self.shutdown()
        self.server_close()
