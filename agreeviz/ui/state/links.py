"""Links: the address holds all that the page on screen depends on, so that it opens the same anywhere.

`?link=2.…` is a version, then JSON that is deflated, which makes it short and shows any damage.
"""

import base64
import hashlib
import json
import zlib
from typing import Annotated

from pydantic import Field, JsonValue

from agreeviz.errors import InputError
from agreeviz.problems.problem_set import ProblemSet
from agreeviz.schema import Record, validate
from agreeviz.search.model.former import former_model
from agreeviz.search.model.model import DEFAULT_MODEL, Model, Steps
from agreeviz.search.model.provenance import Training, Weight
from agreeviz.search.theory import Theory
from agreeviz.search.weights import WeightKey
from agreeviz.ui.state.open_set import CHANGING, TABS

FORMAT = 3
PARAMETER = "link"
LINK_FILE = ".agreeviz"  # the ending of a file that holds a link too long for an address
MOST_BYTES = 10_000_000
_LONGEST = 30_000  # characters; servers refuse much longer addresses
_TOO_LONG = f"{FORMAT}.too-long."
_DAMAGED = "This link is damaged, perhaps cut short when it was copied. Ask for it again."
_MERGED_TABS = ("Fit to my judgements", "New grammar")
Count = Annotated[int, Field(ge=0)]


class LinkedSet(Record):
    name: str
    content: ProblemSet
    edits: dict[str, tuple[dict[WeightKey, Weight], Steps | None, Theory | None]] = Field(
        default_factory=dict
    )  # by theory


class Link(Record):
    source: str | None = None  # the reader must have it too, unless `tree` is given
    sentence: str | None = None  # its sent_id there, or its name among My trees
    position: Count | None = None  # tells sentences with the same sent_id apart
    words: int | None = None  # a checksum, which tells one treebank from another of the same name
    tree: str | None = None  # as CoNLL-U, if it was built, pasted or changed
    query: str = ""
    editing: bool | None = None  # None is as usual for the source
    model: str = DEFAULT_MODEL
    model_file: Model | None = None  # if it is not a bundled one
    weights: dict[WeightKey, Weight] = Field(default_factory=dict)
    steps: Steps | None = None
    theory: Theory | None = None
    probe: Count | None = None
    step: Count | None = None
    side_view: tuple[Count | None, Count | None] | None = None  # the probe and step of a second picture
    presented: tuple[WeightKey, ...] | None = None
    grammar: str = ""
    profiles: dict[str, str] = Field(default_factory=dict)
    surveyed: str = ""
    treebank: str | None = None  # as CoNLL-U, if the page counts pasted sentences or My trees
    tabs: dict[str, str] = Field(default_factory=dict)
    settings: dict[str, JsonValue] = Field(default_factory=dict)  # of the page's own controls
    lesson: tuple[str, Count, bool] | None = None
    lesson_file: str | None = None  # as TOML, if it is not a bundled one
    editing_lesson: bool = False
    guess: str | None = None
    problems: LinkedSet | None = None


def written(link: Link) -> str:
    content = json.dumps(
        link.model_dump(mode="json", exclude_defaults=True), ensure_ascii=False, separators=(",", ":")
    )
    return f"{FORMAT}.{base64.urlsafe_b64encode(zlib.compress(content.encode())).decode().rstrip('=')}"


def fits_an_address(text: str) -> bool:
    return len(text) <= _LONGEST


def for_address(text: str) -> str:
    """In place of a link that is too long, a mark by which the same browser finds it again."""
    return text if fits_an_address(text) else _TOO_LONG + hashlib.sha256(text.encode()).hexdigest()[:16]


def parse_link(text: str) -> Link:
    if text.startswith(_TOO_LONG):
        raise InputError(
            "This page was too large for a link. Ask for its file, and open that with Upload or paste."
        )
    version, _, packed = text.partition(".")
    if version.isdecimal() and version not in ("1", "2", "3") and packed:
        raise InputError(f"This link is in format {version[:9]}, which needs a newer agreeviz.")
    try:
        unpacker = zlib.decompressobj()
        # Mail programs add a full stop or a bracket, and the decoder skips those.
        data = unpacker.decompress(base64.urlsafe_b64decode(packed + "==="), MOST_BYTES)
        if version.isdecimal() and unpacker.eof:
            link = validate(Link, json.loads(data), "The link")
            link = _from_format_1(link) if version == "1" else link
            return _from_format_2(link) if version in ("1", "2") else link
    except (ValueError, zlib.error, RecursionError):
        pass
    raise InputError(_DAMAGED)


def _from_format_1(link: Link) -> Link:
    """Format 1 has a subset of the entries. On Build it always showed its sentence."""
    model = link.model_file
    # It kept no record of a model's training, and said so in the description instead.
    if model and not model.training and "rained on" in (model.description or ""):
        record = Training(
            data=(), sentences=0, seed=0, settings={}, best_epoch=0, scores={}, seen={}, history=()
        )
        model = model.model_copy(update={"training": record})
    return link.model_copy(update={"editing": True, "model_file": model})


def _from_format_2(link: Link) -> Link:
    """Moved sliders keep the model that they were moved in, and two tabs have become one."""
    tabs = link.tabs | ({TABS: CHANGING} if link.tabs.get(TABS) in _MERGED_TABS else {})
    model = link.model_file or (None if link.lesson else former_model(link.model, link.weights))
    if linked := link.problems:
        former = {name: former_model(name, weights) for name, (weights, _, _) in linked.edits.items()}
        models = {name: each for name, each in former.items() if each} | linked.content.models
        linked = linked.model_copy(update={"content": linked.content.model_copy(update={"models": models})})
    return link.model_copy(update={"tabs": tabs, "model_file": model, "problems": linked})
