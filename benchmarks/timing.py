"""What the benchmarks share."""

import subprocess
import sys
import time
import timeit
from pathlib import Path

ZEROHP = str(Path(sys.executable).with_name("zerohp"))


def best(work, seconds=0.6):
    """The shortest time of one call, over as many rounds as fit."""
    start = time.perf_counter()
    work()
    once = time.perf_counter() - start
    number = max(1, int(0.02 / once))
    rounds = max(2, min(30, int(seconds / (once * number))))
    return min(timeit.repeat(work, "import gc; gc.enable()", number=number, repeat=rounds)) / number


def command(*args, rounds=5, cwd=None):
    """The shortest time of a whole zerohp process."""

    def run():
        subprocess.run([ZEROHP, *map(str, args)], check=True, capture_output=True, cwd=cwd)

    return min(timeit.repeat(run, number=1, repeat=rounds))


def peak_megabytes(*args):
    """The peak resident memory of a whole zerohp process."""
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    kilobytes = int(subprocess.check_output([sys.executable, "-S", "-c", probe, ZEROHP, *map(str, args)]))
    return kilobytes / (2**20 if sys.platform == "darwin" else 2**10)


def spoken(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def _ratio(number):
    return f"{number:.1f}" if number >= 1 else f"{number:.2f}"


def line(row):
    """One row of a Markdown table."""
    ours = spoken(row["ours"]) if "ours" in row else ""
    peer = f"{row['peer_name']}: {spoken(row['peer'])}" if row.get("peer") else ""
    ratio = f"{_ratio(row['peer'] / row['ours'])}×" if row.get("peer") else row.get("figure", "")
    return f"| {row['what']} | {ours} | {peer} | {ratio} | {row.get('target', '')} |"
