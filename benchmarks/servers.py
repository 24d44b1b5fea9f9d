"""Throwaway OpenSearch, Solr and PostgreSQL servers from conda-forge, for testing and measuring the synonym files.

    python benchmarks/servers.py install
    python benchmarks/servers.py opensearch|solr|postgresql     # serves until Ctrl-C

They are installed in $PARAPIVOT_SERVERS, or else in .servers/. They listen on loopback only, look for no other
node, download nothing, and leave no data behind. None runs as root, so root starts them as `nobody`.
"""

import argparse
import json
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

PREFIX = Path(os.environ.get("PARAPIVOT_SERVERS") or Path(__file__).parents[1] / ".servers").absolute()
PACKAGES = ["opensearch=3.5", "apache-solr=10", "openjdk=21", "postgresql=17"]
LOOPBACK = "127.0.0.1"
_OPENSEARCH = PREFIX / "libexec/opensearch"
_SECONDS_TO_START = 180


class RefusedError(Exception):
    """A server's answer to a request that it did not carry out."""


@dataclass(frozen=True)
class _JsonServer:
    port: int

    def request(self, method: str, path: str, *bodies: Any) -> Any:
        """Several bodies go as lines, as `_bulk` and `_msearch` take them."""
        connection = HTTPConnection(LOOPBACK, self.port, timeout=_SECONDS_TO_START)
        try:
            lines = "".join(json.dumps(body) + "\n" for body in bodies)
            connection.request(method, path, lines.encode(), {"Content-Type": "application/json"})
            response = connection.getresponse()
            answer = response.read().decode()
        finally:
            connection.close()
        if response.status >= 400 or (content := json.loads(answer)).get("errors"):
            raise RefusedError(answer[:2000])
        return content


@dataclass(frozen=True)
class Solr(_JsonServer):
    home: Path  # each core is a folder here


@dataclass(frozen=True)
class OpenSearch(_JsonServer):
    config: Path  # `synonyms_path` starts here

    def add(self, index: str, documents: dict[str, str]) -> None:
        lines = (line for name, text in documents.items() for line in ({"index": {"_id": name}}, {"text": text}))
        self.request("POST", f"/{index}/_bulk?refresh=true", *lines)


@dataclass(frozen=True)
class PostgreSQL:
    port: int
    password: str
    dictionaries: Path  # `DictFile` starts here

    def query(self, sql: str, **variables: str) -> list[str]:
        """The rows of an answer. `:'name'` in the SQL stands for a variable's text."""
        command = [PREFIX / "bin/psql", "-XAtq", "-h", LOOPBACK, "-p", str(self.port), "-U", "postgres"]
        command += [f"--set={name}={value}" for name, value in {"ON_ERROR_STOP": "1", **variables}.items()]
        environment = {"PGPASSWORD": self.password, "PGCLIENTENCODING": "UTF8"}
        result = subprocess.run(command, input=sql, env=environment, capture_output=True, encoding="utf-8")
        if result.returncode:
            raise RefusedError(result.stderr)
        return result.stdout.splitlines()


def install() -> None:
    command = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(PREFIX)]
    subprocess.run([*command, "--override-channels", "--channel", "conda-forge", *PACKAGES], check=True)
    (_OPENSEARCH / "plugins").mkdir(exist_ok=True)  # it must exist, and `nobody` could not make it


def installed() -> bool:
    return all((PREFIX / "bin" / name).exists() for name in ("opensearch", "solr", "postgres"))


