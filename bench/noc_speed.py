"""Simulated cycles per CPU second of faultlab, BookSim2 and CNSim, in turns on one core.

FAULTLAB_BOOKSIM and FAULTLAB_CNSIM name the peers' executables.
"""

import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from timing import (Load, argument_parser, booksim_speed, find_peer, measure, run_faultlab,
                    use_one_core)

GOAL_OVER_CNSIM = 2

# Each with a length at which start-up matters little.
CYCLES = {
    Load(8, 0.1): 1_200_000,
    Load(8, 0.2): 600_000,
    Load(8, 0.3): 360_000,
    Load(16, 0.1): 150_000,
    Load(32, 0.05): 60_000,
}
BOOKSIM_SHORTENING = 50

# Without a warm-up, the counters are sampled throughout.
FAULTLAB_CONFIG = """
world = {{
  type = "noc"; width = {load.side}; height = {load.side}; vcs = 2; buffer = 5;
  warmup = 0; cycles = {cycles}; sampling_period = 80;
  traffic = {{ pattern = "{load.pattern}"; rate = {load.rate}; packet_flits = 5; }};
  faults = {{ kind = "none"; }};
}};
"""

CNSIM_CONFIG = """
[Network]
topology = SingleChipMesh
scale = {load.side}
routing_algorithm = XY
router_stages = ThreeStage
vc_number = 2
buffer_size = 5
[Workload]
traffic = {load.pattern}
packet_length = 5
[Simulation]
injection_increment = {load.rate}
simulation_time = {measured}
timeout_limit = 2000000000
threads = 1
[Files]
output_file = cnsim.csv
log_file = cnsim.log
"""


@dataclass(frozen=True)
class Simulator:
    name: str
    path: str
    speed: Callable[[str, Load, int, Path], float]
    shortening: int = 1


def faultlab_speed(faultlab: str, load: Load, cycles: int, folder: Path) -> float:
    (folder / "speed.cfg").write_text(FAULTLAB_CONFIG.format(load=load, cycles=cycles))
    return cycles / run_faultlab(faultlab, ["simulate", "speed.cfg"], folder).cpu_seconds


def cnsim_speed(cnsim: str, load: Load, cycles: int, folder: Path) -> float:
    """CNSim sweeps the rate, so it is stopped after the first. It warms up for half as long as
    it measures, and both parts count."""
    measured = cycles // 3 * 2
    (folder / "cnsim.ini").write_text(CNSIM_CONFIG.format(load=load, measured=measured))
    usage = measure([cnsim, "cnsim.ini"], folder, last_line="Average latency")
    accepted = usage.find(r"receiving rate: ([\d.]+)")
    if accepted < 0.98 * load.rate:
        sys.exit(f"CNSim saturates at {load}, accepting {accepted}, so its time does not compare")
    return 1.5 * measured / usage.cpu_seconds


def best_speeds(simulators: list[Simulator], load: Load, repeats: int) -> dict[str, float]:
    best = {simulator.name: 0.0 for simulator in simulators}
    with tempfile.TemporaryDirectory() as folder:
        for simulator in simulators * repeats:
            cycles = CYCLES[load] // simulator.shortening
            speed = simulator.speed(simulator.path, load, cycles, Path(folder))
            best[simulator.name] = max(best[simulator.name], speed)
    return best


def print_row(cells: list[str]) -> None:
    print("".join(f"{cell:>13}" for cell in cells), flush=True)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--repeats", type=int, default=3, choices=range(1, 100), metavar="N",
                        help="the best of this many runs counts (default: 3)")
    arguments = parser.parse_args()
    peers = []
    if booksim := find_peer("BookSim2", "FAULTLAB_BOOKSIM"):
        peers.append(Simulator("BookSim2", booksim, booksim_speed, BOOKSIM_SHORTENING))
    if cnsim := find_peer("CNSim", "FAULTLAB_CNSIM"):
        peers.append(Simulator("CNSim", cnsim, cnsim_speed))
    simulators = [Simulator("faultlab", arguments.faultlab, faultlab_speed), *peers]

    use_one_core()
    print(f"Cycles per CPU second of the whole process, best of {arguments.repeats}:")
    print_row(["mesh", "rate", *(simulator.name for simulator in simulators),
               *(f"x {peer.name}" for peer in peers)])
    goals_met = 0
    for load in CYCLES:
        speeds = best_speeds(simulators, load, arguments.repeats)
        ratios = {peer.name: speeds["faultlab"] / speeds[peer.name] for peer in peers}
        print_row([f"{load.side}x{load.side}", str(load.rate),
                   *(f"{speed:,.0f}" for speed in speeds.values()),
                   *(f"{ratio:.2f}" for ratio in ratios.values())])
        goals_met += ratios.get("CNSim", 0) >= GOAL_OVER_CNSIM
    if cnsim:
        print(f"The goal of {GOAL_OVER_CNSIM}x CNSim is met at {goals_met} of {len(CYCLES)} loads.")


if __name__ == "__main__":
    main()
