"""Writing CoNLL-U and brackets. A standard CoNLL-U file that was read comes back byte for byte."""

import re
from collections.abc import Iterable, Sequence

from agreeviz.formats.ud import valid_ud
from agreeviz.trees.movement import INDEX
from agreeviz.trees.phrase_labels import PROBING_HEADS
from agreeviz.trees.projections import first_word
from agreeviz.trees.sentence import Sentence, Word
from agreeviz.trees.treebank import Problem

NOT_UD = "Constituency trees are not Universal Dependencies"


def to_conllu(sentences: Iterable[Sentence], left_out: Sequence[Problem] = ()) -> str:
    """What the reader left out goes back in its place, as it was written."""
    blocks = [_block(sentence) for sentence in sentences]
    for problem in reversed(left_out):
        is_comment = problem.text.startswith("# left out")
        blocks.insert(problem.after, problem.text + ("\n" if is_comment else "\n\n"))
    return "".join(blocks)


def to_ud(sentences: Iterable[Sentence], left_out: Sequence[Problem] = ()) -> str:
    """For other tools: CoNLL-U that passes the UD validator at level 2, unless a tree is a constituency tree."""
    return to_conllu(valid_ud(list(sentences)), left_out)


def _block(sentence: Sentence) -> str:
    # An extra that follows n words sorts between words n and n + 1.
    body = [(word.id, 0, "\t".join(map(str, word))) for word in sentence]
    body += [(extra.after, order, extra.line) for order, extra in enumerate(sentence.extras, 1)]
    return "\n".join([*sentence.comments, *(line for _, _, line in sorted(body))]) + "\n\n"


def bracket_label(node: Word) -> str:
    """With its index and features."""
    pairs = {**node.features, "Case": node.misc_value("Case"), "Probe": node.misc_value("Probe")}
    pairs["Case"] = pairs["Case"] or node.features.get("Case")
    if node.upos in PROBING_HEADS and pairs["Probe"] == "Yes":
        del pairs["Probe"]
    features = ",".join(f"{name}={value}" for name, value in sorted(pairs.items()) if value)
    label = node.xpos + (f"_{index}" if (index := node.misc_value(INDEX)) else "")
    return label + (f"{{{features}}}" if features else "")


def bracket_word(word: Word) -> str:
    return re.sub(r"[\[\]]", r"\\\g<0>", word.form)


def to_brackets(sentence: Sentence) -> str:
    """A constituency tree, as the reader takes it back."""

    def written(word: Word, depth: int) -> str:
        below = sorted(sentence.children(word.id), key=lambda daughter: first_word(sentence, daughter.id))
        inside = "".join(f"\n{'  ' * depth}{written(daughter, depth + 1)}" for daughter in below)
        return f"[{bracket_label(word)}{inside or ' ' + bracket_word(word)}]"

    return "\n".join([*sentence.comments, *(written(root, 1) for root in sentence.roots)]) + "\n"
