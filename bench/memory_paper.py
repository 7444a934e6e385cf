"""Times the memory paper's experiment beside the same steps in pandas, scikit-learn, XGBoost and
PyTorch, on one core. Both read the same file of raw readings, one host's for 63 days.

XGBoost is the one library that both call, each in its own version, and it grows both sides'
forests too. perf tells which share of each process's CPU time is spent in its code. The peers'
imports and faultlab's gnuplot are left out; faultlab's bootstrap intervals and its own `forecast`,
which the peers do not compute, are not.
"""

import csv
import importlib
import itertools
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import timing

MOST_SECONDS, GOAL_INSIDE, GOAL_OUTSIDE = 60, 1, 2
TARGET, PERIOD_SECONDS, TRAINING_SHARE = "used_percent", 600, 0.7
HORIZON_ROWS = {"1h": 6, "1d": 144, "7d": 1008}
SEASON_ROWS = {"last_value": 1, "seasonal": 144, "weekly": 1008}

# These follow the scenario.
TREES: dict[str, Any] = {"nthread": 1, "tree_method": "hist", "max_depth": 10,
                         "min_child_weight": 6}
BOOSTING = {**TREES, "eta": 0.1, "gamma": 1}
FOREST = {**TREES, "eta": 1, "lambda": 0, "subsample": 0.632, "colsample_bynode": 1 / 3,
          "num_parallel_tree": 100}
GRID = {"max_depth": (4, 10), "min_child_weight": (6, 60)}
N_KEPT, N_ROUNDS, N_FOLDS = 9, 100, 3
WINDOW, N_CELLS, BATCH, LEARNING_RATE, HOLDOUT, DROPOUT = 12, 32, 128, 0.003, 0.125, 0.2


