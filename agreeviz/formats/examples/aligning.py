"""Pairing an example's words with their glosses, and spelling out `X/*Y`, `(*X)` and `*(X)`."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from agreeviz.errors import MAX_WORDS, InputError, quoted
from agreeviz.formats.examples.example import MARKS, STARS, UNPARSED, Example, leading_mark

_MOST_OPTIONS = 24
_LONGEST_OPTION = 3  # words before the one at the slash
_MARK = rf"[{MARKS}✓✔√]"
_INDEX = re.compile(r"_\{[^{}]*\}|_[*?]?[ijk\d](?:/[*?]?[ijk\d])*(?!\w)|[ᵢⱼₖ]+(?:/\*?[ᵢⱼₖ])*")
_OPENING = re.compile(r"\[(?:_\{[^{}]*\}|_\w+|(?:[A-Z][A-Za-z]{0,4}|[vn])P\b(?![-.=])|[SαβΓ]$)?\s*")
_CLOSING = re.compile(r"\s*\](?:_\{[^{}]*\}|_\w+|[A-Z][A-Za-z]{0,4}P$|[ijk\d₀-₉ᵢⱼₖ]$)?")
_TRACE = re.compile(r"(?:t|e|pro|PRO|Op|_+)(?:_\{[^{}]*\}|_\w|[₀-₉ᵢⱼₖ]+)|t\d|_+|⟨.*⟩")
_TRACE_OR_WORD = re.compile("t[ijk]")  # Italian ti is a word, and has a gloss
_MAY_BE_SILENT = re.compile(r"t[ijk]?|e|pro|PRO|Op|[∅Øø]|[A-Z][A-Za-z]{0,4}P|<.*>|\(.*\)")
_ALSO_WORDS = ("ti", "e")
_PUNCTUATION = '.,;!?।۔،؟¿¡“”„«»"…\u200e\u200f '
_OPTIONAL = re.compile(rf"([-=]?)(?:({_MARK}+)\(|\(({_MARK}+))([^()]+)\)")
_AFFIX = re.compile(r"([-=]?)\(((?:(?<=[-=]\()|[-=])[^()]+)\)")  # -(ERG) or (-ERG)
_FRACTION = re.compile(r"\d+(?:/\d+)+(?:[-=][^/]*)?")  # 24/7, 1/2-ko or a date is one word
_MORPHEMES = re.compile(r"([-=])")


class Token(NamedTuple):
    form: str
    gloss: str = ""
    opens: int = 0  # how many brackets open before it
    closes: int = 0


class Variant(NamedTuple):
    tokens: list[Token]
    judgement: str


def variants(example: Example) -> list[Variant]:
    """One for most examples. Where several words have alternatives, they vary one at a time."""
    if max(len(example.words), len(example.glosses)) > 3 * MAX_WORDS:
        raise InputError(f"it has more than {MAX_WORDS:,} words, which is the limit")
    words, glosses = _without_failed_parses(example)
    words, mark = _without_mark(_rejoined(words))
    tokens = _with_affixes(_paired(words, _rejoined(glosses)))
    if "/" in example.words:
        tokens = _with_long_options(tokens)
    if not 0 < len(tokens) <= MAX_WORDS:
        raise InputError(
            f"it has more than {MAX_WORDS:,} words, which is the limit" if tokens else "it has no words"
        )
    sites = [_options(token) for token in tokens]
    usual = [next((option for option in site if not option.judgement), site[0]) for site in sites]
    choices = [
        [*usual[:place], option, *usual[place + 1 :]]
        for place, site in enumerate(sites)
        if len(site) > 1
        for option in site
    ]
    if len(choices) > _MOST_OPTIONS:
        raise InputError(f"it has more than {_MOST_OPTIONS} alternatives; write them as separate examples")
    found: list[Variant] = []
    for options in choices or [usual]:
        marks = [example.judgement or mark, *(option.judgement for option in options)]
        judgement = "*" if "*" in marks else next(filter(None, marks), "")
        variant = Variant(
            [clean for option in options for each in option.tokens for clean in _cleaned(each)], judgement
        )
        if variant.tokens and variant not in found:
            found.append(variant)
    if not found:
        raise InputError("it has no words")
    return found


def _without_failed_parses(example: Example) -> tuple[list[str], list[str]]:
    """Toolbox stars a word that it cannot parse, and that is no judgement."""
    if len(example.words) != len(example.glosses):
        return list(example.words), list(example.glosses)
    words, glosses = [], []
    for word, gloss in zip(example.words, example.glosses, strict=True):
        if UNPARSED not in gloss:
            words.append(word)
            glosses.append(gloss)
        elif _bare(word).form:
            words.append(re.sub(r"(^|[-=])\*", r"\1", word))
            glosses.append(re.sub(r"[-=]\*{3}|\*{3}[-=]", "", gloss))
    return words, glosses


def _rejoined(tokens: Sequence[str]) -> list[str]:
    """One token for `a / *b`, for `(*two words)`, and for an affix that a space has cut off."""
    joined: list[str] = []
    for token in (unicodedata.normalize("NFC", token.strip()) for token in tokens):
        last = joined[-1] if joined else ""
        if token in ("{", "}"):
            continue
        token = re.sub(r"^/(?:…|\.{3})/$", "…", token)  # words left out
        if last and (last.endswith("/") or token.startswith("/") or (re.fullmatch(f".*/{_MARK}+", last))):
            joined[-1] = last.rstrip(".") + token
        elif re.search(rf"(?:{_MARK}\(|\({_MARK})[^()]{{0,80}}$", last):
            joined[-1] += f"\n{token}"
        else:
            joined.append(token)
    return joined


def _without_mark(words: list[str]) -> tuple[list[str], str]:
    """A mark on the first word is the example's, unless the word has alternatives."""
    if words[1:] and re.fullmatch(rf"[{STARS}]+|\(ungrammatical\)", words[-1]):
        return words[:-1], "*"
    first = words[0] if words else ""
    mark = re.match(rf"(?:{_MARK}|\({_MARK}+\))*", first)
    if not (mark and mark[0]) or "/" in first or _OPTIONAL.match(first):
        return words, ""
    return [*filter(None, [first[mark.end() :]]), *words[1:]], _judgement(mark[0])


