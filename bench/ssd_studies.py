"""CPU time and peak memory of studies of simulated fleets, on one core."""

import tempfile
from pathlib import Path

from timing import argument_parser, run_faultlab, use_one_core

FULL_FLEET = 171_884
# Validation and test take half of the drives, and only their rows are made for a rule.
RULES_ONLY = f"""world = {{ type = "ssd"; drives = {FULL_FLEET}; afr = 0.005; }};
detectors = {{ }};
evaluation = {{ resamples = 100; }};
"""
LEAST_DRIVE_DAYS = 0.45 * FULL_FLEET * 330


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out GAL's growing fleets")
    arguments = parser.parse_args()
    use_one_core()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "rules.cfg").write_text(RULES_ONLY)
        usage = run_faultlab(arguments.faultlab, ["run", "rules.cfg"], folder)
        print(f"Generating, scoring two rules and judging: over "
              f"{LEAST_DRIVE_DAYS / usage.cpu_seconds / 1e6:.1f} million drive-days a second")
        studies = [["ssd-quickstart"]]
        if not arguments.quick:
            studies += [["ssd-full-mc1", "--set", f"world.drives={FULL_FLEET // part}"]
                        for part in (4, 2, 1)]
        for study in studies:
            usage = run_faultlab(arguments.faultlab, ["run", *study], folder)
            print(f"{' '.join(study)}: {usage.cpu_seconds:.0f} s CPU, "
                  f"{usage.peak_bytes / 1e6:.0f} MB at peak")


if __name__ == "__main__":
    main()
