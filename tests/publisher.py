"""A server on loopback that stands in for the publishers of the data sets."""

import hashlib
import io
import tarfile
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

from parapivot.corpus.datasets import catalogue
from parapivot.corpus.datasets.catalogue import CATALOGUE


def tarball(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path[1:])
        if self.server.refusals:
            status, headers = self.server.refusals.pop(0)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            return self.end_headers()
        if (content := self.server.files.get(self.path[1:])) is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if self.server.hangs_up else content)

    def log_message(self, *_):
        pass


class Publisher(HTTPServer):
    """While it runs, the system's WordNet is out of sight."""

    def __init__(self, monkeypatch):
        super().__init__(("127.0.0.1", 0), Handler)
        self.monkeypatch, self.files, self.requests = monkeypatch, {}, []
        self.hangs_up = False
        self.refusals = []  # the status and headers of the next answers
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("WNSEARCHDIR", raising=False)
        monkeypatch.setattr(catalogue, "DEBIAN_WORDNET", None)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def offer(self, name, files):
        """Serve these files as the only downloads of a data set. Those with a checksum get theirs."""
        self.files |= files
        downloads = tuple(
            replace(
                download,
                url=f"http://127.0.0.1:{self.server_port}/{download.name}",
                sha256=download.sha256 and hashlib.sha256(files[download.name]).hexdigest(),
            )
            for download in CATALOGUE[name].downloads
            if download.name in files
        )
        self.monkeypatch.setitem(CATALOGUE, name, replace(CATALOGUE[name], downloads=downloads))

    def stop(self):
        self.shutdown()
        self.server_close()
