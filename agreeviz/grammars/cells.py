"""The cells of a paradigm: a plain clause for each subject and object, by person, number and Case."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from agreeviz.glosses.abbreviations import label_for
from agreeviz.grammars.hypotheses import UNMARKED
from agreeviz.grammars.sites import VERBS, Noun, Site, sites_of
from agreeviz.search.model.model import Model
from agreeviz.syntax.features import Features, in_any_layer
from agreeviz.trees.labels import AGREEMENT_FEATURES, Layer, layer_of, unlayered, value_name
from agreeviz.trees.sentence import Sentence

_MOST_FRAMES, _MOST_SORTS = 6, 4
RELATIONS = {"subject": "nsubj", "indirect object": "iobj", "object": "obj"}
_LAYER_LABELS = {"subj": "SBJ", "obj": "OBJ", "io": "IO", "abs": "ABS", "erg": "ERG", "dat": "DAT"}


class Kind(NamedTuple):
    """A kind of argument. It has only the features that the paradigm tells apart."""

    features: tuple[tuple[str, str], ...]
    is_pronoun: bool | None = None  # None if that makes no difference

    @property
    def person(self) -> str:
        return dict(self.features)["Person"]

    def label(self, case: str = "") -> str:
        """`1SG.ERG`."""
        features = {
            name: value for name, value in self.features if name != "Person" or self.is_pronoun is not False
        }
        stem = "noun" if self.is_pronoun is False else ""
        return ".".join(filter(None, [stem, gloss_of_features(features | {"Case": case})]))

    def covers(self, noun: Noun) -> bool:
        (known,) = noun.conjuncts
        if self.is_pronoun not in (None, "pronoun" in noun.traits):
            return False
        return all(value in known.get(name, "").split(",") for name, value in self.features)


class Frame(NamedTuple):
    """The Cases of a clause's arguments. None is no such argument, and "" no Case."""

    subject: str
    object: str | None = None
    recipient: str | None = None

    @property
    def title(self) -> str:
        roles = {"subject": self.subject, "indirect object": self.recipient, "object": self.object}
        said = [
            f"{value_name('Case', case) if case else ''} {role}".strip()
            for role, case in roles.items()
            if case is not None
        ]
        title = ", ".join(said) + (" alone" if self.object is None else "")
        return title[0].upper() + title[1:]


class Cell(NamedTuple):
    frame: Frame
    subject: Kind
    object: Kind | None = None
    recipient: Kind | None = None

    @property
    def arguments(self) -> dict[str, tuple[Kind, str]]:
        """By role, with its Case."""
        every = {
            "subject": (self.subject, self.frame.subject),
            "indirect object": (self.recipient, self.frame.recipient),
            "object": (self.object, self.frame.object),
        }
        return {role: (kind, case or "") for role, (kind, case) in every.items() if kind}

    @property
    def row(self) -> Kind:
        return self.recipient or self.subject


class Inventory(NamedTuple):
    frames: tuple[Frame, ...]
    kinds: tuple[Kind, ...]
    order: tuple[str, ...]  # of subject, object and verb
    unmarked: Frame  # what the examples call each argument without a marked Case

    def cells(self) -> list[Cell]:
        """But for those that would be reflexive, as ‘I saw us’."""
        return [cell for frame in self.frames for cell in self._cells_of(frame) if not _is_reflexive(cell)]

    def _cells_of(self, frame: Frame) -> Iterator[Cell]:
        if frame.object is None:
            return (Cell(frame, kind) for kind in self.kinds)
        if frame.recipient is None:
            return (Cell(frame, *pair) for pair in product(self.kinds, repeat=2))
        giver = Kind((("Person", "3"), ("Number", "Sing")))
        persons = [Kind((("Person", person), ("Number", "Sing")), is_pronoun=True) for person in "123"]
        return (Cell(frame, giver, thing, recipient) for recipient, thing in product(persons, repeat=2))

    def places_of(self, site: Site, cells: Sequence[Cell]) -> list[int]:
        """The cells that an example's clause belongs in."""
        frame = _frame_of(site, self.unmarked)
        if frame.recipient is not None and all(each.recipient is None for each in self.frames):
            frame = frame._replace(recipient=None)
        return [place for place, cell in enumerate(cells) if _holds(cell, frame, site)]


def _is_reflexive(cell: Cell) -> bool:
    return (
        bool(cell.object) and cell.row.person != "3" and cell.row.person == (cell.object or cell.row).person
    )


def _holds(cell: Cell, frame: Frame, site: Site) -> bool:
    if cell.recipient and frame.recipient is not None:  # the subject makes no difference to these
        return cell.recipient.covers(site.nouns["indirect object"]) and cell.arguments["object"][0].covers(
            site.nouns["object"]
        )
    return cell.frame == frame and all(
        kind.covers(site.nouns[role]) for role, (kind, _) in cell.arguments.items()
    )


def plain_clauses(sentence: Sentence) -> list[Site]:
    """Those of its agreeing verbs that have no conjoined argument and no lower clause."""
    return [] if sentence.bracketed else list(filter(_is_plain, sites_of(sentence)))


def _is_plain(site: Site) -> bool:
    agrees = site.bearer in VERBS and in_any_layer(site.word.features, AGREEMENT_FEATURES)
    is_simple = all(place in RELATIONS and not noun.conjuncts[1:] for place, noun in site.nouns.items())
    return bool(agrees) and is_simple and "subject" in site.nouns


