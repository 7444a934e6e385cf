"""Trains on and scores a generated quarter of Backblaze's size, for time and peak memory."""

import datetime
import random
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from timing import Usage, argument_parser, measure

DRIVES = 275_000
DAYS = 91
FIRST_DAY = datetime.date(2024, 4, 1)
FAILING_SHARE = 0.004
WARNING_DAYS = 20
ROW_BYTES = 420  # a little more than a row takes
TARGET_BYTES = 4e9

LEAD = ("date,serial_number,model,capacity_bytes,failure,datacenter,cluster_id,vault_id,pod_id,"
        "pod_slot_num,is_legacy_format")
SEAGATE = [1, 3, 4, 5, 7, 9, 10, 12, 18, 187, 188, 190, 192, 193, 194, 195, 197, 198, 199, 200,
           240, 241, 242]
TOSHIBA = [1, 2, 3, 4, 5, 7, 8, 9, 10, 12, 23, 24, 191, 192, 193, 194, 196, 197, 198, 199, 220,
           222, 240]
WDC = [1, 2, 3, 4, 5, 7, 8, 9, 10, 12, 22, 71, 90, 192, 193, 194, 196, 197, 198, 199, 241, 242]
MODELS = {"ST16000NM001G": SEAGATE, "ST12000NM0008": SEAGATE, "TOSHIBA MG07ACA14TA": TOSHIBA,
          "WDC WUH722222ALE6L4": WDC}
REPORTED = {*SEAGATE, *TOSHIBA, *WDC}
ATTRIBUTES = sorted([*REPORTED, *[n for n in range(255, 0, -1) if n not in REPORTED]][:93])

# The fields of a row's template that change from day to day: see Drive.row.
HOURS, CELSIUS, COOLNESS, ERRORS, NOISE, WRITTEN, READ, CYCLES = (f"{{{i}}}" for i in range(2, 10))
RAW = {5: ERRORS, 9: HOURS, 187: ERRORS, 190: CELSIUS, 193: CYCLES, 194: CELSIUS, 197: ERRORS,
       222: HOURS, 240: HOURS, 241: WRITTEN, 242: READ}
SEAGATE_RAW = RAW | {1: NOISE, 7: WRITTEN, 195: NOISE}
NORMALIZED = {190: COOLNESS, 194: CELSIUS}

DETECTORS = {"logistic": '{ type = "pipeline"; stages = ("log"); learner = "logistic"; }',
             "gal": "{ }"}


@dataclass(frozen=True)
class Drive:
    template: str
    age_days: int
    failure_day: int

    def row(self, day: int, date: str, noise: int) -> str:
        age = self.age_days + day
        celsius = 28 + self.age_days % 9 + noise % 3
        return self.template.format(
            date, int(day == self.failure_day), 24 * age, celsius, 100 - celsius,
            max(0, day - self.failure_day + WARNING_DAYS), noise, age * 2**28 + noise,
            age * 2**30 + noise, 3 * age)


def make_drive(index: int, rng: random.Random) -> Drive:
    model = rng.choice(list(MODELS))
    raw = SEAGATE_RAW if MODELS[model] is SEAGATE else RAW
    cells = (f"{NORMALIZED.get(n, 100)},{raw.get(n, rng.randrange(20))}"
             if n in MODELS[model] else "," for n in ATTRIBUTES)
    template = (f"{{0}},ZL{index:08X},{model},16000900661248,{{1}},sac0,0,{1000 + index // 1200},"
                f"{index // 60 % 20},{index % 60},False,{','.join(cells)}\n")
    failure_day = rng.randrange(DAYS) if rng.random() < FAILING_SHARE else DAYS + WARNING_DAYS
    return Drive(template, rng.randrange(1500), failure_day)


def write_quarter(folder: Path, n_drives: int) -> int:
    """Returns the number of rows."""
    rng = random.Random(1)
    drives = [make_drive(index, rng) for index in range(n_drives)]
    header = LEAD + "".join(f",smart_{n}_normalized,smart_{n}_raw" for n in ATTRIBUTES) + "\n"
    folder.mkdir()
    n_rows = 0
    for day in range(DAYS):
        date = str(FIRST_DAY + datetime.timedelta(day))
        drives = [drive for drive in drives if day <= drive.failure_day]
        with (folder / f"{date}.csv").open("w") as file:
            file.write(header)
            file.writelines(drive.row(day, date, rng.getrandbits(28)) for drive in drives)
        n_rows += len(drives)
    return n_rows


def report(step: str, usage: Usage) -> bool:
    """Returns whether the step kept to the memory target."""
    if usage.status != 0:
        sys.exit(f"{step} failed:\n{usage.output}")
    print(f"{step:16}{usage.wall_seconds:8.1f}{usage.cpu_seconds:8.1f}"
          f"{usage.peak_bytes / 1e6:10.0f}", flush=True)
    return usage.peak_bytes < TARGET_BYTES


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--scale", type=float, default=1, help="the share of 275,000 drives")
    parser.add_argument("--detectors", nargs="*", choices=DETECTORS, default=list(DETECTORS))
    arguments = parser.parse_args()
    n_drives = round(DRIVES * arguments.scale)
    with tempfile.TemporaryDirectory(prefix="faultlab-fleet-") as name:
        folder = Path(name)
        needed = n_drives * DAYS * ROW_BYTES
        if shutil.disk_usage(folder).free < needed:
            sys.exit(f"{folder.parent} needs {needed / 1e9:.1f} GB of free space; set TMPDIR")
        n_rows = write_quarter(folder / "data", n_drives)
        size = sum(path.stat().st_size for path in (folder / "data").iterdir())
        print(f"{n_rows:,} rows of {n_drives:,} drives in {size / 1e9:.2f} GB\n"
              f"{'':16}{'wall s':>8}{'CPU s':>8}{'peak MB':>10}")

        def run(step: str, *words: str) -> bool:
            return report(step, measure([arguments.faultlab, *words, "--quiet"], folder))

        fits = run("inspect", "inspect", "data")
        for detector in arguments.detectors:
            (folder / "fleet.cfg").write_text(
                'world = { type = "drives"; files = "data"; };\n'
                f"detectors = {{ {detector} = {DETECTORS[detector]}; }};\n")
            fits &= run(f"run {detector}", "run", "fleet.cfg", "--out", detector)
            fits &= run(f"score {detector}", "score", f"{detector}/models/{detector}.model", "data",
                        "--out", f"{detector}-scores")
    if not fits:
        sys.exit(f"over the target of {TARGET_BYTES / 1e9:.0f} GB")


if __name__ == "__main__":
    main()
