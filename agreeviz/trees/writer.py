"""Writing CoNLL-U. A standard file that was read comes back byte for byte."""

from collections.abc import Iterable

from agreeviz.trees.sentence import Sentence


def to_conllu(sentences: Iterable[Sentence]) -> str:
    return "".join(_block(sentence) for sentence in sentences)


def _block(sentence: Sentence) -> str:
    # An extra that follows n words sorts between words n and n + 1.
    body = [(word.id, 0, "\t".join(map(str, word))) for word in sentence]
    body += [(extra.after, order, extra.line) for order, extra in enumerate(sentence.extras, 1)]
    return "\n".join([*sentence.comments, *(line for _, _, line in sorted(body))]) + "\n\n"
