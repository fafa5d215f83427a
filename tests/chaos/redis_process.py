"""A Redis server or Sentinel on a loopback port, which a test may kill, pause and start again."""

import signal
import socket
import subprocess
from contextlib import suppress

from redis import Redis, RedisError

from samedeal_server.store.embedded import redis_binary

from ..servers import eventually

DURABLE = ("appendonly yes", "appendfsync always", 'save ""')


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class RedisProcess:
    """`config` is lines of redis.conf. With a `Certificate` as `tls`, it speaks only TLS."""

    def __init__(self, folder, *config, password=None, tls=None, sentinel=False, binary=None):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        lines = ["bind 127.0.0.1", f"port {self.port}", *(() if sentinel else DURABLE), *config]
        if password:
            lines.append(f"requirepass {password}")
        if tls:
            lines += ["port 0", f"tls-port {self.port}", "tls-replication yes"]
            lines += [f"tls-cert-file {tls.path}", f"tls-key-file {tls.key}"]
            lines += [f"tls-ca-cert-file {tls.path}", "tls-auth-clients no"]
            self.url = f"rediss://127.0.0.1:{self.port}?ssl_ca_certs={tls.path}"
        folder.mkdir(parents=True)
        (folder / "redis.conf").write_text("\n".join(lines) + "\n")
        self._command = [binary or redis_binary(), "redis.conf", *["--sentinel"] * sentinel]
        self.client = Redis.from_url(self.url, password=password, decode_responses=True, protocol=2)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.client.close()

    def start(self):
        with (self.folder / "redis.log").open("a") as log:
            self.process = subprocess.Popen(self._command, cwd=self.folder, stdout=log, stderr=log)
        eventually(self._answers)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()
        with suppress(RedisError):
            return self.client.ping()
        return False
