"""A little Hindi, transliterated as in the paper, with its inflection. Glosses are model-labelled.

Doubled vowels are long, capital T, D and R are retroflex, and M marks a nasal vowel.
"""

from typing import Literal, NamedTuple

Gender = Literal["Masc", "Fem"]
Number = Literal["Sing", "Plur"]
GENDERS: tuple[Gender, ...] = ("Masc", "Fem")
NUMBERS: tuple[Number, ...] = ("Sing", "Plur")


class Phi(NamedTuple):
    gender: Gender = "Masc"
    number: Number = "Sing"

    @property
    def gloss(self) -> str:
        return f"{self.gender[0]}.{'SG' if self.number == 'Sing' else 'PL'}"


ALL_PHI = tuple(Phi(gender, number) for gender in GENDERS for number in NUMBERS)
DEFAULT_PHI = Phi()


class Noun(NamedTuple):
    gloss: str
    gender: Gender
    forms: str  # direct and oblique singular, then the same in the plural if there is one
    upos: str = "NOUN"

    @property
    def numbers(self) -> tuple[Number, ...]:
        return NUMBERS[: len(self.forms.split()) // 2]

    def form(self, number: Number = "Sing", oblique: bool = False) -> str:
        direct = 2 if number == "Plur" else 0
        return self.forms.split()[direct + 1 if oblique else direct]


def _pronouns(gloss: str, forms: str) -> dict[Gender, Noun]:
    """Hindi pronouns do not show gender, but the verb agrees with that of their referent."""
    return {gender: Noun(gloss, gender, forms, "PRON") for gender in GENDERS}


PERSONAL = _pronouns("3", "vah us ve un")
RELATIVE = _pronouns("REL", "jo jis jo jin")
BEFORE_NE = {"un": "unhoM", "jin": "jinhoM"}

PEOPLE = (
    Noun("boy", "Masc", "laRkaa laRke laRke laRkoM"),
    Noun("girl", "Fem", "laRkii laRkii laRkiyaaM laRkiyoM"),
    Noun("child", "Masc", "bacchaa bacche bacche bacchoM"),
    Noun("woman", "Fem", "aurat aurat aurateM auratoM"),
    Noun("Rahul", "Masc", "Rahul Rahul", "PROPN"),
    Noun("Sita", "Fem", "Sita Sita", "PROPN"),
    Noun("Mohan", "Masc", "Mohan Mohan", "PROPN"),
    Noun("Ila", "Fem", "Ilaa Ilaa", "PROPN"),
    *PERSONAL.values(),
)
THINGS = (
    Noun("box", "Masc", "Dibbaa Dibbe Dibbe DibboM"),
    Noun("car", "Fem", "gaaRii gaaRii gaaRiyaaM gaaRiyoM"),
    Noun("fan", "Masc", "pankhaa pankhe pankhe pankhoM"),
    Noun("book", "Fem", "kitaab kitaab kitaabeM kitaaboM"),
)


class Verb(NamedTuple):
    stem: str
    gloss: str
    perfective: str = ""  # M.SG, M.PL and F.SG, where they are irregular


TRANSITIVE = (Verb("dekh", "see"), Verb("khariid", "buy"), Verb("bech", "sell"), Verb("DhuuMDh", "seek"))
DITRANSITIVE = (Verb("de", "give", "di-yaa di-e d-ii"), Verb("bhej", "send"))
# Verbs of bodily emission are the intransitives whose subject may be Ergative.
INTRANSITIVE = (Verb("chhiiMk", "sneeze"), Verb("khaaMs", "cough"))
DO = Verb("kar", "do", "ki-yaa ki-e k-ii")
GIVE = DITRANSITIVE[0]
TAKE = Verb("le", "take", "li-yaa li-e l-ii")
WANT = Verb("chaah", "want")
# These take a Dative subject.
GET = Verb("mil", "get")
SEEM = Verb("lag", "seem")

ADJECTIVE_HOSTS = (("saaf", "clean"), ("band", "closed"))
INERT_HOSTS = (Noun("liking", "Fem", "pasand pasand"), Noun("use", "Masc", "istemaal istemaal"))
# By the Case of the host's own argument, if it has one.
AGREEING_HOSTS: dict[str | None, tuple[Noun, ...]] = {
    "Gen": (
        Noun("help", "Fem", "madad madad"),
        Noun("wait", "Masc", "intazaar intazaar"),
        Noun("praise", "Fem", "taariif taariif taariifeM taariifoM"),
    ),
    "Loc": (
        Noun("attack", "Masc", "hamlaa hamle hamle hamloM"),
        Noun("favour", "Fem", "meharbaanii meharbaanii meharbaaniyaaM meharbaaniyoM"),
    ),
    "Ins": (
        Noun("talk", "Fem", "baat baat baateM baatoM"),
        Noun("promise", "Masc", "vaadaa vaade vaade vaadoM"),
    ),
    None: (
        Noun("mistake", "Fem", "galtii galtii galtiyaaM galtiyoM"),
        Noun("work", "Masc", "kaam kaam kaam kaamoM"),
    ),
}
POSTPOSITIONS = {"Erg": "ne", "Acc": "ko", "Dat": "ko", "Loc": "par", "Ins": "se", "Gen": "kaa"}


def ending(phi: Phi, last: bool = False) -> str:
    """The agreement suffix. Only the last verb of a clause shows the feminine plural."""
    if phi.gender == "Masc":
        return "aa" if phi.number == "Sing" else "e"
    return "iiM" if last and phi.number == "Plur" else "ii"


def perfective(verb: Verb, phi: Phi, last: bool) -> str:
    if not verb.perfective:
        return f"{verb.stem}-{ending(phi, last)}"
    masculine_singular, masculine_plural, feminine = verb.perfective.split()
    forms = {"aa": masculine_singular, "e": masculine_plural, "ii": feminine, "iiM": feminine + "M"}
    return forms[ending(phi, last)]
