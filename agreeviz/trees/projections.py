"""Where the nodes of a constituency tree stand on the page."""

from agreeviz.trees.sentence import Sentence


def first_word(sentence: Sentence, node: int) -> int:
    """Where a node starts in the string. For a word, that is itself."""
    if not sentence[node].is_phrase:
        return node
    return min((first_word(sentence, word.id) for word in sentence.children(node)), default=node)


def daughters(sentence: Sentence, node: int) -> list[int]:
    """From left to right on the page."""
    below = (word.id for word in sentence.children(node))
    return sorted(below, key=lambda daughter: first_word(sentence, daughter), reverse=sentence.right_to_left)
