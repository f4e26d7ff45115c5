"""What the tests and the benchmarks need of this machine, without a browser."""

import os
import socket
from pathlib import Path

TREEBANKS = Path(os.environ.get("AGREEVIZ_TREEBANKS") or Path(__file__).parents[2] / "shared" / "treebanks")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])
