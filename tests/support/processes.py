"""Runs the `paizhuo` command as a user would, and waits for other servers to start."""

import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from paizhuo_api.local.server import Server

PAIZHUO = str(Path(sys.executable).with_name("paizhuo"))


class Serving(NamedTuple):
    url: str
    process: subprocess.Popen


class Footprint(NamedTuple):
    megabytes: float
    """The most that it has ever held."""
    threads: int


def footprint(process):
    """Linux only."""
    lines = Path(f"/proc/{process.pid}/status").read_text(encoding="utf-8").splitlines()
    status = dict(line.split(":", 1) for line in lines)
    return Footprint(int(status["VmHWM"].split()[0]) / 1024, int(status["Threads"]))


def paizhuo(*arguments, stdin=b""):
    return subprocess.run([PAIZHUO, *map(str, arguments)], input=stdin, capture_output=True, timeout=120)


@contextmanager
def serving(data, *flags, command=PAIZHUO, **process_options):
    arguments = [command, "serve", "--port", "0", "--data", str(data), *flags]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, text=True, cwd=data.parent, **process_options
    ) as process:
        try:
            yield Serving(re.search(r"http://\S+:\d+", process.stdout.readline()).group(), process)
        finally:
            process.kill()


@contextmanager
def served_here():
    """The local server in this process, on whatever context is installed. Its last request ends with it."""
    with Server(0) as server:
        (thread := Thread(target=server.serve_forever)).start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


def until(condition):
    give_up = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.005)


def await_listening(port, process):
    give_up = time.monotonic() + 60
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        assert process.poll() is None and time.monotonic() < give_up, f"{process.args} did not start."
        time.sleep(0.05)
