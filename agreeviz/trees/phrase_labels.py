"""What the labels of a bracketing mean: categories, function tags, morphology in tags, and heads."""

import re
from collections.abc import Sequence
from functools import lru_cache

HEAD = "head"  # the relation of a phrase's head daughter
IN_BRACKETS = (
    HEAD,
    "dep",
    "nsubj",
    "obj",
    "iobj",
    "ccomp",
    "xcomp",
    "obl",
    "conj",
    "cc",
)  # all the relations
PROBING_HEADS = ("T", "I", "INFL")
COORDINATORS = ("&", "Conj", "CC", "CCONJ", "Co")
_FUNCTIONS = {
    "SBJ": "nsubj", "SUBJ": "nsubj", "OBJ": "obj", "IOBJ": "iobj", "DTV": "iobj", "COM": "ccomp",
    "PRD": "ccomp", "CLR": "obl:arg", "CNJ": "conj",
}  # fmt: skip
_PENN_ROLES = {
    "ADV",
    "BNF",
    "DIR",
    "EXT",
    "HLN",
    "LGS",
    "LOC",
    "MNR",
    "NOM",
    "PRP",
    "PUT",
    "TMP",
    "TPC",
    "TTL",
    "VOC",
}

# Penn's tags, and the word classes that begin GreynirCorpus's.
_CLASSES = {
    "NOUN": "NN NNS NNT no abbrev", "PROPN": "NNP NNPS person sérnafn fyrirtæki entity gata",
    "PRON": "PRP PRP$ WP EX fn pfn abfn", "VERB": "VB VBD VBG VBN VBP VBZ so", "AUX": "MD",
    "ADP": "IN fs", "ADJ": "JJ JJR JJS lo", "ADV": "RB RBR RBS WRB ao eo", "DET": "DT WDT PDT gr",
    "NUM": "CD to töl tala raðnr prósenta ártal", "CCONJ": "CC st", "SCONJ": "stt", "PART": "RP POS nhm",
    "PUNCT": "grm . , : `` '' -LRB- -RRB-",
}  # fmt: skip
_UPOS = {tag: upos for upos, tags in _CLASSES.items() for tag in tags.split()}
_MORPHOLOGY = {
    "nf": ("Case", "Nom"), "þf": ("Case", "Acc"), "þgf": ("Case", "Dat"), "ef": ("Case", "Gen"),
    "kk": ("Gender", "Masc"), "kvk": ("Gender", "Fem"), "hk": ("Gender", "Neut"),
    "et": ("Number", "Sing"), "ft": ("Number", "Plur"), "p1": ("Person", "1"), "p2": ("Person", "2"),
    "p3": ("Person", "3"), "gr": ("Definite", "Def"), "nh": ("VerbForm", "Inf"), "lhþt": ("VerbForm", "Part"),
    "sagnb": ("VerbForm", "Sup"), "bh": ("Mood", "Imp"),
}  # fmt: skip
_IN_PENN_TAG = {
    "NN": {"Number": "Sing"}, "NNP": {"Number": "Sing"}, "NNS": {"Number": "Plur"}, "NNPS": {"Number": "Plur"},
    "VBZ": {"Number": "Sing", "Person": "3"}, "VBP": {"Number": "Plur"},
}  # fmt: skip

# For each category, what its head may be, best first: a category or a part of speech.
_HEADS = {
    "S": "VP IP S VERB", "S0": "S IP", "IP": "VP IP VERB", "SQ": "VP VERB", "SINV": "VP VERB",
    "VP": "VP VERB AUX", "SBAR": "S SQ SBAR", "SBARQ": "SQ S", "CP": "IP S CP",
    "NP": "NOUN PROPN PRON NP NUM ADJ", "PP": "P ADP TO PP", "ADJP": "ADJ ADJP", "ADVP": "ADV ADVP",
    "TP": "T T' vP VP", "vP": "v' VP V",
}  # fmt: skip
_LITTLE_HEAD = re.compile(r"[vnap](?:P|'+)?")  # little v, n, a and p, and their projections
_BAR_LEVEL = re.compile(r"(?<=.)(?:P|['’′]+|bar)$")


