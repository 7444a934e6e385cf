"""Times the networks beside PyTorch on one core, in windows per CPU second.

PyTorch gets its best of eager and TorchScript, with and without oneDNN, and for scoring of several
batch sizes. Its batches are ready-made, while faultlab also shuffles and gathers its windows.
Training gal is 2 epochs of the auto-encoder, encoding, and 6 epochs of the LSTM.
"""

import argparse
import ctypes
import importlib
import itertools
import os
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import timing

GOALS = {("mlp", "train"): 10, ("gruae", "train"): 10, ("lstm", "train"): 2, ("lstm", "score"): 2,
         ("gal", "train"): 2, ("gal", "score"): 2}
BATCH = 128
SCORING_BATCHES = (128, 365, 1024, 4096)
GAL_LSTM_EPOCHS = 6
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from malloc.h


def best_rate(candidates: list[Callable[[], int]]) -> float:
    """Each candidate returns how many windows it did. The two fastest get a longer trial."""
    def rate(work: Callable[[], int], seconds: float) -> float:
        windows, start = 0, time.process_time()
        while time.process_time() - start < seconds:
            windows += work()
        return windows / (time.process_time() - start)

    for work in candidates * 3:  # TorchScript optimises during its first calls
        work()
    finalists = sorted(candidates, key=partial(rate, seconds=0.04))[-2:]
    return max(rate(work, 0.1) for work in finalists * 3)


class Peer:
    """The same networks in PyTorch."""

    def __init__(self) -> None:
        # Otherwise PyTorch returns its buffers to the system after each batch, and pays for it.
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 1 << 30)
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 32 << 20)
        self.torch: Any = importlib.import_module("torch")
        self.torch.set_num_threads(1)
        self.torch.set_flush_denormal(True)
        self.torch.manual_seed(0)
        warnings.simplefilter("ignore")  # tracing is deprecated, and still often the fastest

    def rate(self, layers: list[Any], forward: Callable[[Any], Any], shape: tuple[int, ...],
             loss: Callable[[Any, Any], Any] | None = None) -> float:
        """Training if there is a loss, else scoring. In `shape`, 0 stands for the batch."""
        torch = self.torch
        model = type("Model", (torch.nn.Module,), {"forward": staticmethod(forward)})()
        model.layers = torch.nn.ModuleList(layers)
        model.train(loss is not None)
        adam = torch.optim.Adam(model.parameters(), lr=1e-3, fused=True)

        def run(network: Any, onednn: bool, inputs: Any, targets: Any, rows: int) -> int:
            torch.backends.mkldnn.enabled = onednn
            if loss:
                adam.zero_grad()
                loss(network(inputs), targets).backward()
                adam.step()
            else:
                with torch.inference_mode():
                    network(inputs)
            return rows

        candidates: list[Callable[[], int]] = []
        for rows, onednn in itertools.product([BATCH] if loss else SCORING_BATCHES, (True, False)):
            inputs = torch.rand([size or rows for size in shape])
            torch.backends.mkldnn.enabled = onednn
            targets = torch.rand_like(model(inputs)).round()
            traced = torch.jit.trace(model, inputs, check_trace=False)
            candidates += [partial(run, network, onednn, inputs, targets, rows)
                           for network in (model, traced)]
        return best_rate(candidates)

    def rates(self, name: str) -> tuple[float, float]:
        """Training and scoring."""
        nn = self.torch.nn
        squared_error = nn.functional.mse_loss
        if name == "mlp":
            mlp = nn.Sequential(nn.Linear(80, 19), nn.Tanh(), nn.Linear(19, 20))
            return (self.rate([mlp], mlp, (0, 80), squared_error), self.rate([mlp], mlp, (0, 80)))

        encoder, decoder, restore = nn.GRU(40, 10), nn.GRU(10, 10), nn.Linear(10, 40)
        if name == "gruae":
            return (self.rate([encoder, decoder, restore],
                              lambda x: restore(decoder(encoder(x)[0])[0]).tanh(), (3, 0, 40),
                              squared_error),
                    self.rate([encoder], lambda x: encoder(x)[1], (3, 0, 40)))

        lstm, logit = nn.LSTM(10, 100, 2, dropout=0.2), nn.Linear(100, 1)

        def detect(codes: Any) -> Any:
            return logit(lstm(codes)[0][-1])

        train = self.rate([lstm, logit], detect, (3, 0, 10),
                          nn.functional.binary_cross_entropy_with_logits)
        if name == "lstm":
            return train, self.rate([lstm, logit], detect, (3, 0, 10))
        autoencode, encode = self.rates("gruae")
        return (1 / (2 / autoencode + 1 / encode + GAL_LSTM_EPOCHS / train),
                self.rate([encoder, lstm, logit], lambda x: detect(encoder(x)[0]), (3, 0, 40)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", type=timing.program, help="the program built from networks.c")
    parser.add_argument("--with-torch", action="store_true", help="PyTorch is in this Python")
    arguments = parser.parse_args()
    python = None if arguments.with_torch else timing.find_peer("PyTorch", "FAULTLAB_PYTHON")
    if python:
        # A pinned OpenBLAS kernel could only slow the peer down.
        environment = {key: value for key, value in os.environ.items()
                       if not key.startswith("OPENBLAS_")}
        os.execve(python, [python, "-B", *sys.argv, "--with-torch"], environment)

    timing.use_one_core()
    peer = Peer() if arguments.with_torch else None
    print("windows/s       faultlab" + ("     PyTorch   ratio  goal" if peer else ""))
    for name in ("mlp", "gruae", "lstm", "gal"):
        usage = timing.measure([arguments.networks, name], Path.cwd())
        peer_rates = peer.rates(name) if peer else (0, 0)
        for phase, theirs in zip(("train", "score"), peer_rates):
            ours = usage.find(phase + r" (\d+)")
            line = f"{name:6}{phase:6}{ours:12,.0f}"
            if theirs:
                line += f"{theirs:12,.0f}{ours / theirs:8.2f}{GOALS.get((name, phase), ''):6}"
            print(line.rstrip(), flush=True)


if __name__ == "__main__":
    main()
