"""A class on loopback: 30 visitors each move a slider every two seconds for a minute.

Thirty browsers on the server's own cores would measure the browsers, so each visitor speaks the page's
protocol itself: the slider's request and, a quarter of a second later, the rerun that follows it.
Every answer is checked against the engine for that visitor's own sentence and weight.
"""

import json
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import Request, urlopen

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model
from agreeviz.trees.gallery import example
from agreeviz.ui.state.links import Link, written
from benchmarks.driver import room_command, serving

VISITORS, SECONDS, EVERY, SETTLING = 30, 60, 2.0, 0.25
_SENTENCES = ["long-distance", "2", "3", "4", "9a", "10", "relative-clause", "devanagari"]


class Move(NamedTuple):
    sentence: str
    weight: float
    seconds: tuple[float, float]  # to the picture, and for the rerun
    shares: tuple[list[float], list[float]]  # in each of the two


def _run(socket: ClientConnection, message: BackMsg) -> dict[str, tuple[str, str, Any]]:
    """Each component that the run drew, by its key: its ID, its fragment and its data."""
    socket.send(message.SerializeToString())
    drawn = {}
    while True:
        data = socket.recv(120)
        reply = ForwardMsg.FromString(data if isinstance(data, bytes) else b"")
        element = reply.delta.new_element
        if element.HasField("exception") or element.alert.format == element.alert.ERROR:
            raise RuntimeError(f"The page showed an error: {element}")
        if element.HasField("bidi_component"):
            (content,) = json.loads(element.bidi_component.json)
            drawn[content["key"]] = element.bidi_component.id, reply.delta.fragment_id, content
        if reply.HasField("script_finished") and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            return drawn


def visit(address: str, number: int, seconds: float) -> list[Move]:
    rng, sentence, moves = random.Random(number), _SENTENCES[number % len(_SENTENCES)], []
    with connect(address.replace("http", "ws") + "/_stcore/stream", max_size=None, proxy=None) as socket:
        opening = BackMsg()
        opening.rerun_script.query_string = f"link={written(Link(source='Gallery', sentence=sentence))}"
        sliders, fragment, data = _run(socket, opening)["sliders"]
        start = time.perf_counter() + rng.uniform(0, EVERY)
        for turn in range(int(seconds / EVERY)):
            time.sleep(max(start + turn * EVERY - time.perf_counter(), 0))
            weight, began = round(rng.uniform(-10, 15), 2), time.perf_counter()
            event = {
                "model": "hindi",
                "type": "set",
                "name": "case:Erg",
                "value": weight,
                "seq": 2 * turn + 1,
            }
            body = json.dumps({"client": "bench", "events": [event]}).encode()
            with urlopen(Request(f"{address}/{data['live']}", body), timeout=60) as response:
                quick = json.load(response)["views"]["search"]
            to_picture = time.perf_counter() - began

            time.sleep(SETTLING)
            settled, began = BackMsg(), time.perf_counter()
            settled.rerun_script.fragment_id = fragment
            events = [{"type": "settled", "seq": 2 * turn + 2}]
            settled.rerun_script.widget_states.widgets.add(
                id=f"$$STREAMLIT_INTERNAL_KEY_{sliders}__events",
                json_trigger_value=json.dumps(
                    [{"event": "message", "value": {"client": "bench", "events": events}}]
                ),
            )
            settled.rerun_script.widget_states.widgets.add(id=sliders, json_value="{}")
            drawn = _run(socket, settled)
            if drawn["sliders"][2]["ack"] != ["bench", 2 * turn + 2]:
                raise RuntimeError("The rerun did not see the visitor's event.")
            shares = quick["frames"][-1]["shares"], drawn["search"][2]["frames"][-1]["shares"]
            moves.append(Move(sentence, weight, (to_picture, time.perf_counter() - began), shares))
    return moves


def hold_class(address: str, visitors: int, seconds: float) -> list[Move]:
    with ThreadPoolExecutor(visitors) as pool:
        return [
            move
            for moves in pool.map(lambda n: visit(address, n, seconds), range(visitors))
            for move in moves
        ]


def mixed_up(moves: list[Move]) -> int:
    def wrong(move: Move) -> bool:
        probe = trace_search(
            example(move.sentence), load_model().edited({"case:Erg": move.weight})
        ).main_probe()
        return not probe or any(shares != probe.attention[-1].round(4).tolist() for shares in move.shares)

    return sum(map(wrong, moves))


def main() -> None:
    home = Path(tempfile.mkdtemp())
    with serving(home, room_command) as (address, server):
        alone = hold_class(address, 1, 20)
        moves = hold_class(address, VISITORS, SECONDS)
        status = Path(f"/proc/{server.pid}/status").read_text()
    megabytes = int(status.partition("VmHWM:")[2].split()[0]) / 1000
    errors, mixed = (home / "server.log").read_text().count("Traceback"), mixed_up(moves)
    print(
        f"{VISITORS} visitors, {len(moves):,} moves: {errors} errors, {mixed} mixed up, {megabytes:,.0f} MB at the peak"
    )
    for index, part in enumerate(("slider to picture", "the rerun after it")):
        one, many = (
            np.percentile([move.seconds[index] for move in run], [50, 95]) * 1000 for run in (alone, moves)
        )
        print(
            f"{part}: median {many[0]:.0f} ms ({many[0] / one[0]:.1f}× one visitor's), 95% within {many[1]:.0f} ms"
        )
    sys.exit(bool(errors or mixed))


if __name__ == "__main__":
    main()
