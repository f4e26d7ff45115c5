"""A cell of a paradigm as a sentence, with its tree, glosses and translation."""

from functools import lru_cache

from agreeviz.grammars.cells import RELATIONS, Cell, Frame, Kind, gloss_of_features
from agreeviz.syntax.features import Features
from agreeviz.trees.labels import value_name
from agreeviz.trees.sentence import Sentence, Word, format_pairs

# A pronoun as a subject and as an object.
_PRONOUNS = {
    "1Sing": ("I", "me"), "1Plur": ("we", "us"), "1Dual": ("we two", "us two"),
    "2Sing": ("you (sg.)", "you (sg.)"), "2Plur": ("you (pl.)", "you (pl.)"), "2Dual": ("you two", "you two"),
    "3Sing": ("he", "him"), "3Plur": ("they", "them"), "3Dual": ("they two", "them two"),
    "3SingFem": ("she", "her"), "3SingNeut": ("it", "it"),
}  # fmt: skip
_NOUNS = {"Masc": ("boy", "king"), "Fem": ("girl", "queen"), "Neut": ("animal", "tree")}
_ANY_NOUNS = ("teacher", "student")


@lru_cache(maxsize=1 << 12)
def clause_of(cell: Cell, order: tuple[str, ...]) -> Sentence:
    """English words stand in for the language's own. The verb shows no agreement yet."""
    stem, past = _verb_of(cell.frame)
    arguments, roles = cell.arguments, list(order)
    if cell.recipient:  # clitics stand before the verb
        roles = ["subject", "indirect object", "object", "verb"]
    roles = [role for role in roles if role in (*arguments, "verb")]
    head = roles.index("verb") + 1
    words = [
        Word(
            head, past, upos="VERB", feats="Tense=Past|VerbForm=Fin", deprel="root", misc=f"Gloss={stem}.PST"
        )
        if role == "verb"
        else _argument(role, *arguments[role])._replace(id=place, head=head)
        for place, role in enumerate(roles, 1)
    ]
    english = {role: _in_english(role, kind) for role, (kind, _) in arguments.items()}
    to_whom = f"to {english['indirect object']}" if cell.recipient else ""
    translation = " ".join(filter(None, [english["subject"], past, english.get("object"), to_whom]))
    name = ">".join(kind.label(case) for kind, case in arguments.values())
    return Sentence(tuple(words)).with_meta(
        sent_id=name, text_en=f"{translation[0].upper()}{translation[1:]}."
    )


def _verb_of(frame: Frame) -> tuple[str, str]:
    if frame.recipient is not None:
        return "show", "showed"
    if frame.object is None:
        return "arrive", "arrived"
    return ("like", "liked") if frame.subject == "Dat" else ("see", "saw")


def _is_a_noun(kind: Kind) -> bool:
    return kind.person == "3" and not kind.is_pronoun


def _noun(role: str, features: Features) -> str:
    if "NounClass" in features:
        return "noun"
    as_subject, otherwise = _NOUNS.get(features.get("Gender", ""), _ANY_NOUNS)
    return as_subject if role == "subject" else otherwise


def _argument(role: str, kind: Kind, case: str) -> Word:
    features = dict(kind.features) | ({"Case": case} if case else {})
    form, gloss = _in_english(role, kind).split(" (")[0].replace(" ", "_"), gloss_of_features(features)
    if _is_a_noun(kind):
        del features["Person"]
        stem = _noun(role, features)
        form = stem if features.get("Number", "Sing") == "Sing" else f"{stem}s"
        gloss = ".".join(filter(None, [stem, gloss_of_features(features)]))
    word = Word(
        0,
        form,
        upos="NOUN" if _is_a_noun(kind) else "PRON",
        feats=format_pairs(features),
        deprel=RELATIONS[role],
    )
    return word.with_misc(Gloss=gloss, Case=case or None)


def _in_english(role: str, kind: Kind) -> str:
    features = dict(kind.features)
    number, gender = features.get("Number", "Sing"), features.get("Gender", "")
    sort = f" (class {features['NounClass'].removeprefix('Bantu')})" if "NounClass" in features else ""
    if not _is_a_noun(kind):
        plain = _PRONOUNS.get(kind.person + number, _PRONOUNS[f"{kind.person}Plur"])
        as_subject, otherwise = _PRONOUNS.get(kind.person + number + gender, plain)
        if gender and number != "Sing":
            sort = f" ({value_name('Gender', gender).lower()})"
        return (as_subject if role == "subject" else otherwise) + sort
    article = {"Sing": "a "}.get(number, "") if features.get("Definite") == "Ind" else "the "
    counted = {"Sing": "{}", "Dual": "two {}s"}.get(number, "{}s").format(_noun(role, features))
    return f"{article}{counted}{sort}".replace("a animal", "an animal")
