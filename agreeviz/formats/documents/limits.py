"""How much XML a document may hold. Parsed, it takes many times its size in memory."""

from agreeviz.errors import InputError

MOST_BYTES = 50_000_000
MOST_NODES = 2_000_000
MOST_CELLS = 2_000_000
MOST_CHARACTERS = 10_000_000
PAUSE_EVERY = 50  # paragraphs or rows


def too_large(name: str) -> InputError:
    return InputError(
        f"{name} holds more than can be read at a time. Save a part of it as a file of its own."
    )


PAUSE_EVERY = 50  # paragraphs or rows


def check_xml(parts: list[bytes], name: str) -> None:
    nodes = sum(part.count(b"<") + part.count(b"=") for part in parts)  # no fewer than tags and attributes
    if nodes > MOST_NODES or sum(map(len, parts)) > MOST_BYTES:
        raise too_large(name)
