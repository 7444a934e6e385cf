"""Time and memory of the two NoC studies on one core, beside ten of BookSim2's runs.

FAULTLAB_BOOKSIM names BookSim2's executable.
"""

import statistics
import tempfile
from pathlib import Path

from timing import Load, argument_parser, booksim_speed, find_peer, run_faultlab, use_one_core

PAPER_LOADS = [Load(8, rate, pattern)
               for pattern in ("uniform", "tornado", "transpose", "neighbor")
               for rate in (0.1, 0.2, 0.3)]
PAPER_RUN_CYCLES = 200_000
BOOKSIM_CYCLES = 10_000
BOOKSIM_RUNS = 10


def time_study(faultlab: str, scenario: str, folder: Path) -> float:
    usage = run_faultlab(faultlab, ["run", scenario], folder)
    print(f"{scenario}: {usage.wall_seconds:.1f} s wall, {usage.cpu_seconds:.1f} s CPU, "
          f"{usage.peak_bytes / 1e6:.0f} MB at peak", flush=True)
    return usage.cpu_seconds


def time_booksim(booksim: str, folder: Path) -> float:
    seconds = BOOKSIM_RUNS * statistics.mean(
        PAPER_RUN_CYCLES / booksim_speed(booksim, load, BOOKSIM_CYCLES, folder)
        for load in PAPER_LOADS)
    print(f"BookSim2, {BOOKSIM_RUNS} runs of {PAPER_RUN_CYCLES:,} cycles: {seconds:.0f} s CPU, "
          f"extrapolated from {BOOKSIM_CYCLES:,} cycles at each of the paper's "
          f"{len(PAPER_LOADS)} loads")
    return seconds


def main() -> None:
    faultlab = argument_parser(__doc__).parse_args().faultlab
    booksim = find_peer("BookSim2", "FAULTLAB_BOOKSIM")
    use_one_core()
    with tempfile.TemporaryDirectory() as name:
        time_study(faultlab, "noc-quickstart", Path(name))
        paper_seconds = time_study(faultlab, "noc-paper", Path(name))
        if booksim:
            share = paper_seconds / time_booksim(booksim, Path(name))
            print(f"noc-paper takes {share:.2f} of that; the goal is under 1.")


if __name__ == "__main__":
    main()