@contextmanager
def opensearch() -> Iterator[OpenSearch]:
    with _scratch_folder() as folder:
        server = OpenSearch(_free_port(), folder / "config")
        shutil.copytree(_OPENSEARCH / "config", server.config)
        (server.config / "analysis").mkdir()
        settings = {
            "network.host": LOOPBACK,
            "http.port": server.port,
            "transport.port": 0,
            "discovery.type": "single-node",
            "cluster.routing.allocation.disk.threshold_enabled": False,
            "path.data": str(folder / "data"),
            "path.logs": str(folder / "logs"),
        }
        (server.config / "opensearch.yml").write_text(json.dumps(settings))
        # A small heap, and the quick compiler alone, which halves the start.
        options = ["-Xms256m", "-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
        options += ["-javaagent:agent/opensearch-agent.jar", "--add-opens=java.base/java.nio=ALL-UNNAMED"]
        (server.config / "jvm.options").write_text("\n".join([*options, f"-Djava.io.tmpdir={folder}"]))
        environment = {
            "OPENSEARCH_JAVA_HOME": str(PREFIX / "lib/jvm"),
            "OPENSEARCH_PATH_CONF": str(server.config),
            "OPENSEARCH_TMPDIR": str(folder),
        }
        with _process([_OPENSEARCH / "bin/opensearch"], folder, environment) as process:
            _await(lambda: server.request("GET", "/_cluster/health?wait_for_status=yellow"), process, folder)
            yield server


@contextmanager
def solr() -> Iterator[Solr]:
    with _scratch_folder() as folder:
        server = Solr(_free_port(), folder / "home")
        server.home.mkdir()
        environment = {
            "SOLR_JAVA_HOME": str(PREFIX / "lib/jvm"),
            "SOLR_HOST_BIND": LOOPBACK,
            "SOLR_LOGS_DIR": str(folder / "logs"),
            "SOLR_PID_DIR": str(folder),
            "SOLR_OPTS": "-XX:TieredStopAtLevel=1",
            "GC_TUNE": "-XX:+UseSerialGC",
            "STOP_PORT": str(_free_port()),
        }
        command = [PREFIX / "bin/solr", "start", "-f", "--user-managed", "--host", LOOPBACK, "-p", str(server.port)]
        with _process([*command, "--solr-home", server.home], folder, environment) as process:
            _await(lambda: server.request("GET", "/solr/admin/cores"), process, folder)
            yield server


@contextmanager
def postgresql() -> Iterator[PostgreSQL]:
    with _scratch_folder() as folder:
        server = PostgreSQL(_free_port(), secrets.token_hex(), PREFIX / "share/tsearch_data")
        (folder / "password").write_text(server.password)
        initdb = [PREFIX / "bin/initdb", "data", "--username=postgres", "--pwfile=password", "--auth=scram-sha-256"]
        with _process([*initdb, "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"], folder, {}) as process:
            if process.wait():
                raise RuntimeError((folder / "log").read_text())
        settings = [f"--listen_addresses={LOOPBACK}", f"--port={server.port}", "--unix_socket_directories="]
        with _process([PREFIX / "bin/postgres", "-D", "data", "--fsync=off", *settings], folder, {}) as process:
            _await(lambda: server.query("SELECT 1"), process, folder)
            yield server


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="parapivot-server-") as name:
        yield Path(name)


@contextmanager
def _process(command: Sequence[str | Path], folder: Path, environment: dict[str, str]) -> Iterator[subprocess.Popen]:
    account: dict[str, Any] = {}
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        for path in [folder, *folder.rglob("*")]:
            os.chown(path, nobody.pw_uid, nobody.pw_gid)
    with (
        open(folder / "log", "ab") as log,
        subprocess.Popen(
            command, cwd=folder, env={"PATH": os.defpath, **environment}, stdout=log, stderr=log, **account
        ) as process,
    ):
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            process.kill()


def _await(probe: Callable[[], Any], process: subprocess.Popen, folder: Path) -> None:
    deadline = time.monotonic() + _SECONDS_TO_START
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(ConnectionError, RefusedError):
            probe()
            return
        time.sleep(0.25)
    raise RuntimeError(f"The server did not start:\n{(folder / 'log').read_text()[-3000:]}")


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    servers = {"opensearch": opensearch, "solr": solr, "postgresql": postgresql}
    parser.add_argument("action", choices=["install", *servers])
    action = parser.parse_args().action
    if action == "install":
        install()
    elif not installed():
        sys.exit(f"There are no servers in {PREFIX}. Run this script with `install` first.")
    else:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), servers[action]() as server:
            print(f"{server} listens on {LOOPBACK}. Ctrl-C stops it.", flush=True)
            signal.pause()


if __name__ == "__main__":
    main()
