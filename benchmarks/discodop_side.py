"""Runs under the Python 3.6 that has disco-dop: parses what parser.py wrote, and prints scores and seconds."""

import json
import sys
import time

from discodop import pcfg
from discodop.containers import Grammar
from discodop.kbest import lazykbest


def main() -> None:
    job = json.load(sys.stdin)
    grammar = Grammar(job["rules"], job["lexicon"], start=job["root"])
    scores, start = [], time.perf_counter()
    for words in job["sentences"]:
        chart, _ = pcfg.parse(words, grammar)
        scores.append(-lazykbest(chart, 1)[0][0][1])
    json.dump({"seconds": time.perf_counter() - start, "scores": scores}, sys.stdout)


if __name__ == "__main__":
    main()
