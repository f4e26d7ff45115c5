"""Reading model files, and the bundled ones."""

import json
from functools import cache
from pathlib import Path, PurePath

from agreeviz import classics
from agreeviz.errors import InputError, suggestion
from agreeviz.files import decode, read_bytes
from agreeviz.paths import CHECKPOINTS
from agreeviz.schema import parse_toml, unique, validate
from agreeviz.search.grammar import Grammar
from agreeviz.search.model.compiling import compiled
from agreeviz.search.model.model import DEFAULT_MODEL, Model

MAX_BYTES = 20_000_000
LEARNED = CHECKPOINTS / "languages"


def parse_grammar(data: bytes, name: str) -> Grammar:
    content = parse_toml(data, name, MAX_BYTES)
    unnamed = {} if "name" in map(str.lower, content) else {"name": PurePath(name).stem[:60]}
    return validate(Grammar, unnamed | content, name)


def parse_model(data: bytes, name: str) -> Model:
    """A model's JSON, or a grammar's TOML."""
    if name.lower().endswith((".toml", ".toml.txt")):
        return compiled(parse_grammar(data, name))
    text = decode(data, name, MAX_BYTES)
    try:
        content = json.loads(text, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}. Look for "
            "a missing or extra comma, curly quotes, a decimal comma or a comment."
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: {error}.") from None
    return validate(Model, content, name)


@cache
def learned_names() -> list[str]:
    """The languages' models, which were trained with no written profile."""
    return sorted(path.stem for path in LEARNED.glob("*.json"))


@cache
def bundled_names() -> list[str]:
    return sorted(
        [*(path.stem for path in CHECKPOINTS.glob("*.json")), *classics.systems(), *learned_names()]
    )


@cache
def bundled_model(name: str) -> Model:
    if name in classics.systems():
        return read_model(classics.FOLDER / name / "grammar.toml")
    return read_model((LEARNED if name in learned_names() else CHECKPOINTS) / f"{name}.json")


def read_model(path: Path) -> Model:
    return parse_model(read_bytes(path, MAX_BYTES), path.name)


def load_model(source: str | Path = DEFAULT_MODEL) -> Model:
    """A bundled model by its name, or a model file by its path."""
    if source in (names := bundled_names()):
        return bundled_model(str(source))
    if not Path(source).exists():
        nearest = suggestion(str(source), names)
        listed = ", ".join(name for name in names if name not in learned_names())
        raise InputError(
            f"“{source}” is neither a model file nor one of {listed}, nor a language's model, which "
            f"agreeviz atlas lists.{nearest}"
        )
    model = read_model(Path(source))
    # A copy that was changed by hand still has the name of the bundled model, whose results it does not give.
    is_changed_copy = model.name in names and model != bundled_model(model.name)
    return model.named(Path(source).name) if is_changed_copy else model
