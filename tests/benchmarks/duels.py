"""What the experts' benchmarks share: the released normal bot as a rival, and a stopwatch."""

import re
import subprocess
import sys
import tarfile
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from time import process_time

from tests.benchmarks.figures import Figure

RELEASE = "0cb0b7b"
"""The commit of 1.0.0. Mending today's normal bot must not move the bar."""
MOST_MEAN_SECONDS = 0.5
MOST_SECONDS = 3
LEAST_SPEEDUP = 20


@cache
def released_core():
    """That release's rules package, from the repository's history, importable as `released_paizhuo`."""
    command = ["git", "archive", f"{RELEASE}:core/paizhuo"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
    if archive.returncode:
        sys.exit(f"This benchmark needs a clone that holds commit {RELEASE}: {archive.stderr.decode()}")
    folder = TemporaryDirectory()
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        for file in filter(tarfile.TarInfo.isfile, files):
            path = Path(folder.name, "released_paizhuo", file.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(
                re.sub(rb"\bfrom paizhuo\b", b"from released_paizhuo", files.extractfile(file).read())
            )
    sys.path.append(folder.name)
    return folder


def released_bot(game_id):
    """It is given its own release's options, since it asks them for the rules."""
    released_core()
    game = import_module("released_paizhuo.games").load_game(game_id)
    form = game.forms.options
    return lambda sight: game.bot(sight._replace(options=form.model_construct(**dict(sight.options))))


class Timed:
    """A bot that notes the CPU seconds of each move. The arena never asks it for a forced one."""

    def __init__(self, bot):
        self.bot, self.seconds = bot, []

    def __call__(self, sight):
        started = process_time()
        action = self.bot(sight)
        self.seconds.append(process_time() - started)
        return action

    def figure(self, name):
        mean, most = fmean(self.seconds), max(self.seconds)
        return Figure(
            name,
            f"a mean of {mean:.3f} s and at most {most:.2f} s of CPU, in {len(self.seconds):,} moves",
            f"a mean of {MOST_MEAN_SECONDS} s, and never over {MOST_SECONDS} s",
            mean <= MOST_MEAN_SECONDS and most <= MOST_SECONDS,
        )


def share(estimate):
    return f"{estimate.mean:.1%} ± {estimate.margin:.1%}"


def amount(estimate):
    return f"{estimate.mean:+.2f} ± {estimate.margin:.2f}"


def playout_figure(name, deals, quick, slow):
    """From the seconds that so many deals took as playouts, and through the rules."""
    return Figure(
        name,
        f"{quick / deals * 1000:.2f} ms, {slow / quick:.0f} times as fast",
        f"{LEAST_SPEEDUP} times",
        slow / quick >= LEAST_SPEEDUP,
        f"sight, bot and apply: {slow / deals * 1000:.1f} ms",
    )
