"""A rough conversion from UD to SUD, to measure on SUD where no such treebank is at hand."""

from dataclasses import replace

from agreeviz.trees.sentence import Sentence, Word

_RELATIONS = {
    "nsubj": "subj", "csubj": "subj", "obj": "comp:obj", "ccomp": "comp:obj", "xcomp": "comp:obj", "iobj": "comp:obl",
    "obl": "udep", "nmod": "udep", "amod": "mod", "nummod": "mod", "advmod": "mod", "acl": "mod", "advcl": "mod",
    "aux": "mod", "cop": "mod", "case": "mod", "mark": "mod",
}  # fmt: skip
_COMPLEMENT = {"cop": "comp:pred", "aux": "comp:aux", "case": "comp:obj", "mark": "comp:obj"}


def to_sud(sentence: Sentence) -> Sentence:
    """Function words become heads, the nearest first, and the subject hangs under the last auxiliary."""
    words = {word.id: word._replace(deprel=_surface(word), deps="_") for word in sentence}
    for content in sentence:
        dependents = sentence.children(content.id)
        functions = [word for word in dependents if word.relation in _COMPLEMENT]
        functions.sort(key=lambda word: (word.relation in ("case", "mark"), abs(word.id - content.id)))
        top = content.id
        for function in functions:
            words[function.id] = words[function.id]._replace(head=words[top].head, deprel=words[top].deprel)
            words[top] = words[top]._replace(head=function.id, deprel=_COMPLEMENT[function.relation])
            if function.relation in ("aux", "cop"):
                for word in list(words.values()):
                    if word.head == top and word.relation == "subj":
                        words[word.id] = word._replace(head=function.id)
            top = function.id
    return replace(sentence, words=tuple(words.values()))


def _surface(word: Word) -> str:
    if word.relation not in _RELATIONS:
        return word.deprel
    deep = word.deprel.partition(":")[2]
    return _RELATIONS[word.relation] + (f"@{deep}" if deep in ("pass", "relcl") else "")
