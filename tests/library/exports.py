"""BibTeX to index, and a server to download it from."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from keywright.library.catalogue import open_library


def entry(key, title, kind="article", **fields):
    values = {"title": title, "author": "Author, A.", "year": 2020, **fields}
    return f"@{kind}{{{key},\n" + "".join(f"  {n} = {{{v}}},\n" for n, v in values.items() if v is not None) + "}\n"


def numbered(count, start=0):
    return "".join(entry(f"key{number}", f"Paper number {number}") for number in range(start, start + count))


def papers_in(name):
    library = open_library(name)
    return library.papers(range(library.manifest.papers))


@dataclass
class Site:
    url: str = ""
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)

    def publish(self, body, **headers):
        self.body, self.headers = body, {"Content-Length": len(body), **headers}


@contextmanager
def serving():
    site = Site()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.requests.append(self.headers)
            unchanged = "ETag" in site.headers and self.headers["If-None-Match"] == site.headers["ETag"]
            self.send_response(304 if unchanged else site.status)
            for name, value in {} if unchanged else site.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(b"" if unchanged else site.body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site.url = f"http://127.0.0.1:{server.server_port}/anthology.bib.gz"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        server.shutdown()