def _judgement(marks: str) -> str:
    return re.sub(f"[{STARS}]", "*", re.sub(f"[^{MARKS}]", "", marks)).replace("*", "?", "(" in marks)


def _bare(written: str, is_gloss: bool = False) -> Token:
    """Without the brackets of constituents. Its form is empty if nothing else is there."""
    text, opens, closes = written.strip(), 0, 0
    if is_gloss:  # boy[NOM] keeps its own
        while text.startswith("[") and (text.count("[") > text.count("]") or text.endswith("]")):
            text = _OPENING.sub("", text, count=1)
        while text.count("]") > text.count("["):
            cut = text.rindex("]")
            text = text[:cut] + _CLOSING.sub("", text[cut:], count=1)
    else:
        text, opens = _OPENING.subn("", text)
        text, closes = _CLOSING.subn("", text)
    is_word = any(unicodedata.category(letter)[0] in "LNS" for letter in text.strip("=<>|+~^"))
    is_word |= is_gloss and text == UNPARSED
    bare = text.strip(_PUNCTUATION)
    is_trace = _TRACE.fullmatch(bare) or (is_gloss and _TRACE_OR_WORD.fullmatch(bare))
    return Token(text if is_word and not is_trace else "", "", opens, closes)


def _spoken_if_glossed(token: Token, written: str, gloss: str) -> Token:
    """`e₁` over “he” is a word, however much it looks like a trace."""
    word = re.fullmatch(r"\[?(t\d?|e|pro)(?:_\{[^{}]*\}|_\w|[₀-₉ᵢⱼₖ]+)?[\].,!?]*", written)
    if word and gloss and not _MAY_BE_SILENT.fullmatch(gloss):
        return token._replace(form=word[1])
    return token


