"""A class on loopback: 30 visitors each move a slider every two seconds for fourteen seconds.

Thirty browsers on the server's own cores would measure the browsers, so only three are real. The others speak the
page's protocol: the slider's request and, a quarter of a second later, the rerun that follows it. Their answers are
checked against the engine. One more visitor, in a browser too, does each of the heaviest things that are allowed.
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

from agreeviz.formats.gallery import example
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model
from agreeviz.ui.state.links import Link, written
from benchmarks.driver import SCREEN, chromium, loaded, room_command, serving
from benchmarks.heavy_visitor import HEAVY

BROWSERS = 3
VISITORS, SECONDS, EVERY, SETTLING = 30, 14, 2.0, 0.25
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


_IN_A_BROWSER = """([every, seconds]) => {
  const slider = document.querySelector('input[data-weight="case:Erg"]'), [start, times] = [performance.now(), []];
  let began = 0;
  new MutationObserver(() => began && (times.push((performance.now() - began) / 1000), (began = 0))).observe(
    document.querySelector(".av-stage"), { subtree: true, attributeFilter: ["data-attention"] });
  const timer = setInterval(() => {
    began ||= performance.now();
    slider.value = (slider.value > 5 ? -8 : 15) + Math.random();
    slider.dispatchEvent(new Event("input"));
    if (performance.now() - start > 1000 * seconds) clearInterval(timer);
  }, 1000 * every);
  window.times = times;
}"""


def mixed_up(moves: list[Move]) -> int:
    def wrong(move: Move) -> bool:
        probe = trace_search(
            example(move.sentence), load_model().edited({"case:Erg": move.weight})
        ).main_probe()
        return not probe or any(shares != probe.attention[-1].round(4).tolist() for shares in move.shares)

    return sum(map(wrong, moves))


def _report(what: str, seconds: list[float]) -> None:
    median, most = np.percentile(seconds, [50, 95]) * 1000
    print(f"  {what}: median {median:.0f} ms, 95% within {most:.0f} ms, of {len(seconds):,}")


def main() -> None:
    home, mixed = Path(tempfile.mkdtemp()), 0
    with (
        serving(home, room_command) as (address, server),
        chromium() as browser,
        ThreadPoolExecutor(1) as pool,
    ):
        pages = [browser.new_page(viewport=SCREEN) for _ in range(BROWSERS)]
        _report("one visitor alone", [move.seconds[0] for move in hold_class(address, 1, 6)])
        for name in sys.argv[1:] or HEAVY:
            for page in pages:
                page.goto(address)
                loaded(page)
            heavy = browser.new_page(viewport=SCREEN)
            work = HEAVY[name](heavy, address)
            running = pool.submit(hold_class, address, VISITORS - BROWSERS, SECONDS)
            for page in pages:
                page.evaluate(_IN_A_BROWSER, [EVERY + random.random() / 10, SECONDS])
            while not running.done():
                work()
                heavy.wait_for_timeout(200)
            heavy.close()
            moves, real = running.result(), [taken for page in pages for taken in page.evaluate("times")]
            mixed += mixed_up(moves)
            print(f"With one visitor who does {name}:")
            _report("slider to answer, all visitors", [*(move.seconds[0] for move in moves), *real])
            _report("slider to picture, in the browsers", real)
            _report("the rerun after it", [move.seconds[1] for move in moves])
        status = Path(f"/proc/{server.pid}/status").read_text()
    megabytes = int(status.partition("VmHWM:")[2].split()[0]) / 1000
    errors = (home / "server.log").read_text().count("Traceback")
    print(f"{errors} errors, {mixed} mixed up, {megabytes:,.0f} MB at the peak")
    sys.exit(bool(errors or mixed))


if __name__ == "__main__":
    main()
