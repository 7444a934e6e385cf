"""Times `faultlab inspect` beside pandas and polars on wide Backblaze CSVs, on one core.

faultlab's time is that of its whole process, which also cleans, packs and reports. A peer's is that
of its fastest read_csv call for all columns, after its import, with or without the types given.
"""

import importlib
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import timing

GOALS = {"pandas": 2, "polars": 1}
SHAPES = [(25_000, 8), (200_000, 1)]  # drives and days
N_ATTRIBUTES, N_TRIALS = 87, 3
CHANNELS = [f"smart_{attribute}_{quantity}" for attribute in range(1, N_ATTRIBUTES + 1)
            for quantity in ("normalized", "raw")]
HEADER = ",".join(["date", "serial_number", "model", "capacity_bytes", "failure", *CHANNELS])


def smart_cells(drive: int, generator: random.Random) -> str:
    """Three quarters are empty. The rest change daily, which real ones do far less."""
    return ",".join(
        f"{generator.randrange(200)},{generator.randrange(10 ** (attribute % 9))}"
        if attribute < 12 or (attribute < 48 and attribute % 4 == drive % 4) else ","
        for attribute in range(N_ATTRIBUTES))


def write_days(folder: Path, n_drives: int, n_days: int) -> None:
    """Writes the same rows as one file, all.csv, and as a file for each day."""
    generator = random.Random(0)
    (folder / "days").mkdir(parents=True)
    with (folder / "all.csv").open("w") as whole:
        whole.write(HEADER + "\n")
        for day in range(1, n_days + 1):
            rows = "".join(f"2024-01-{day:02},ZA{drive:06X},ST4000DM000,4000787030016,0,"
                           f"{smart_cells(drive, generator)}\n" for drive in range(n_drives))
            whole.write(rows)
            (folder / "days" / f"{day}.csv").write_text(HEADER + "\n" + rows)


def inspect(faultlab: str, path: Path, jobs: int) -> timing.Usage:
    usages = [timing.measure([faultlab, "inspect", path.name, "--jobs", str(jobs)], path.parent)
              for _ in range(N_TRIALS)]
    if usages[0].status != 0:
        sys.exit(f"faultlab failed:\n{usages[0].output}")
    return min(usages, key=lambda usage: usage.cpu_seconds if jobs == 1 else usage.wall_seconds)


def best_seconds(reads: list[Callable[[], Any]]) -> float:
    def seconds(read: Callable[[], Any]) -> float:
        start = time.process_time()
        read()
        return time.process_time() - start

    return min(seconds(read) for read in reads * N_TRIALS)


def peer_seconds(name: str, path: Path) -> float:
    peer: Any = importlib.import_module(name)
    read = partial(peer.read_csv, path)
    if name == "pandas":
        return best_seconds([read, partial(read, dtype=dict.fromkeys(CHANNELS, "float64"))])
    return best_seconds([read, *(partial(read, schema_overrides=dict.fromkeys(CHANNELS, kind))
                                 for kind in (peer.Float64, peer.Int64))])


def compare_jobs(faultlab: str, folder: Path) -> None:
    megabytes = (folder / "all.csv").stat().st_size / 1e6
    one, two = (inspect(faultlab, folder / "days", jobs).wall_seconds for jobs in (1, 2))
    print(f"{folder.name}, a file a day, by the clock: {megabytes / one:.0f} MB/s with one job, "
          f"{megabytes / two:.0f} MB/s with two")


def compare_peers(faultlab: str, folder: Path, goals: dict[str, int]) -> None:
    whole = folder / "all.csv"
    megabytes = whole.stat().st_size / 1e6
    print(f"{folder.name}, one file of {megabytes:.0f} MB")
    own = inspect(faultlab, whole, 1).cpu_seconds
    print(f"faultlab {megabytes / own:4.0f} MB per CPU second")
    for peer, goal in goals.items():
        seconds = peer_seconds(peer, whole)
        verdict = "" if seconds > goal * own else ": MISSED"
        print(f"{peer:8} {megabytes / seconds:4.0f} MB per CPU second; faultlab is "
              f"{seconds / own:.2f}x (goal {goal}x{verdict})")


def main() -> None:
    parser = timing.argument_parser(__doc__)
    parser.add_argument("--with-peers", action="store_true", help="in this Python")
    arguments = parser.parse_args()
    python = None if arguments.with_peers else timing.find_peer("the peers", "FAULTLAB_PYTHON")
    if python:
        os.execv(python, [python, "-B", *sys.argv, "--with-peers"])

    with tempfile.TemporaryDirectory() as name:
        folders = [Path(name, f"{n_drives} drives x {n_days} d") for n_drives, n_days in SHAPES]
        for folder, shape in zip(folders, SHAPES):
            write_days(folder, *shape)
        compare_jobs(arguments.faultlab, folders[0])
        timing.use_one_core()
        os.environ["POLARS_MAX_THREADS"] = "1"
        for folder in folders:
            compare_peers(arguments.faultlab, folder, GOALS if arguments.with_peers else {})


if __name__ == "__main__":
    main()