@lru_cache(maxsize=1 << 12)
def category_of(label: str) -> str:
    """NP for NP-SBJ-1, and CP-REL for CP-REL: without function tags and indices. A word's is its class."""
    if label.partition("_")[0] in _UPOS or label.startswith("-"):
        return label.partition("_")[0]
    base, *tags = re.split("[-=]", label)
    kept = [tag for tag in tags if not (tag in _FUNCTIONS or tag in _PENN_ROLES or tag.isdigit())]
    return "-".join([base, *kept[:1]])


@lru_cache(maxsize=1 << 12)
def word_tags(label: str) -> tuple[str, dict[str, str]]:
    """The part of speech and the features that a word's tag spells out. Do not change the result."""
    word_class, *parts = label.split("_")
    upos = _UPOS.get(word_class) or category_of(word_class).upper()
    features = dict(_MORPHOLOGY[part] for part in parts if part in _MORPHOLOGY) | _IN_PENN_TAG.get(label, {})
    if upos in ("VERB", "ADP"):
        features.pop("Case", None)  # there, it is the Case that the word governs
    return upos, features


def standard_category(label: str) -> str:
    """In capitals, unless its small letter is what tells it from another, as with vP and VP."""
    return label if _LITTLE_HEAD.fullmatch(label) else label.upper()


def node_category(upos: str, label: str) -> str:
    """What a node of a constituency tree is weighted as. CoNLL-U has UPOS in capitals, so its label decides."""
    category = category_of(label)
    return category if _LITTLE_HEAD.fullmatch(category) and category.upper() == upos else upos


def bar_base(label: str) -> str:
    """T for TP, T' and T."""
    return _BAR_LEVEL.sub("", category_of(label).partition("-")[0])


def _head(mother: str, daughters: Sequence[str], free: list[int]) -> int:
    base = category_of(mother).partition("-")[0]
    # Bar levels project from their own head; in a treebank's labels, the table goes first.
    projecting = [
        at for at in free if _BAR_LEVEL.sub("", category_of(daughters[at])) == _BAR_LEVEL.sub("", base)
    ]
    projecting.sort(key=lambda at: not daughters[at].endswith("'"))  # D' before a possessor DP
    if projecting and daughters[projecting[0]] != base and base not in ("S", "IP"):
        return projecting[0]
    for wanted in _HEADS.get(base, "").split():
        exact = [at for at in free if wanted in (category_of(daughters[at]), word_tags(daughters[at])[0])]
        if found := exact or [at for at in free if daughters[at].partition("-")[0] == wanted]:
            head = found[0]
            while wanted in ("NOUN", "PROPN") and head + 1 in found:  # a compound ends in its head
                head += 1
            return head
    return [*projecting, *(at for at in free if word_tags(daughters[at])[0] != "PUNCT"), *free][0]


def relations_of(mother: str, daughters: Sequence[str]) -> list[str]:
    """Each daughter's relation: from its function tag, or else by the head table and its place."""
    tagged = [
        next((_FUNCTIONS[tag] for tag in label.split("-")[1:] if tag in _FUNCTIONS), "")
        for label in daughters
    ]
    head = _head(
        mother, daughters, [at for at, tag in enumerate(tagged) if not tag] or list(range(len(tagged)))
    )
    if bar_base(mother) in COORDINATORS:  # [&P DP [&' & DP]]
        conjuncts = [at for at, label in enumerate(daughters) if label not in COORDINATORS] or [head]
        return [
            HEAD if at == conjuncts[0] else "conj" if at in conjuncts else "cc"
            for at in range(len(daughters))
        ]
    categories, verbal = [category_of(label) for label in daughters], category_of(mother) in ("VP", "V'")
    conjoined = any(label in ("C", "CONJP", *COORDINATORS) for label in daughters[head:]) or "st" in daughters
    # Penn's objects have no tag: the last bare noun phrase beside the verb itself.
    bare = [at for at, label in enumerate(daughters) if label in ("NP", "DP") and at != head]
    objects = bare[-2:] if verbal and categories[head] != "VP" and "obj" not in tagged else []

    def relation(at: int) -> str:
        if at == head:
            return HEAD
        if tagged[at]:
            return tagged[at]
        if conjoined and at > head and categories[at] == categories[head]:
            return "conj"
        if at in objects:
            return "obj" if at == objects[-1] else "iobj"
        complements = {"IP-INF": "xcomp", "S": "xcomp", "SBAR": "ccomp", "CP-THT": "ccomp"}
        return complements.get(daughters[at], "dep") if verbal else "dep"

    return [relation(at) for at in range(len(daughters))]
