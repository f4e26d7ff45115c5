"""Model-labelled classroom sentences for the parser, as web text has few short clauses and questions.

The words are drawn at random from the treebank, so the sentences mean nothing and only their shape can be
learned. Verbs are left bare: training gives them their agreement at random.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from agreeviz.english import lexicon
from agreeviz.trees.sentence import Sentence, Word

# A word that is listed twice is drawn twice as often.
_WORDS = {
    "preposition": "to in on near with from behind under about by at for beside around",
    "NN determiner": "the the the the a a this that every each some no",
    "NNS determiner": "the the the the the these those some all no both",
    "early adverb": "often never always also really still usually",
    "late adverb": "loudly quickly here there well now again slowly outside together happily",
    "bridge": "think say know believe hope claim notice hear",
    "linking": "seem look become sound feel get appear",
    "everyday transitive": "like like like love see know eat want need read chase own hate help watch like do",
    "everyday intransitive": "sleep run sing laugh walk swim fly smile arrive dance cry live work play fall",
    "arrival": "come come go stand lie sit live",
    "control": "want try need like hope decide seem begin",
    "object control": "ask want tell persuade expect force",
    "perception": "see hear make let watch",
    "have": "have",
}


@dataclass(eq=False)
class Node:
    form: str
    upos: str
    xpos: str
    relation: str = "root"
    before: list["Node"] = field(default_factory=list)
    after: list["Node"] = field(default_factory=list)

    def serving_as(self, relation: str) -> "Node":
        self.relation = relation
        return self

    def in_order(self, head: "Node | None" = None) -> list[tuple["Node", "Node | None"]]:
        """Each word with its head."""
        before, after = (
            [pair for node in side for pair in node.in_order(self)] for side in (self.before, self.after)
        )
        return [*before, (self, head), *after]


def open_classes(treebank: Sequence[Sentence]) -> dict[str, list[str]]:
    """Lemmas by kind. A common one is listed several times, but less often than it occurs."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in treebank:
        with_objects = {word.head for word in sentence if word.deprel == "obj"}
        with_clauses = {word.head for word in sentence if word.deprel in ("ccomp", "xcomp", "aux:pass")}
        for word in sentence:
            if word.upos == "PROPN" and word.form.istitle() and word.relation == "nsubj":
                counts["PROPN"][word.form] += 1
            elif word.upos == "VERB" and word.lemma not in ("be", "have", "do"):
                if "VBG" in lexicon.inflections(word.lemma, "VERB") and word.id not in with_clauses:
                    counts["transitive" if word.id in with_objects else "intransitive"][word.lemma] += 1
            elif word.upos in ("NOUN", "ADJ") and lexicon.inflections(word.lemma, word.upos):
                counts[word.upos][word.lemma] += 1
    return {
        kind: [lemma for lemma, count in sorted(lemmas.items()) for _ in range(round(count**0.5))]
        for kind, lemmas in counts.items()
    }


