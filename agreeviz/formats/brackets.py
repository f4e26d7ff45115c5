"""Labelled bracketings: Penn-style, GreynirCorpus, or as typed in class.

    (S (NP-SBJ (NNP Dani)) (VP (VBD slept)))
    [TP [DP{Case=Erg,Gender=Masc} Rahul] [T' [VP [V soyaa]] [T{Gender=Masc} thaa]]]

A bracketing becomes a Sentence whose words come first and are followed by a PhraseNode for each phrase.
Each node's HEAD is its mother, and XPOS keeps its label as written. Phrase=Yes in MISC is how CoNLL-U stores one.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from agreeviz.errors import MAX_WORDS, InputError, quoted
from agreeviz.formats.typed_labels import index_of, is_features, read_label
from agreeviz.glosses.proposals.english import pronoun_features
from agreeviz.syntax.features import OR_PERSON
from agreeviz.trees.movement import INDEX, as_printed
from agreeviz.trees.phrase_labels import PROBING_HEADS, category_of, relations_of, word_tags
from agreeviz.trees.sentence import EMPTY, PhraseNode, Sentence, Word, comment_value, format_pairs
from agreeviz.trees.treebank import Problem

_NUMBER = r"\(\d+[a-z]?\)|\d+[a-z]?[.):]?(?=[\s*?(\[])|[a-z][.)]"
_OPENS = re.compile(rf"(?:\s|\ufeff|#[^\r\n]*[\r\n]|{_NUMBER}|[*?])*+([(\[])")
_EXAMPLE_NUMBER = re.compile(rf"^(?:[ \t]*(?:{_NUMBER})){{1,2}}(?=[\s*?]{{0,9}}[(\[])", re.MULTILINE)
# Features in square brackets touch their label, and look like nothing that a daughter could be.
_ATTACHED = (
    r"(?<=[\w'’])\[(?:\w+ ?=[^\[\]\n]*|[\w+]+(?:[.,] ?[\w+]+)+|\+?(?i:nom|erg|acc|dat|gen|abs|obl|sg|pl))\]"
)
_TOKENS = {
    "(": re.compile(r"^#.*|[()]|(?:\\[()]|\[\w+ ?=[^\]\n]*\]|\{[^}\n]*\}|[^\s()])++", re.MULTILINE),
    "[": re.compile(rf"^#.*|[\[\]]|(?:\\[\[\]]|{_ATTACHED}|\{{[^}}\n]*\}}|[^\s\[\]])++", re.MULTILINE),
}
_ON_A_WORD = re.compile(r"([^{\[]*)[{\[](.+)[}\]]")
_ESCAPED = re.compile(r"\\([()\[\]])")
_SKIPPED = ("META", "lemma", "exp_seg", "exp_abbrev", "-NONE-")
_WRAPPERS = ("", "ROOT", "TOP")
_DEEPEST = 200


@dataclass
class _Node:
    line: int
    label: str | None = None
    parts: list["_Node | str"] = field(default_factory=list)


def is_bracketed(text: str) -> bool:
    return bool(_OPENS.match(text))


def read_brackets(text: str) -> Iterator[tuple[int, Sentence | Problem]]:
    """Each tree or its fault, with the line that it starts on."""
    for number, (comments, node, fault) in enumerate(
        _trees(text.replace("\r\n", "\n").replace("\r", "\n")), 1
    ):
        try:
            if fault:
                raise InputError(fault)
            yield node.line, _sentence(node, comments, number)
        except InputError as error:
            yield node.line, Problem(Sentence((), comments, number=number).sent_id, node.line, str(error))


def _trees(text: str) -> Iterator[tuple[tuple[str, ...], _Node, str]]:
    opening = match[1] if (match := _OPENS.match(text)) else "("
    closing = ")" if opening == "(" else "]"
    stack: list[_Node] = []
    comments: list[str] = []
    finished: tuple[tuple[str, ...], _Node, str] | None = None  # held back, in case stray text follows it
    line, position, size = 1, 0, 0
    for token in _TOKENS[opening].finditer(_EXAMPLE_NUMBER.sub("", text.replace("\ufeff", ""))):
        breaks = token.string.count("\n", position, token.start())
        line, position, value = line + breaks, token.start(), token[0]
        flush_left = position == 0 or token.string[position - 1] == "\n"
        if stack and breaks > 1 and flush_left and value[0] in (opening, "#"):
            yield tuple(comments), stack[0], f"{len(stack)} more {closing} should close it"
            stack, comments = [], []
        if value[0] == "#" and flush_left and not stack:
            comments.append(value)
        elif not stack and not value.strip("*?"):
            comments.append(f"# judgement = {value}")
        elif value == opening:
            if not stack:
                yield from [finished] if finished else []
                finished, size = None, 0
            node, size = _Node(line), size + 1
            if stack and size <= 8 * MAX_WORDS and len(stack) < _DEEPEST:
                stack[-1].label = stack[-1].label or ""
                stack[-1].parts.append(node)
            elif stack:
                size = 9 * MAX_WORDS
            stack.append(node if len(stack) <= _DEEPEST else stack[-1])
        elif not stack:
            stray = (
                f"there is one {closing} too many"
                if value == closing
                else f"{quoted(value)} is outside the brackets"
            )
            finished = (*finished[:2], finished[2] or stray) if finished else ((), _Node(line), stray)
        elif value == closing:
            node = stack.pop()
            if not stack:
                large = f"it has more than {MAX_WORDS:,} words or {_DEEPEST} levels, which is the limit"
                finished, comments = (tuple(comments), node, large if size > 8 * MAX_WORDS else ""), []
        elif stack[-1].label is None:
            stack[-1].label = value
        elif len(stack[-1].parts) <= MAX_WORDS:
            stack[-1].parts.append(_ESCAPED.sub(r"\1", value))
    yield from [finished] if finished else []
    if stack:
        yield tuple(comments), stack[0], f"{len(stack)} more {closing} should close it"


def _pruned(node: _Node) -> _Node | None:
    """Without notes, traces, and the phrases that held only those."""
    if node.label in _SKIPPED:
        return None
    parts = [kept for part in node.parts if (kept := part if isinstance(part, str) else _pruned(part))]
    return _Node(node.line, node.label, parts) if parts or not node.parts else None


def _label(node: _Node) -> tuple[str, dict[str, str]]:
    return read_label(node.label or "")


def _with_words(node: _Node) -> _Node:
    """As forest has it, [DP [Rahul]], each word is in brackets of its own."""
    bare = [part.label or "" for part in node.parts if isinstance(part, _Node) and not part.parts]
    inner = [part if isinstance(part, str) else _with_words(part) for part in node.parts]
    return _Node(node.line, node.label, [*bare] if len(bare) == len(node.parts) == 1 else inner)


def _has_text(node: _Node) -> bool:
    return any(isinstance(part, str) or _has_text(part) for part in node.parts)


def _features_moved(node: _Node) -> _Node:
    """Features may stand after a space, or on the word, and belong to the label all the same."""
    label, parts = node.label or "", list[_Node | str]()
    for part in node.parts:
        if isinstance(part, _Node):
            parts.append(_features_moved(part))
        elif (
            (match := _ON_A_WORD.fullmatch(part))
            and "{" not in label
            and is_features(match[2])
            and (match[1] or node.parts[1:])
        ):
            label += f"{{{match[2]}}}"
            parts += [match[1]] if match[1] else []
        else:
            parts.append(part)
    return _Node(node.line, label or node.label, parts)


def _without_id(top: _Node) -> tuple[_Node, str]:
    """The Penn historical corpora end a tree with its name, as in ( (IP-MAT …) (ID 1150.GRAMMAR,.1))."""
    for part in top.parts:
        if (
            isinstance(part, _Node)
            and part.label == "ID"
            and all(isinstance(text, str) for text in part.parts)
        ):
            rest = [other for other in top.parts if other is not part]
            return _Node(top.line, top.label, rest), " ".join(map(str, part.parts))
    return top, ""


def _sentence(top: _Node, comments: tuple[str, ...], number: int) -> Sentence:
    top, sent_id = _without_id(top)
    if sent_id and not comment_value(comments, "sent_id"):
        comments = (*comments, f"# sent_id = {sent_id}")
    root = _pruned(_features_moved(top if _has_text(top) else _with_words(top)))
    while root and root.label in _WRAPPERS and len(root.parts) == 1 and isinstance(root.parts[0], _Node):
        root = root.parts[0]
    if not root or not root.parts:
        raise InputError("it has no words")
    return Sentence(_nodes(root), comments, number=number)


def _leaf(
    number: int, texts: list[str], label: str, features: dict[str, str], mother: int, relation: str
) -> Word:
    upos, tagged = word_tags(label)
    if label == "PRP":  # a Penn tag, so the word is English
        tagged = dict(pronoun_features(texts[0]))
    form = as_printed(" ".join(texts)) or "∅"
    word = Word(number, form, EMPTY, upos or "X", label, format_pairs(tagged | features), mother, relation)
    return word.with_misc(**{OR_PERSON: "1,2"}) if label == "VBP" else word


def _nodes(root: _Node) -> tuple[Word, ...]:
    """The words, and after them the phrases, each after its mother."""
    words: list[Word] = []
    phrases: list[Word] = []  # numbered -1, -2 and so on until the words are counted

    def visit(node: _Node, mother: int, relation: str) -> None:
        label, features = _label(node)
        if not label and mother:
            raise InputError(f"a bracket on line {node.line} has no label")
        probe, index = features.pop("Probe", None), {INDEX: index_of(node.label or "")}
        texts = [part for part in node.parts if isinstance(part, str)]
        if len(texts) == len(node.parts):
            word = _leaf(len(words) + 1, texts, label, features, mother, relation)
            words.append(
                word.with_misc(Probe=probe or ("Yes" if word.upos in PROBING_HEADS else None), **index)
            )
            return
        label = label or "X"
        own = -len(phrases) - 1
        phrase = PhraseNode(
            own,
            label,
            EMPTY,
            category_of(label).upper() or "X",
            label,
            format_pairs(features),
            mother,
            relation,
        )
        phrases.append(phrase.with_misc(Phrase="Yes", Probe=probe, **index))
        daughters = [_Node(node.line, "X", [part]) if isinstance(part, str) else part for part in node.parts]
        for daughter, its_relation in zip(
            daughters, relations_of(label, [_label(d)[0] for d in daughters]), strict=True
        ):
            visit(daughter, own, its_relation)

    visit(root, 0, "root")
    if len(words) + len(phrases) > 3 * MAX_WORDS or len(words) > MAX_WORDS:
        raise InputError(f"it has more than {MAX_WORDS:,} words, which is the limit")

    def final(node: int) -> int:
        return len(words) - node if node < 0 else node

    return tuple(node._replace(id=final(node.id), head=final(node.head)) for node in [*words, *phrases])
