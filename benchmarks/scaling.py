"""Time and memory at one and at ten times the data, each in a process of its own."""

import subprocess
import sys
import time

import torch

from agreeviz.formats.reader import read_treebank
from agreeviz.search.analysis.treebank_search import TreebankSearch
from agreeviz.search.encode.graph import encode
from agreeviz.search.learn.plan import plan_training
from agreeviz.search.learn.training import train
from agreeviz.search.model.files import load_model
from agreeviz.trees.treebank import Treebank
from benchmarks.machine import TREEBANKS
from benchmarks.timing import best_of, peak_megabytes


def measure(task: str, times: int) -> None:
    torch.set_num_threads(1)
    split = "train" if task == "training" else "test"
    sentences = read_treebank(TREEBANKS / f"hi_hdtb_small-{split}.conllu.gz").sentences * times
    dev = read_treebank(TREEBANKS / "hi_hdtb_small-dev.conllu.gz")
    before, start = peak_megabytes(), time.perf_counter()
    if task == "training":
        train(plan_training(Treebank("timed", sentences), dev, language="hi"))
        seconds = time.perf_counter() - start
    else:
        model = load_model("hindi-hdtb")
        searched = TreebankSearch(encode(sentences, model.encoding), model.steps)
        seconds = best_of(15, lambda: searched.outcome(model))
    print(len(sentences), seconds, peak_megabytes() - before)


def main() -> None:
    for task in ("training", "what-if"):
        runs = []
        for times in (1, 10):
            command = [sys.executable, "-m", "benchmarks.scaling", task, str(times)]
            runs.append([float(figure) for figure in subprocess.check_output(command, text=True).split()])
            print("{}, {:,.0f} sentences: {:.3f} s, {:.0f} MB more".format(task, *runs[-1]))
        print(
            f"  ten times the data: {runs[1][1] / runs[0][1]:.1f}× the time, {runs[1][2] / runs[0][2]:.1f}× the memory"
        )


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2])) if sys.argv[1:] else main()