def _paired(words: list[str], glosses: list[str]) -> list[Token]:
    tokens, under = [_bare(word) for word in words], [_bare(gloss, True).form for gloss in glosses]
    if len(words) == len(under):
        tokens = list(map(_spoken_if_glossed, tokens, words, under))
    if not any(under):
        return _kept(tokens)
    spoken, said = [at for at, token in enumerate(tokens) if token.form], list(filter(None, under))
    in_columns = [token._replace(gloss=gloss) for token, gloss in zip(tokens, under, strict=False)]
    if len(tokens) == len(under) and all(token.form or not token.gloss for token in in_columns):
        return _kept(in_columns)
    overt = [at for at in spoken if not _MAY_BE_SILENT.fullmatch(tokens[at].form.strip(_PUNCTUATION))]
    likely = [at for at in spoken if at in overt or tokens[at].form in _ALSO_WORDS]
    for places in (spoken, likely, overt):
        remaining = said[::-1]
        widths = [tokens[at].form.count("\n") + 1 for at in places]
        for counts in ([1] * len(places), widths):
            if sum(counts) == len(said):
                found = {
                    at: "\n".join(remaining.pop() for _ in range(n))
                    for at, n in zip(places, counts, strict=True)
                }
                return _kept([token._replace(gloss=found.get(at, "")) for at, token in enumerate(tokens)])
    if len(tokens) == len(under):
        return _kept(in_columns)
    raise InputError(
        f"it has {_count(len(spoken), 'word')} but {_count(len(said), 'gloss')}. Give each word one gloss, "
        "joining its parts with dots"
    )


def _with_affixes(tokens: list[Token]) -> list[Token]:
    """A suffix in a column of its own belongs to the word before it."""
    joined: list[Token] = []
    for token in tokens:
        if joined and token.form.startswith("-") and token.gloss.startswith("-"):
            last = joined.pop()
            token = Token(last.form + token.form, last.gloss + token.gloss, last.opens, token.closes)
        joined.append(token)
    return joined


def _stem(gloss: str) -> str:
    found = re.search("[a-z]{2,}", gloss)
    return found[0] if found else ""


def _with_long_options(tokens: list[Token]) -> list[Token]:
    """In `eaten has / *ate`, the option reaches back to the word with the same stem."""
    done, waiting = list[Token](), tokens[::-1]
    while waiting:
        token = waiting.pop()
        left, _, right = token.gloss.partition("/")
        stems = [_stem(each.gloss) if "/" not in each.form else "" for each in done[-_LONGEST_OPTION:]]
        if "/" in token.form and _stem(right) in set(stems) - {"", _stem(left)}:
            reach = stems[::-1].index(_stem(right)) + 1
            done, parts = done[:-reach], [*done[-reach:], token]
            for counterpart in parts[1:]:
                if waiting and _stem(waiting[-1].gloss) == _stem(counterpart.gloss):
                    parts.append(waiting.pop())
            token = Token(
                "\n".join(part.form for part in parts),
                "\n".join(part.gloss for part in parts),
                sum(part.opens for part in parts),
                sum(part.closes for part in parts),
            )
        done.append(token)
    return done


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 'es' if thing.endswith('s') else 's'}"


def _kept(tokens: list[Token]) -> list[Token]:
    """The words alone. A bracket that stood apart goes to the word inside it."""
    kept, opens, glossed = list[Token](), 0, any(token.gloss for token in tokens)
    for token in tokens:
        silent = glossed and not token.gloss and _MAY_BE_SILENT.fullmatch(token.form.strip(_PUNCTUATION))
        if token.form and not (silent and not token.form.startswith("(")):
            kept.append(token._replace(opens=token.opens + opens))
            opens = 0
            continue
        opens += token.opens - token.closes
        if opens < 0 and kept:
            kept[-1] = kept[-1]._replace(closes=kept[-1].closes - opens)
        opens = max(opens, 0)
    return kept


