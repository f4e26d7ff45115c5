"""Trees in qtree and forest, as the labelled brackets that agreeviz reads."""

import re
from collections.abc import Iterator

from agreeviz.errors import InputError
from agreeviz.formats.examples.tex.text import Printer, group_end
from agreeviz.formats.typed_labels import is_features

_DRAWING = re.compile(
    r"\\node\s*(?:\([^()]*\)|\[[^\]]*\]|\s)*(?=\{)|(?<=\});|\\edge[^;]*;|!\\\w+(?:\{[^{}]*\})?"
)
_FEATURES = re.compile(r"_?\{\[?([^{}\[\]]*)\]?\}|\[([^\[\]]*)\]")
_INDEX = re.compile(r"(_\{[ijk\d])\}")
_SCRIPT = re.compile(r"([_^])(?:\{((?:[^{}]|\{[^{}]*\})*)\}|([^\W_]+))")
_PIECE = re.compile(r"\$[^$]*\$|\\[A-Za-z]+ *|\\.|.", re.DOTALL)


def _pieces(tex: str) -> Iterator[str]:
    """Characters, with each group, formula and command as one. They end with the tree's last bracket."""
    at, depth = 0, 0
    while piece := _PIECE.match(tex, at):
        end = group_end(tex, at) if piece[0] == "{" else piece.end()
        if end < 0:
            break
        depth += (piece[0] == "[") - (piece[0] == "]")
        if depth or piece[0] == "]":
            yield tex[at:end]
        if piece[0] == "]" and depth <= 0:
            return
        at = end
    raise InputError("the tree's brackets or braces do not close")


def _are_features(text: str) -> bool:
    return len(text) > 1 and is_features(text)  # one letter or digit is an index


def _label(tex: str, printer: Printer) -> str:
    """With features in braces, and without indices."""
    text = printer.text(tex).replace(" ", "")
    features = [inside for found in _FEATURES.findall(text) if _are_features(inside := "".join(found))]
    label = re.sub(r"[\[\]{}()]", "", _FEATURES.sub("", text)) or "X"
    if re.fullmatch(r".*P|[A-Za-z]", label):
        label += "".join(_INDEX.findall(text)[:1]).replace("{", "")
    return f"{label}{{{','.join(features)}}}" if features else label


def _word(tex: str, printer: Printer) -> str:
    def kept(found: re.Match[str]) -> str:
        inside = found[1] or found[2] or ""
        return f"{{{inside}}}" if _are_features(inside) else ""

    text = re.sub(r"^([te]|⟨.*⟩)_\{([ijk\d])\}$", r"\1_\2", printer.text(tex))  # a trace keeps its index
    return re.sub(r"[\[\]]", "", _FEATURES.sub(kept, text))


def _in_math(tex: str) -> str:
    """Inside a tree, qtree lets a subscript or a superscript do without its dollar signs."""
    written, at = [], 0
    while piece := _PIECE.match(tex, at):
        script = _SCRIPT.match(tex, at)
        written.append(f"${script[1]}{{{script[2] or script[3]}}}$" if script else piece[0])
        at = (script or piece).end()
    return "".join(written)


def _qtree_tokens(tex: str) -> list[str]:
    """Brackets, words, and labels with their full stop. The root's label may follow the last bracket."""
    pieces = list(_pieces(tex))
    last_label = re.match(r"\.(?:\{[^{}]*\}|\S)+", tex[tex.index("[") + len("".join(pieces)) :])
    tokens = [""]
    for piece in pieces:
        if piece in "[]" or piece.isspace():
            tokens += [piece.strip(), ""]
        else:
            tokens[-1] += piece
    return [token for token in [*tokens, last_label and last_label[0]] if token]


def _stacked(tex: str, printer: Printer) -> tuple[str, str]:
    """N\\\\dogs is a label over its word. A line of features belongs to what is above it."""
    top, *lines = tex.split("\\\\")
    words = [line for line in lines if not _word(line, printer).startswith("{")]
    return "".join([top, *(line for line in lines if line not in words)]), _word(" ".join(words), printer)


def qtree_brackets(tex: str, printer: Printer) -> str:
    tex = re.sub(r"\\qroof\s*(\{(?:[^{}]|\{[^{}]*\})*\})\.([^\s\]]+)", r"[.\2 \1 ]", _DRAWING.sub("", tex))
    written, opened = list[str](), list[int]()  # where the label of each open bracket goes
    last, closed = "", 0
    for token in _qtree_tokens(_in_math(tex)):
        if token == "[":
            opened.append(len(written))
            written.append("[X")
        elif token == "]":
            closed = opened.pop()
            written.append("]")
        elif token[0] == "." and last in ("[", "]"):
            label, below = _stacked(token[1:], printer)
            if written[place := opened[-1] if last == "[" else closed] == "[X":
                written[place] = f"[{_label(label, printer)} {below}"
        else:
            top, below = _stacked(token, printer)
            written.append(f"[{_label(top, printer)} {below}]" if below else _word(top, printer))
        last = token
    return " ".join(written)


def forest_brackets(tex: str, printer: Printer) -> str:
    """A node's options follow its first comma. A leaf that is an only daughter is a word."""
    contents: list[str] = []
    daughters: list[list[tuple[str, str]]] = [[]]  # each as a word, if it is a leaf, and as a node
    in_options = False
    for piece in _pieces(tex):
        if piece == "[":
            contents, in_options = [*contents, ""], False
            daughters.append([])
        elif piece == "]" and contents:
            content, below = contents.pop().strip(), daughters.pop()
            content = (
                content[1:-1] if content[:1] == "{" and group_end(content, 0) == len(content) else content
            )
            label, *lines = content.split("\\\\")
            if below:
                inside = (
                    below[0][0] if len(below) == 1 and below[0][0] else " ".join(node for _, node in below)
                )
            else:
                inside = _word(" ".join(lines), printer)
            word = "" if below or lines else _word(content, printer)
            daughters[-1].append((word, f"[{_label(label, printer)} {inside}]"))
            in_options = True
        elif piece == ",":
            in_options = True
        elif not in_options:
            contents[-1] += piece
    if not daughters[0]:
        raise InputError("the tree has no brackets")
    return daughters[0][0][1]