class Peers:
    """The experiment in Python. Arrays have a row for each origin, those for training first."""

    def __init__(self) -> None:
        names = ("numpy", "pandas", "sklearn.feature_selection", "sklearn.svm", "xgboost", "torch")
        modules: list[Any] = [importlib.import_module(name) for name in names]
        self.numpy, self.pandas, self.selection, self.svm, self.xgboost, self.torch = modules
        self.torch.optim.Adam([self.torch.zeros(1)])  # the first one imports more
        self.seconds: dict[str, float] = {}

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        start = time.process_time()
        yield
        self.seconds[name] = self.seconds.get(name, 0) + time.process_time() - start

    def read(self, path: str) -> Any:
        readings = self.pandas.read_csv(path).drop(columns="id")
        bins = -(-readings.pop("time") // PERIOD_SECONDS)
        return readings.groupby(bins).mean().reindex(range(bins.min(), bins.max() + 1))

    def select(self, inputs: Any, targets: Any) -> Any:
        def standard(values: Any) -> Any:
            return (values - values.mean(0)) / self.numpy.maximum(values.std(0), 1e-9)

        machine = self.svm.LinearSVR(epsilon=0.1, loss="squared_epsilon_insensitive", dual=False)
        ranking = self.selection.RFE(machine, n_features_to_select=1)
        return ranking.fit(standard(inputs), standard(targets)).ranking_.argsort()[:N_KEPT]

    def search(self, inputs: Any, targets: Any, ahead: int) -> dict[str, Any]:
        points = [{**BOOSTING, **dict(zip(GRID, values))}
                  for values in itertools.product(*GRID.values())]
        squares = self.numpy.zeros(len(points))
        edges = self.numpy.linspace(len(inputs) / 2, len(inputs), N_FOLDS + 1).astype(int)
        for first, end in zip(edges, edges[1:]):
            learnt = self.xgboost.DMatrix(inputs[:first - ahead], targets[:first - ahead])
            for index, point in enumerate(points):
                booster = self.xgboost.train(point, learnt, N_ROUNDS)
                misses = booster.inplace_predict(inputs[first:end]) - targets[first:end]
                squares[index] += (misses ** 2).sum()
        return points[int(squares.argmin())]

    def trees(self, settings: dict[str, Any], rounds: int, inputs: Any, targets: Any) -> Any:
        learnt = self.xgboost.DMatrix(inputs[:len(targets)], targets)
        return self.xgboost.train(settings, learnt, rounds).inplace_predict(inputs[len(targets):])

    def lstm(self, windows: Any, targets: Any, ahead: int, epochs: int) -> Any:
        torch, count = self.torch, len(targets)
        least, most = windows[:count].min((0, 1)), windows[:count].max((0, 1))
        inputs = torch.tensor((windows - least) / self.numpy.maximum(most - least, 1e-9)).float()
        wanted = torch.tensor((targets - targets.mean()) / targets.std()).float()
        cells, last = torch.nn.LSTM(N_KEPT, N_CELLS, batch_first=True), torch.nn.Linear(N_CELLS, 1)
        adam = torch.optim.Adam([*cells.parameters(), *last.parameters()], LEARNING_RATE)

        def predict(rows: Any) -> Any:
            states = cells(inputs[rows])[0][:, -1]
            return last(torch.nn.functional.dropout(states, DROPOUT, torch.is_grad_enabled()))[:, 0]

        held, results = slice(int(count * (1 - HOLDOUT)), count), []
        for _ in range(epochs):
            for batch in torch.randperm(held.start - ahead).split(BATCH):
                adam.zero_grad()
                torch.nn.functional.mse_loss(predict(batch), wanted[batch]).backward()
                adam.step()
            with torch.no_grad():
                results.append((float(torch.nn.functional.mse_loss(predict(held), wanted[held])),
                                [weights.clone() for weights in adam.param_groups[0]["params"]]))
        with torch.no_grad():
            best = min(results, key=lambda result: result[0])[1]
            for weights, values in zip(adam.param_groups[0]["params"], best):
                weights.copy_(values)
            return predict(slice(count, None)).numpy() * targets.std() + targets.mean()

    def forecast(self, rows: Any, ahead: int, epochs: int) -> Any:
        """The test rows' actual values, and a column for each forecaster."""
        numpy, target = self.numpy, rows[TARGET].to_numpy()
        with self.step("repair"):
            repaired = rows.fillna(rows.rolling(4, min_periods=1).mean().shift()).ffill().to_numpy()
        mark = int(len(rows) * TRAINING_SHARE)
        origins = numpy.flatnonzero(numpy.isfinite(target[:-ahead] + target[ahead:]))
        learnt, tested = origins[origins + 2 * ahead < mark], origins[origins + ahead >= mark]
        origins, targets = numpy.concatenate([learnt, tested]), target[learnt + ahead]

        def selected() -> Any:
            """Each of the three models ranks the channels for itself, as in faultlab."""
            with self.step("SVM-RFE"):
                return repaired[:, self.select(repaired[learnt], targets)]

        columns = {"actual": target[tested + ahead]}
        for name, season in SEASON_ROWS.items():
            columns[name] = repaired[tested - (-ahead % season), rows.columns.get_loc(TARGET)]
        inputs = selected()[origins]
        with self.step("grid and boosting"):
            best = self.search(inputs[:len(learnt)], targets, ahead)
            columns["xgboost"] = self.trees(best, N_ROUNDS, inputs, targets)
        inputs = selected()[origins]
        with self.step("forest"):
            columns["forest"] = self.trees(FOREST, 1, inputs, targets)
        windows = selected()[numpy.maximum(origins[:, None] + numpy.arange(1 - WINDOW, 1), 0)]
        with self.step("LSTM"):
            columns["lstm"] = self.lstm(windows, targets, ahead, epochs)
        return self.pandas.DataFrame(columns, index=tested)


def run_peers(path: str, epochs: Sequence[int]) -> None:
    peers = Peers()
    imported = time.process_time()
    with peers.step("read and merge"):
        rows = peers.read(path)
    for (horizon, ahead), count in zip(HORIZON_ROWS.items(), epochs):
        table = peers.forecast(rows, ahead, count)
        table.to_csv(f"forecasts-{horizon}.csv")
        errors = table.drop(columns="actual").sub(table["actual"], axis=0).abs().mean()
        print(f"MAE at {horizon}:", ", ".join(f"{name} {mae:.2f}" for name, mae in errors.items()))
    print(", ".join(f"{name} {seconds:.2f} s" for name, seconds in peers.seconds.items()))
    print(f"XGBoost {peers.xgboost.__version__}; imports took {imported:.2f} s")


def succeed(command: Sequence[str], folder: Path) -> timing.Usage:
    usage = timing.measure(command, folder)
    if usage.status != 0:
        sys.exit(f"{command[0]} failed:\n{usage.output}")
    return usage


def profile(command: Sequence[str], folder: Path) -> tuple[timing.Usage, float, float]:
    """Also gives the CPU seconds inside XGBoost and outside it."""
    usage = succeed(["perf", "record", "--quiet", "--no-buildid", "--no-buildid-cache", "--event",
                     "cpu-clock", "--freq", "500", "--output", "samples", "--", *command], folder)
    samples = succeed(["perf", "script", "--input", "samples", "--fields", "comm,ip,dso"],
                      folder).output.splitlines()
    inside = sum("libxgboost" in sample for sample in samples)
    drawing = sum("gnuplot" in sample for sample in samples)
    each = usage.cpu_seconds / len(samples)
    return usage, inside * each, (len(samples) - inside - drawing) * each


def read_results(folder: Path, name: str) -> list[dict[str, str]]:
    with (folder / "results" / name).open() as file:
        return list(csv.DictReader(file))


def compare(faultlab: str, scenario: str, python: str | None, folder: Path) -> None:
    run = [faultlab, "run", scenario, "--jobs", "1", "--quiet", "--out", "results"]
    seconds = succeed(run, folder).cpu_seconds
    print(f"{scenario}: {seconds:.1f} CPU s (goal {MOST_SECONDS} s"
          f"{'' if seconds < MOST_SECONDS else ': MISSED'})")
    if not python:
        return
    if not shutil.which("perf"):
        print("Skipping the peers: perf is needed to tell the time inside XGBoost.")
        return
    succeed([faultlab, "simulate", scenario, "--export", "--set", "world.period=15s", "--out",
             "raw"], folder)
    world = f'world={{ type = "metrics"; files = "{folder}/raw/series.csv"; }}'
    _, *own = profile([*run, "--set", world], folder)
    # The peers' LSTM gets as many epochs as faultlab's took.
    epochs = Counter(row["horizon"] for row in read_results(folder, "training.csv")
                     if row["detector"] == "lstm" and row["quantity"] == "loss")
    usage, *theirs = profile([python, "-B", os.path.abspath(__file__), "--peers", "raw/series.csv",
                              *map(str, epochs.values())], folder)
    theirs[1] -= usage.find(r"imports took ([\d.]+)")
    print(f"The peers:\n{usage.output}")
    for where, ours, peer, goal in zip(("inside", "outside"), own, theirs,
                                       (GOAL_INSIDE, GOAL_OUTSIDE)):
        print(f"{where:7} XGBoost: faultlab {ours:5.2f} s, peers {peer:5.2f} s; faultlab is "
              f"{peer / ours:.2f}x (goal {goal}x{'' if peer >= goal * ours else ': MISSED'})")


def main() -> None:
    if sys.argv[1:2] == ["--peers"]:
        run_peers(sys.argv[2], [int(count) for count in sys.argv[3:]])
        return
    parser = timing.argument_parser(__doc__)
    parser.add_argument("--scenario", default="memory-paper", help="its name or absolute path")
    arguments = parser.parse_args()
    timing.use_one_core()
    os.environ["OMP_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as name:
        compare(arguments.faultlab, arguments.scenario,
                timing.find_peer("the peers", "FAULTLAB_PYTHON"), Path(name))


if __name__ == "__main__":
    main()