def _options(token: Token) -> list[Variant]:
    form, gloss = _INDEX.sub("", token.form).rstrip(_PUNCTUATION).strip("{}"), token.gloss.strip("{}")
    if optional := _OPTIONAL.search(form):
        needed, barred = _judgement(optional[2] or ""), _judgement(optional[3] or "")
        before, after = form[: optional.start()], form[optional.end() :]
        present = token._replace(
            form=before + optional[1] + optional[4] + after,
            gloss=_AFFIX.sub(r"\1\2", _OPTIONAL.sub(r"\1\4", gloss)),
        )
        absent = token._replace(
            form=before + after, gloss=_gloss_without(gloss, present, before + optional[1], optional[4])
        )
        options = [Variant([present], barred), Variant([absent], needed)]
        return options[::-1] if barred else options
    forms, glosses = form.split("/"), gloss.split("/")
    if len(forms) == 1 or _FRACTION.fullmatch(form) or not all(part.strip(MARKS) for part in forms):
        return [Variant([token._replace(form=form, gloss=gloss)], _judgement(leading_mark(form)))]
    marks = [_judgement(part[: len(part) - len(part.lstrip(f"{MARKS}✓✔√-="))]) for part in forms]
    forms, glosses = (
        [re.sub(rf"^([-=]?){_MARK}+", r"\1", part) for part in parts] for parts in (forms, glosses)
    )
    if len(glosses) != len(forms):  # one gloss is no gloss of a form that is starred beside it
        glosses = ["" if mark and not all(marks) else gloss for mark in marks]
    elif not _are_whole(glosses):
        glosses = _completed(glosses)
        if not all(_MORPHEMES.search(part.strip("-=")) for part in forms):
            forms = _completed(forms)
    return [
        Variant([token._replace(form=f, gloss=g)], m) for f, g, m in zip(forms, glosses, marks, strict=True)
    ]


def _gloss_without(gloss: str, present: Token, before: str, optional: str) -> str:
    """Empty if it cannot be told which part of the gloss goes with the optional morpheme."""
    if bracketed := _OPTIONAL.search(gloss) or _AFFIX.search(gloss):
        return gloss[: bracketed.start()] + gloss[bracketed.end() :]
    parts = _MORPHEMES.split(gloss)
    place = 2 * len(_MORPHEMES.findall(before + optional[:1]))
    if len(parts) != len(_MORPHEMES.split(present.form)) or not _MORPHEMES.search(before[-1:] + optional):
        return ""
    return "".join(parts[2:] if place == 0 else parts[: place - 1] + parts[place + 1 :])


def _are_whole(glosses: list[str]) -> bool:
    """Whether each alternative glosses a whole word, and not just the morpheme beside the slash."""
    if all(re.search("[a-z]{2}", gloss) for gloss in glosses):
        return True
    return len({len(re.findall("[-=.]", gloss)) for gloss in glosses}) == 1 and not re.search(
        "[a-z]{2}", "".join(glosses)
    )


def _completed(parts: list[str]) -> list[str]:
    """`b/y-eat` as `b-eat` and `y-eat`, and `read-PFV.F/M` as `read-PFV.F` and `read-PFV.M`."""
    first, last = (re.findall(r"[-=]?[^-=]+", part) or [""] for part in (parts[0], parts[-1]))
    before, after = "".join(first[:-1]), "".join(last[1:])
    if before:
        before += first[-1][:1]  # its hyphen
    own = [part.strip("-=").split(".") for part in (first[-1], *parts[1:-1], last[0])]
    longest = max(own, key=len)
    whole = [
        longest[: -len(each)] + each if longest is own[0] else each + longest[len(each) :] for each in own
    ]
    return [before + ".".join(labels) + after for labels in whole]


def _cleaned(token: Token) -> Iterator[Token]:
    forms, glosses = token.form.split("\n"), token.gloss.split("\n")
    for place, (form, gloss) in enumerate(zip_longest(forms, glosses[: len(forms)], fillvalue="")):
        form = " ".join(re.sub(r"[(){}]", "", form).lstrip(MARKS).split())
        form = re.sub(r"(?<=[^\W\d]{2})[.?!][\d¹²³⁴-⁹]+$", "", form)  # a footnote's number
        click = "!" if form.startswith("!") else ""
        form = click + form.strip(_PUNCTUATION)
        gloss = re.sub(r"_\{([^{}]*)\}", r"_\1", re.sub(r"_\{[ijk\d,/*]*\}|_[ijk]$|[ᵢⱼₖ]", "", gloss))
        gloss = ".".join(gloss.split()).lstrip(f'{MARKS}“"').rstrip(_PUNCTUATION)
        if gloss.count("(") != gloss.count(")") or re.fullmatch(r"\([^()]*\)", gloss):
            gloss = gloss.removeprefix("(").removesuffix(")").lstrip(MARKS)
        if "|" in gloss:
            raise InputError(f"the gloss {quoted(gloss)} holds the character |, which CoNLL-U cannot store")
        if form:
            opens = token.opens if place == 0 else 0
            closes = token.closes if place == len(forms) - 1 else 0
            yield Token(form, gloss, opens, closes)