def _frame_of(site: Site, unmarked: Frame) -> Frame:
    def case(role: str, otherwise: str | None) -> str | None:
        if not (noun := site.nouns.get(role)):
            return None
        return otherwise if noun.case in (None, *UNMARKED) else noun.case

    recipient = case("indirect object", "") if "object" in site.nouns else None
    return Frame(case("subject", unmarked.subject) or "", case("object", unmarked.object), recipient)


def inventory(model: Model, clauses: Sequence[Site], tells_pronouns: bool = False) -> Inventory:
    """The Cases, genders and word order are those of the examples' clauses, if there are any."""
    unmarked = Frame(_unmarked("subject", model, clauses), _unmarked("object", model, clauses))
    orders = Counter(site.order for site in clauses if len(site.order) == 3)
    order = max(orders, key=orders.__getitem__, default=("subject", "object", "verb"))
    rules = [rule for rule in (model.grammar.probe if model.grammar else ()) if "VERB" in rule.tags]
    copied = {name for rule in rules for name in rule.copies} or model.default
    default = {name: value for name, value in model.default.items() if name in copied}
    tells_pronouns |= any("pronoun" in each for rule in rules for each in rule.only)
    nouns = [noun for site in clauses for noun in site.nouns.values()]
    return Inventory(
        _frames(model, clauses, unmarked), _kinds(default, nouns, tells_pronouns), order, unmarked
    )


def _unmarked(role: str, model: Model, clauses: Sequence[Site]) -> str:
    if not clauses:
        return "Abs" if "abs" in model.layers else "Nom"
    nouns = (site.nouns[role] for site in clauses if role in site.nouns)
    written = Counter(
        noun.case or "" for noun in nouns if noun.case in UNMARKED and "shows its Case" in noun.traits
    )
    return max(written, key=written.__getitem__, default="")


def _has_case(model: Model, case: str) -> bool:
    """Training lists every Case that it met. A model that lists none has no view."""
    listed = {key.value for key in model.weights if key.kind == "case"}
    return case in (*listed, *UNMARKED) or not listed


def _frames(model: Model, clauses: Sequence[Site], unmarked: Frame) -> tuple[Frame, ...]:
    attested, (subject, thing, _) = Counter(_frame_of(site, unmarked) for site in clauses), unmarked
    frames = [Frame(subject), *(each._replace(recipient=None) for each, _ in attested.most_common())]
    if not clauses:
        usual = [Frame(subject, "Acc"), Frame("Erg", thing), Frame("Erg", "Acc"), Frame("Dat", thing)]
        known = [each for each in usual if all(_has_case(model, case) for case in each if case)]
        frames += known if Frame(subject, "Acc") in known else [Frame(subject, thing), *known]
    elif all(each.object is None for each in frames):
        frames.append(Frame(subject, "Acc" if subject == "Nom" else subject))
    frames = sorted(list(dict.fromkeys(frames))[:_MOST_FRAMES], key=lambda each: each.object is not None)
    if model.theory["licensing"] == "clitics" or "dat" in model.layers:
        giving = Frame("Erg", thing, "Dat") if "erg" in model.layers else Frame(subject, "Acc", "Dat")
        frames.append(next((each for each in attested if each.recipient is not None), giving))
    return tuple(frames)


def _kinds(default: Features, nouns: Sequence[Noun], tells_pronouns: bool) -> tuple[Kind, ...]:
    def values(name: str, *usual: str) -> list[dict[str, str]]:
        if name not in default:
            return [{}]
        attested = Counter(
            each[name] for noun in nouns for each in noun.conjuncts if name in each and "," not in each[name]
        )
        common = [value for value, _ in attested.most_common(_MOST_SORTS)]
        return [{name: value} for value in dict.fromkeys([*usual, *sorted(common)] or [default[name]])]

    numbers = values("Number", "Sing", "Plur")
    sorts = values("NounClass") if "NounClass" in default else values("Gender", "Masc", "Fem")
    persons = "12" if "Person" in default else ""
    kinds = [Kind((("Person", person), *number.items())) for number, person in product(numbers, persons)]
    for number, sort, definite in product(numbers, sorts, values("Definite", "Def", "Ind")):
        features = tuple(({"Person": "3"} | number | sort | definite).items())
        has_pronoun = tells_pronouns and definite != {"Definite": "Ind"}
        kinds += [Kind(features, True)] if has_pronoun else []
        kinds.append(Kind(features, False if tells_pronouns else None))
    return tuple(sorted(kinds, key=lambda kind: kind.person))


def gloss_of_features(features: Features) -> str:
    """`3PL.F`, or `1SG.SBJ-3PL.OBJ` where they are in layers."""
    by_layer: dict[Layer, dict[str, str]] = {}
    for name, value in features.items():
        if value:
            by_layer.setdefault(layer_of(name), {})[unlayered(name)] = _label(unlayered(name), value)
    return "-".join(_marker(labels, layer) for layer, labels in by_layer.items())


def _label(feature: str, value: str) -> str:
    if feature == "NounClass":
        return value.replace("Bantu", "CL")
    return label_for(feature, value) or value


def _marker(labels: Mapping[str, str], layer: Layer) -> str:
    others = [label for name, label in labels.items() if name not in ("Person", "Number")]
    fused = labels.get("Person", "") + labels.get("Number", "")
    return ".".join(filter(None, [fused, *others, _LAYER_LABELS.get(layer or "")]))
