"""Fights as odds, beside a plain loop that knows only death saves.

But for the first row, times are the processor's, and on Linux both sides have one core.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from plain_fight import Fight
from timing import ZEROHP, command, line

PARTY = {
    "Brom": {"max_hp": 28, "ac": 18, "dex": 1, "to_hit": 5, "weapon": "d8+3"},
    "Ilse": {"max_hp": 17, "ac": 12, "dex": 2, "to_hit": 5, "weapon": "d10"},
    "Odo": {"max_hp": 24, "ac": 18, "wis": 3, "to_hit": 4, "weapon": "d6+2", "heals": 3},
    "Wren": {"max_hp": 21, "ac": 15, "dex": 3, "to_hit": 5, "weapon": "3d6+3"},
}
BRUTE = {"max_hp": 37, "ac": 13, "dex": 1, "to_hit": 5, "weapon": "2d6+3"}
VETERAN = {"max_hp": 90, "ac": 17, "dex": 1, "to_hit": 8, "weapon": "2d6+5", "attacks": 2, "heals": 2}
ORC = {"max_hp": 30, "ac": 13, "dex": 1, "to_hit": 5, "weapon": "d12+3"}
THIRTY_FIGHTS = ("odds", "death-saves", "--scenario", "thirty-fights")
FIGHTS = 500_000
TIMED_IN_THE_LOOP = 25_000


def processor_time(*args):
    """Of a whole zerohp command."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([ZEROHP, *map(str, args)], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def loop_time(party, foes, fights):
    timed = min(fights, TIMED_IN_THE_LOOP)
    fight, start = Fight(party, foes), time.process_time()
    fight.odds(timed)
    return (time.process_time() - start) * fights / timed


def beside_the_loop(ruleset, party, foe, copies, fights, target=""):
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "fight.yaml")
        foes = {"Foe": foe | {"copies": copies}}
        scenario.write_text(json.dumps({"format": 1, "scenario": "fight", "party": party, "foes": foes}))
        return {
            "what": f"{fights:,} fights of {len(party)} against {copies}, {ruleset}",
            "ours": processor_time("odds", ruleset, "--scenario", scenario, "--trials", fights),
            "peer": loop_time(party.values(), [foe] * copies, fights),
            "peer_name": "A plain loop for death saves",
            "target": target,
        }


def rows():
    yield beside_the_loop("death-saves", PARTY, BRUTE, 3, FIGHTS, "3×")
    yield beside_the_loop("death-saves", PARTY, BRUTE, 3, 20_000)
    yield beside_the_loop("death-saves", {f"Veteran {n}": VETERAN for n in range(8)}, ORC, 15, 100_000)
    yield beside_the_loop("banes-and-boons", PARTY, BRUTE, 3, FIGHTS // 10, "0.1×")
    yield {"what": "Thirty fights, to within a point, on one core", "ours": processor_time(*THIRTY_FIGHTS)}
    kilobytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    yield {"what": "The most memory that any of those took", "figure": f"{kilobytes / 1024:.0f} MB", "target": "1 GB"}


if __name__ == "__main__":
    waited = command(*THIRTY_FIGHTS, rounds=3)
    row = {"what": "Thirty fights, by the clock, on every core", "ours": waited, "target": "5 s"}
    sys.stdout.write(line(row) + "\n")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    for row in rows():
        sys.stdout.write(line(row) + "\n")