class Classroom:
    def __init__(self, words: dict[str, list[str]], random: Random) -> None:
        self.words = words | {kind: listed.split() for kind, listed in _WORDS.items()}
        self.pick, self.random = random.choice, random

    def sentence(self) -> Sentence:
        rare = [self.existential, self.complex, self.complex, self.inverted, self.clausal_subject]
        kind = self.pick([self.statement] * 16 + [self.question] * 4 + rare)
        root = kind()
        root.after.append(Node("?" if kind == self.question else ".", "PUNCT", ".", "punct"))
        pairs = root.in_order()
        ids: dict[Node | None, int] = {None: 0} | {node: at for at, (node, _) in enumerate(pairs, 1)}
        first, _ = pairs[0]
        first.form = first.form[0].upper() + first.form[1:]
        return Sentence(
            tuple(
                Word(
                    ids[node], node.form, upos=node.upos, xpos=node.xpos, head=ids[head], deprel=node.relation
                )
                for node, head in pairs
            )
        )

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def word(self, kind: str) -> str:
        if f"everyday {kind}" in self.words and self.chance(0.15):
            return self.pick(self.words[f"everyday {kind}"])
        return self.pick(self.words[kind])

    def adjective(self) -> Node:
        return Node(self.word("ADJ"), "ADJ", "JJ", "amod")

    def noun(self, tag: str) -> Node:
        lemma = self.word("NOUN")
        forms = lexicon.inflections(lemma, "NOUN")
        return Node(forms.get(tag, (lemma,))[0], "NOUN", tag)

    def name(self) -> Node:
        return Node(self.word("PROPN"), "PROPN", "NNP")

    def common_phrase(self) -> Node:
        tag = self.pick(["NN", "NNS"])
        noun = self.noun(tag)
        if self.chance(0.08):
            noun.before.append(
                Node(self.pick(["my", "your", "his", "her", "our", "their"]), "PRON", "PRP$", "nmod:poss")
            )
        elif self.chance(0.07):
            owner = self.name() if self.chance(0.5) else self.common_phrase()
            owner.after.append(Node("'" if owner.form.endswith("s") else "'s", "PART", "POS", "case"))
            noun.before.append(owner.serving_as("nmod:poss"))
        elif tag == "NNS" and self.chance(0.12):
            counts = [Node(form, "NUM", "CD", "nummod") for form in ("two", "three")]
            amounts = [Node(form, "ADJ", "JJ", "amod") for form in ("many", "several", "few")]
            noun.before.append(self.pick([*counts, *amounts, Node("most", "ADJ", "JJS", "amod")]))
        elif self.chance(0.97 if tag == "NN" else 0.75):
            noun.before.append(Node(self.word(f"{tag} determiner"), "DET", "DT", "det"))
        if self.chance(0.15):
            noun.before.append(self.adjective())
        if self.chance(0.04):
            noun.before.append(self.noun("NN").serving_as("compound"))
        return noun

    def phrase(self, relation: str, modified: float = 0.1) -> Node:
        """A noun phrase. `modified` is how likely it is to be more than a simple one."""
        if not self.chance(modified):
            if self.chance(0.17):
                pronouns = "I you he she it we they" if relation == "nsubj" else "me you him her it us them"
                return Node(self.pick(pronouns.split()), "PRON", "PRP", relation)
            return (self.name() if self.chance(0.17) else self.common_phrase()).serving_as(relation)
        if self.chance(0.15):
            return self.conjoined(relation)
        noun = self.common_phrase().serving_as(relation)
        if self.chance(0.06):
            noun = self.pick([Node("one", "NUM", "CD", relation), Node("each", "DET", "DT", relation)])
            noun.after.append(self.prepositional("nmod", "of"))
        elif self.chance(0.45):
            noun.after.append(self.prepositional("nmod", "of" if self.chance(0.2) else ""))
        else:
            noun.after.append(clause := self.relative())
            if clause.before[0].form in ("who", "which") and relation == "nsubj" and self.chance(0.2):
                clause.before.insert(0, Node(",", "PUNCT", ",", "punct"))
                noun.after.append(Node(",", "PUNCT", ",", "punct"))
        return noun

    def conjoined(self, relation: str) -> Node:
        first, second = self.phrase(relation, 0), self.phrase(relation, 0).serving_as("conj")
        opener, conjunction = self.pick([("both", "and")] * 4 + [("either", "or"), ("neither", "nor")])
        if conjunction == "nor" or self.chance(0.15):
            first.before.insert(0, Node(opener, "CCONJ", "CC", "cc:preconj"))
        second.before.insert(0, Node(conjunction, "CCONJ", "CC", "cc"))
        first.after.append(second)
        return first

    def prepositional(self, relation: str, preposition: str = "") -> Node:
        noun = self.phrase(relation)
        noun.before.insert(0, Node(preposition or self.word("preposition"), "ADP", "IN", "case"))
        return noun

    def relative(self) -> Node:
        form = self.pick(["that", "that", "who", "which"])
        pronoun = Node(form, "PRON", "WP" if form == "who" else "WDT")
        if self.chance(0.6):
            return self.with_subject(self.predicate(), pronoun).serving_as("acl:relcl")
        clause = self.with_subject(self.verb("transitive", passive=False), self.phrase("nsubj", 0))
        if self.chance(0.6):
            clause.before.insert(0, pronoun.serving_as("obj"))
        return clause.serving_as("acl:relcl")

    def verb(self, kind: str, passive: bool = True, inverted: bool = False) -> Node:
        """A verb with its auxiliaries, of which a question needs one."""
        forms = lexicon.inflections(self.word(kind), "VERB")
        be = Node(self.pick(["is", "is", "was"]), "AUX", "VBP", "aux")
        chains = [
            ("VB", Node(self.pick(["do", "do", "did"]), "AUX", "VBP", "aux")),
            ("VB", Node(self.pick(["can", "will", "should", "might", "could", "must"]), "AUX", "MD", "aux")),
            ("VBN", Node(self.pick(["have", "have", "had"]), "AUX", "VBP", "aux")),
            ("VBG", be),
        ]
        if not inverted and self.chance(0.62):
            tag = self.pick(["VBP", "VBP", "VBP", "VBD"])
            verb = Node(forms.get(tag, forms["VB"])[0], "VERB", tag)
            if self.chance(0.08):
                verb.before.append(Node(self.word("early adverb"), "ADV", "RB", "advmod"))
            return verb
        tag, auxiliary = self.pick(chains)
        if passive and auxiliary is be and self.chance(0.3):
            tag, auxiliary = "VBN", be.serving_as("aux:pass")
        return Node(forms.get(tag, forms["VB"])[0], "VERB", tag, before=self.perhaps_negated(auxiliary))

    def perhaps_negated(self, auxiliary: Node) -> list[Node]:
        if auxiliary.form in ("was", "did", "had"):
            auxiliary.xpos = "VBD"
        if self.chance(0.7):
            return [auxiliary]
        return [auxiliary, Node(self.pick(["n't", "n't", "not"]), "PART", "RB", "advmod")]

    def predicate(self, inverted: bool = False) -> Node:
        if self.chance(0.2):
            head = self.pick(
                [self.adjective, self.adjective, self.adjective, self.common_phrase, self.place]
            )()
            head.before[:0] = self.perhaps_negated(Node(self.pick(["is", "is", "was"]), "AUX", "VBP", "cop"))
            return head
        if self.chance(0.05):
            verb = self.verb("linking", passive=False, inverted=inverted)
            verb.after.append(self.adjective().serving_as("xcomp"))
            return verb
        if self.chance(0.5):
            kind = "have" if self.chance(0.04) else "transitive"
            verb = self.verb(kind, passive=kind != "have", inverted=inverted)
            if not _is_passive(verb):
                verb.after.append(self.phrase("obj"))
        else:
            verb = self.verb(self.pick(["intransitive", "intransitive", "transitive"]), False, inverted)
        if self.chance(0.2):
            verb.after.append(self.place().serving_as("obl"))
        elif self.chance(0.12):
            verb.after.append(Node(self.word("late adverb"), "ADV", "RB", "advmod"))
        return verb

    def place(self) -> Node:
        return self.prepositional("obl")

    def with_subject(self, predicate: Node, subject: Node, place: int = 0) -> Node:
        predicate.before.insert(
            place, subject.serving_as("nsubj:pass" if _is_passive(predicate) else "nsubj")
        )
        return predicate.serving_as("root")

    def statement(self, modified: float = 0.5) -> Node:
        predicate = self.with_infinitive() if self.chance(0.07) else self.predicate()
        if predicate.upos == "VERB" and not predicate.before and self.chance(0.12):
            _conjoin(predicate, self.bare_predicate(predicate.xpos) if self.chance(0.6) else self.predicate())
        return self.with_subject(predicate, self.phrase("nsubj", modified))

    def bare_predicate(self, tag: str) -> Node:
        """A verb phrase with no auxiliary."""
        kind = self.pick(["transitive", "intransitive"])
        forms = lexicon.inflections(self.word(kind), "VERB")
        verb = Node(forms.get(tag, forms["VB"])[0], "VERB", tag)
        if kind == "transitive":
            verb.after.append(self.phrase("obj", 0))
        return verb

    def with_infinitive(self) -> Node:
        kind = self.pick(["control", "control", "object control", "perception"])
        verb, infinitive = self.verb(kind, passive=False), self.bare_predicate("VB").serving_as("xcomp")
        if kind != "control":
            verb.after.append(self.phrase("obj", 0))
        if kind != "perception":
            infinitive.before.append(Node("to", "PART", "TO", "mark"))
        verb.after.append(infinitive)
        return verb

    def clausal_subject(self) -> Node:
        tag = self.pick(["VBG", "VBG", "VB", "finite"])
        subject = self.statement(0) if tag == "finite" else self.bare_predicate(tag)
        if tag == "finite":
            subject.before.insert(0, Node("that", "SCONJ", "IN", "mark"))
        elif tag == "VB":
            subject.before.insert(0, Node("to", "PART", "TO", "mark"))
        clause = self.with_subject(self.predicate(), subject)
        subject.relation = subject.relation.replace("nsubj", "csubj")
        return clause

    def inverted(self) -> Node:
        """“Here comes the bus” and “On the table are two books”."""
        place = self.place() if self.chance(0.6) else Node("here", "ADV", "RB", "advmod")
        subject = self.common_phrase().serving_as("nsubj")
        if self.chance(0.5):
            return Node(self.word("arrival"), "VERB", "VBP", before=[place], after=[subject])
        place.after += [
            self.pick([Node("is", "AUX", "VBP", "cop"), Node("was", "AUX", "VBD", "cop")]),
            subject,
        ]
        return place.serving_as("root")

    def question(self) -> Node:
        if self.chance(0.15):
            return self.existential(inverted=True)
        if self.chance(0.15):
            return self.with_subject(self.predicate(), self.questioned())
        if self.chance(0.12):
            be = Node(self.pick(["is", "was"]), "AUX", "VBP", "cop")
            asked = self.pick(
                [Node("where", "ADV", "WRB"), Node("who", "PRON", "WP"), Node("what", "PRON", "WP")]
            )
            asked.after += [self.perhaps_negated(be)[0], self.phrase("nsubj", 0.3)]
            return asked
        asks_object = self.chance(0.3)
        clause = (
            self.verb("transitive", False, inverted=True) if asks_object else self.predicate(inverted=True)
        )
        contracted = [node.form for node in clause.before[1:2]] == ["n't"]
        self.with_subject(clause, self.phrase("nsubj", 0.3), place=2 if contracted else 1)
        if asks_object:
            clause.before.insert(0, self.questioned().serving_as("obj"))
        elif self.chance(0.3):
            clause.before.insert(0, Node(self.pick(["why", "where", "when", "how"]), "ADV", "WRB", "advmod"))
        return clause

    def questioned(self) -> Node:
        if self.chance(0.4):
            return Node(self.pick(["who", "what"]), "PRON", "WP")
        if self.chance(0.3):
            return self.how_many()
        noun = self.noun(self.pick(["NN", "NNS"]))
        noun.before.append(Node(self.pick(["which", "which", "what"]), "DET", "WDT", "det"))
        return noun

    def how_many(self) -> Node:
        noun = self.noun("NNS")
        noun.before.append(Node("many", "ADJ", "JJ", "amod", before=[Node("how", "ADV", "WRB", "advmod")]))
        return noun

    def existential(self, inverted: bool = False) -> Node:
        verb = self.pick([Node("is", "VERB", "VBP"), Node("is", "VERB", "VBP"), Node("was", "VERB", "VBD")])
        there = Node("there", "PRON", "EX", "expl")
        (verb.after if inverted else verb.before).append(there)
        if inverted and self.chance(0.25):
            verb.before.append(self.how_many().serving_as("nsubj"))
        else:
            pivot = self.conjoined("nsubj") if self.chance(0.15) else self.common_phrase()
            verb.after.append(pivot.serving_as("nsubj"))
        if self.chance(0.7):
            verb.after.append(self.place())
        return verb

    def complex(self) -> Node:
        inner = self.statement(0.2)
        if self.chance(0.3):
            return _conjoin(self.statement(0.1), inner)
        if self.chance(0.35):
            outer = self.statement(0.1)
            inner.before.insert(
                0, Node(self.pick(["because", "if", "while", "although"]), "SCONJ", "IN", "mark")
            )
            outer.after.append(inner.serving_as("advcl"))
            return outer
        outer = self.with_subject(self.verb("bridge", passive=False), self.phrase("nsubj", 0.2))
        if self.chance(0.6):
            inner.before.insert(0, Node("that", "SCONJ", "IN", "mark"))
        outer.after.append(inner.serving_as("ccomp"))
        return outer


def _conjoin(first: Node, second: Node) -> Node:
    second.before.insert(0, Node("and", "CCONJ", "CC", "cc"))
    first.after.append(second.serving_as("conj"))
    return first


def _is_passive(verb: Node) -> bool:
    return any(node.relation == "aux:pass" for node in verb.before)
