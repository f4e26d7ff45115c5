"""Hindi clauses, who they agree with by the rule of the paper's section 3, and their trees.

The rule is stated here in symbols. No gold feature of the synthetic data comes from a model.
"""

from dataclasses import dataclass, field
from typing import Literal

from agreeviz.hindi import lexicon
from agreeviz.hindi.lexicon import DEFAULT_PHI, Noun, Number, Phi, Verb, ending
from agreeviz.trees.controllers import CONTROLLER
from agreeviz.trees.sentence import Sentence, Word, format_pairs

Aspect = Literal["perfective", "habitual", "progressive"]


@dataclass(frozen=True, eq=False)
class NounPhrase:
    noun: Noun
    number: Number = "Sing"
    case: str | None = "Nom"  # None for an inert host or a non-specific object
    argument: "NounPhrase | None" = None  # of an agreeing host
    relative: "Clause | None" = None

    @property
    def phi(self) -> Phi:
        return Phi(self.noun.gender, self.number)


@dataclass(frozen=True)
class Clause:
    verb: Verb
    aspect: Aspect | None = None  # None in an infinitival
    subject: NounPhrase | None = None
    dative: NounPhrase | None = None
    object: NounPhrase | None = None
    host: NounPhrase | Verb | tuple[str, str] | None = None  # of a light verb: a noun, verb or adjective
    infinitival: "Clause | None" = None
    long_distance: bool = False  # an infinitival's flag
    tense: bool = False


def controller(clause: Clause) -> NounPhrase | None:
    """The highest noun phrase without overt Case, looking into an infinitival only if it is flagged."""
    for phrase in (clause.subject, clause.object, clause.host):
        if isinstance(phrase, NounPhrase) and phrase.case == "Nom":
            return phrase
    if clause.infinitival and clause.infinitival.long_distance:
        return controller(clause.infinitival)
    return None


@dataclass(eq=False)
class _Token:
    form: str
    lemma: str
    upos: str
    gloss: str
    deprel: str
    head: "_Token | None"
    features: dict[str, str] = field(default_factory=dict)
    phrase: NounPhrase | None = None  # the one that it heads
    probe_of: Clause | None = None


def realize(clause: Clause, sent_id: str) -> Sentence:
    tokens = _clause(clause, "root", None)
    ids = {token: index for index, token in enumerate(tokens, 1)}
    phrase_ids = {token.phrase: ids[token] for token in tokens if token.phrase}
    words = []
    for token in tokens:
        misc = {"Gloss": token.gloss}
        if token.probe_of:
            goal = controller(token.probe_of)
            misc[CONTROLLER] = str(phrase_ids[goal] if goal else 0)
        elif token.upos == "VERB":
            misc["Probe"] = "No"
        words.append(
            Word(
                id=ids[token],
                form=token.form,
                lemma=token.lemma,
                upos=token.upos,
                feats=format_pairs(token.features),
                head=ids[token.head] if token.head else 0,
                deprel=token.deprel,
                misc=format_pairs(misc),
            )
        )
    text = " ".join(word.form for word in words)
    return Sentence(tuple(words), (f"# sent_id = {sent_id}", f"# text = {text}"))


def _features(phi: Phi) -> dict[str, str]:
    return {"Gender": phi.gender, "Number": phi.number}


def _clause(clause: Clause, deprel: str, head: _Token | None) -> list[_Token]:
    verbs = _verbs(clause, deprel, head)
    verb = verbs[0]
    roles = [("nsubj", clause.subject), ("iobj", clause.dative), ("obj", clause.object)]
    arguments = [(relation, phrase) for relation, phrase in roles if phrase]
    arguments.sort(key=lambda argument: argument[1].noun not in lexicon.RELATIVE.values())  # it comes first
    tokens = [token for relation, phrase in arguments for token in _phrase(phrase, relation, verb)]
    match clause.host:
        case NounPhrase() as noun:
            tokens += _phrase(noun, "compound", verb)
        case Verb(stem, gloss):
            tokens.append(_Token(stem, stem, "VERB", gloss, "compound", verb))
        case (form, gloss):
            tokens.append(_Token(form, form, "ADJ", gloss, "compound", verb))
    if clause.infinitival:
        tokens += _clause(clause.infinitival, "xcomp", verb)
    return tokens + verbs


def _verbs(clause: Clause, deprel: str, head: _Token | None) -> list[_Token]:
    """The verb and its auxiliaries, inflected for the controller."""
    goal = controller(clause)
    phi = goal.phi if goal else DEFAULT_PHI
    stem, gloss, last = clause.verb.stem, clause.verb.gloss, not clause.tense

    def agreeing(form: str, lemma: str, upos: str, gloss: str, deprel: str, head: _Token | None) -> _Token:
        return _Token(
            form, lemma, upos, f"{gloss}.{phi.gloss}", deprel, head, _features(phi), probe_of=clause
        )

    if clause.aspect == "progressive":
        verb = _Token(stem, stem, "VERB", gloss, deprel, head)
        tokens = [verb, agreeing(f"rah-{ending(phi, last)}", "rah", "AUX", "PROG", "aux", verb)]
        tokens[1].gloss = f"PROG-{phi.gloss}"
    else:
        form, label = {
            "perfective": (lexicon.perfective(clause.verb, phi, last), "PFV"),
            "habitual": (f"{stem}-t{ending(phi, last)}", "HAB"),
            None: (f"{stem}-n{ending(phi)}", "INF"),
        }[clause.aspect]
        verb = agreeing(form, stem, "VERB", f"{gloss}-{label}", deprel, head)
        tokens = [verb]
    if clause.aspect is None:
        verb.features |= {"VerbForm": "Inf"} | ({"LDA": "Yes"} if clause.long_distance else {})
    if clause.tense:
        tokens.append(agreeing(f"th{ending(phi, last=True)}", "thaa", "AUX", "be.PST", "aux", verb))
    return tokens


def _phrase(phrase: NounPhrase, deprel: str, head: _Token) -> list[_Token]:
    noun, postposition = phrase.noun, lexicon.POSTPOSITIONS.get(phrase.case or "")
    form = noun.form(phrase.number, oblique=bool(postposition))
    if phrase.case == "Erg":
        form = lexicon.BEFORE_NE.get(form, form)
    features = _features(phrase.phi) | ({"Case": phrase.case} if phrase.case else {})
    gloss = f"{noun.gloss}.{phrase.phi.gloss}"
    if form != noun.form(phrase.number):
        gloss += ".OBL"
    token = _Token(form, noun.form(), noun.upos, gloss, deprel, head, features, phrase)
    tokens = [*(_phrase(phrase.argument, "nmod", token) if phrase.argument else []), token]
    if phrase.case and postposition:
        marker = _Token(postposition, postposition, "ADP", phrase.case.upper(), "case", token)
        if phrase.case == "Gen" and head.phrase:
            marker.form = f"k{ending(head.phrase.phi)}"  # the genitive agrees with what is possessed
        tokens.append(marker)
    return tokens + (_clause(phrase.relative, "acl:relcl", token) if phrase.relative else [])
