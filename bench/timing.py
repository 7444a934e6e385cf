"""Runs faultlab and its peers on one core, and measures whole processes."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# Every simulator gets XY routing, 2 VCs of 5 flits and 5-flit packets.
BOOKSIM_CONFIG = """
topology = mesh; n = 2; k = {load.side}; routing_function = dor; router = iq;
num_vcs = 2; vc_buf_size = 5; packet_size = 5;
vc_allocator = separable_input_first; sw_allocator = separable_input_first;
routing_delay = 1; vc_alloc_delay = 1; sw_alloc_delay = 1; st_final_delay = 1;
traffic = {load.pattern}; injection_rate = {load.rate}; injection_rate_uses_flits = 1;
sim_type = throughput; warmup_periods = 1; max_samples = 2; sample_period = {half};
latency_thres = -1.0; stopping_thres = 0.0; acc_stopping_thres = 0.0; seed = 1;
"""


@dataclass(frozen=True)
class Load:
    side: int
    rate: float  # flits/node/cycle
    pattern: str = "uniform"


@dataclass(frozen=True)
class Usage:
    wall_seconds: float
    cpu_seconds: float
    peak_bytes: int
    status: int
    output: str

    def find(self, pattern: str) -> float:
        """The number that the group of `pattern` matches in the output."""
        match = re.search(pattern, self.output)
        if not match:
            sys.exit(f"expected /{pattern}/ in this output:\n{self.output}")
        return float(match[1])


def program(name: str) -> str:
    path = shutil.which(name)
    if not path:
        sys.exit(f"{name} is not a program; give the path of the executable itself")
    return os.path.abspath(path)


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("faultlab", type=program, help="the faultlab executable")
    return parser


def find_peer(name: str, variable: str) -> str | None:
    if os.environ.get(variable):
        return program(os.environ[variable])
    print(f"Skipping {name}: set {variable} to its executable.")
    return None


def use_one_core() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def measure(command: Sequence[str], folder: Path, last_line: str | None = None) -> Usage:
    """Runs `command` to its end, or until it prints a line that starts with `last_line`."""
    start = time.monotonic()
    with subprocess.Popen(command, cwd=folder, text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT) as process:
        assert process.stdout
        lines = []
        for line in process.stdout:
            lines.append(line)
            if last_line and line.startswith(last_line):
                process.kill()
                break
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    return Usage(time.monotonic() - start, usage.ru_utime + usage.ru_stime,
                 usage.ru_maxrss * 1024, process.returncode, "".join(lines))


def run_faultlab(faultlab: str, arguments: Sequence[str], folder: Path) -> Usage:
    usage = measure([faultlab, *arguments, "--jobs", "1", "--quiet", "--out", "results"], folder)
    if usage.status != 0:
        sys.exit(f"faultlab failed:\n{usage.output}")
    return usage


def booksim_speed(booksim: str, load: Load, cycles: int, folder: Path) -> float:
    """Cycles per CPU second, the cycles in which it drains the network included."""
    (folder / "booksim.cfg").write_text(BOOKSIM_CONFIG.format(load=load, half=cycles // 2))
    usage = measure([booksim, "booksim.cfg"], folder)
    return usage.find(r"Time taken is (\d+) cycles") / usage.cpu_seconds
