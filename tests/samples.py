"""Trees and models for tests, written briefly or drawn at random."""

from pathlib import Path

from hypothesis import strategies as st

from agreeviz.formats.reader import parse_treebank
from agreeviz.search.model.model import Model
from agreeviz.trees.sentence import Sentence, Word, format_pairs

CASES = Path(__file__).parent / "cases"
HOSTILE = ['<img/src=x/onerror="document.title=1">', "</svg>&amp;", "**b**:smile:", '=1+1"\\N', "$x^2$%{z}"]
RELATIONS = ["nsubj", "nsubj:pass", "obj", "aux", "xcomp", "conj"]
TAGS = ["NOUN", "VERB", "AUX", "ADP"]
FEATURES = {"Case": ["Nom", "Erg"], "Gender": ["Masc", "Fem", "Fem,Masc"], "Number": ["Sing", "Plur"]}
NAMES = [
    "self", "default", "case:Nom", "case:Erg", "gender:Masc", "gender:Fem", "number:Sing", "number:Plur",
    *(f"upos:{tag}" for tag in TAGS), *(f"{way}:{name}" for way in ("up", "down") for name in RELATIONS),
]  # fmt: skip


def conllu(*rows):
    """Each row is `form UPOS FEATS head relation [MISC]`."""
    lines = []
    for number, row in enumerate(rows, 1):
        form, upos, feats, head, relation, misc, *_ = *row.split(), "_"
        lines.append("\t".join([str(number), form, "_", upos, "_", feats, head, relation, "_", misc]))
    return "\n".join(lines) + "\n\n"


def tree(*rows):
    return parse_treebank(conllu(*rows)).sentences[0]


def hostile_text():
    rows = [f"{form} NOUN Case=Nom|Gender=Fem 6 {form}" for form in HOSTILE]
    return f"# sent_id = {HOSTILE[2]}\n" + conllu(
        *rows, f"{HOSTILE[0]} VERB Gender=Fem 0 root Gloss={HOSTILE[1]}"
    )


def model_with(weights, **more):
    return Model(format=1, default={"Gender": "Masc", "Number": "Sing"}, weights=weights, **more)


@st.composite
def trees(draw, most_words=6, forests=True):
    order = draw(st.permutations(range(1, draw(st.integers(1, most_words)) + 1)))
    words = []
    for place, word_id in enumerate(order):
        head = draw(st.sampled_from([*order[:place], *[0] * (forests or not place)]))
        feats = draw(st.fixed_dictionaries({}, optional={f: st.sampled_from(v) for f, v in FEATURES.items()}))
        words.append(
            Word(
                word_id,
                f"w{word_id}",
                upos=draw(st.sampled_from(TAGS)),
                feats=format_pairs(feats),
                head=head,
                deprel=draw(st.sampled_from(RELATIONS)) if head else "root",
                misc=draw(st.sampled_from(["_", "_", "_", "Probe=Yes", "Probe=No"])),
            )
        )
    return Sentence(tuple(sorted(words)))


@st.composite
def models(draw, most_steps=4):
    weights = draw(st.dictionaries(st.sampled_from(NAMES), st.floats(-6, 6), min_size=8))
    return model_with(weights, steps=draw(st.integers(1, most_steps)))
