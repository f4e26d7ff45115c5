"""A stand-in for GitHub on loopback."""

import gzip
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.conftest import real_path

NAME = "mr_ufal-ud-test"


@contextmanager
def mirror(fault=None, files=None):
    """Serves `files` by name, or else one official file. Yields its address and the paths that were asked for."""
    files = {NAME: gzip.decompress(real_path(NAME).read_bytes())} if files is None else files
    asked, finished = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            official = files.get(self.path.rpartition("/")[2].removesuffix(".conllu"))
            if fault == "missing" or official is None:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", str(len(official)))
            self.end_headers()
            body = {"cut": official[:5000], "changed": official.replace(b"Nom", b"Erg")}.get(fault, official)
            with suppress(ConnectionError):
                self.wfile.write(body[:5000])
                finished.wait({"slow": 4, "hanging": 60}.get(fault, 0))
                self.wfile.write(body[5000:])
            return None

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        finished.set()
        server.shutdown()
