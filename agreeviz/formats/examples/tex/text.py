"""TeX to the text that it would print. Nothing is run, and no other file is read."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from pylatexenc import latex2text, latexencode, latexwalker, macrospec

from agreeviz.errors import InputError

_TIE = "\xa0"  # a space that divides no words
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand)\*?\s*\{?\\([A-Za-z]+)\}?\s*(?:\[(\d)\])?\s*(?=\{)"
    r"|\\def\s*\\([A-Za-z]+)((?:#\d)*)\s*(?=\{)"
)
_LEIPZIG_DEFINITION = re.compile(r"\\(?:re)?newleipzig\s*\{(\w+)\}\s*\{([^{}]*)\}")
_BABEL_HYPHEN = re.compile(r'(?<=[^\\\s])"[=~](?=\S)')
_BABEL_BREAK = re.compile(r'(?<=[\w/-])"["|-](?=\w)')  # where a word may be divided
LINE_BREAK = re.compile(r"\\\\\*?(?:\[-?[\d.]+ ?(?:[a-z]{2}|\\[a-z]+)\])?")  # its star forbids a new page
_MOST_EXPANSIONS, _LONGEST = 300, 20_000
# By their arguments, of which * and [ are optional.
_UNPRINTED = {
    "{": "label ref eqref index il is ia ilt ist iat "
    "phantom hphantom vphantom color input include todo ding langinfo tikzmark",
    "*{": "hspace vspace",
    "[{": "footnote footnotetext marginpar jambox rightcomment trailingcitation",
    "*[[{": "cite citep citet citealt citealp citeauthor citeyear parencite textcite autocite",
    "[": "footnotemark linebreak pagebreak",
    "": "leavevmode relax hfill hfil newpage noindent nobreak protect xspace ignorespaces unskip strut - / ! @ "
    "small footnotesize normalsize bf it em rm sl sf tt "
    "bfseries itshape upshape rmfamily sffamily ttfamily normalfont centering",
}
_LAST_ARGUMENT = {"{{": "textcolor colorbox foreignlanguage raisebox scalebox", "[[{": "makebox framebox"}
_SUBSCRIPTS, _STRUCK = ("textsubscript", "sub", "subs", "ind", "tsub"), ("sout", "st", "xout", "cancel")
_SPACES = (" ", ",", ";", ":", "quad", "qquad", "enspace", "thinspace", "newline", "par", "\\", "\n")
_LEIPZIG = {"First": "1", "Second": "2", "Third": "3", "Aarg": "A", "Parg": "P", "Sarg": "S"} | {
    f"{initial}{number}": f"{person}{number.upper()}"
    for person, initial in enumerate("FST", 1)
    for number in ("sg", "du", "pl")
}
_LETTERS = {
    "1": "'", "0": "", "ungram": "*", "bad": "*", "*": "*", "ob": "[", "cb": "]", "op": "(", "cp": ")",
    "textbeltl": "ɬ", "textbari": "ɨ", "textbaru": "ʉ", "textsci": "ɪ", "textgamma": "ɣ", "textglotstop": "ʔ",
    "textrevglotstop": "ʕ", "textschwa": "ə", "textepsilon": "ɛ", "textopeno": "ɔ", "textesh": "ʃ", "textyogh": "ʒ",
    "textltailn": "ɲ", "textupsilon": "ʊ", "textcrh": "ħ", "textcrlambda": "ƛ", "textlengthmark": "ː",
    "textteshlig": "ʧ", "textdyoghlig": "ʤ", "textrtailt": "ʈ", "textrtaild": "ɖ", "textrtailr": "ɽ",
    "textfishhookr": "ɾ", "textturnv": "ʌ", "textscripta": "ɑ", "varnothing": "∅", "emptyset": "∅", "sim": "~",
    "textasciitilde": "~", "prime": "'", "ast": "*", "textless": "<", "textgreater": ">", "langle": "<",
    "rangle": ">", "checkmark": "✓", "lq": "‘", "rq": "’", "slash": "/", "textbackslash": "\\", "backslash": "\\",
    "textasciigrave": "`", "textasciicircum": "^", "textbar": "|", "textquotedbl": '"', "textquotesingle": "'",
}  # fmt: skip
_TIPA = str.maketrans("@ABCDEGHIJLMNOPQRSTUVWXYZ12345679:", "əɑβɕðɛɣɦɪʝʎɱŋɔʔʕɾʃθʊʋɯχʏʒɨʌɜɥɐɒɤɘː")
_RAISED = str.maketrans("hjwnʕɣ0123456789", "ʰʲʷⁿˤˠ⁰¹²³⁴⁵⁶⁷⁸⁹")


def without_comments(tex: str) -> str:
    """The lines keep their numbers."""
    return re.sub(r"(\\.)|%[^\n]*", lambda match: match[1] or "", tex)


def group_end(tex: str, start: int) -> int:
    """Just past the brace that closes the one at `start`, or -1."""
    depth = 0
    for brace in re.compile(r"\\.|[{}]", re.DOTALL).finditer(tex, start, start + _LONGEST):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.end()
    return -1


@cache
def _symbols() -> dict[str, str]:
    written = latexencode.get_builtin_uni2latex_dict().items()
    return {tex[1:]: chr(code) for code, tex in written if re.fullmatch(r"\\[A-Za-z]+", tex)} | _LETTERS


@cache
def _accent(command: str) -> str:
    """As a combining character."""
    return unicodedata.normalize("NFD", latex2text.LatexNodes2Text().latex_to_text(f"\\{command}{{x}}"))[1:]


class _Macro(NamedTuple):
    parameters: list[str]  # as #1
    body: str


class Printer:
    """It knows the macros that `document` defines."""

    def __init__(self, document: str = "") -> None:
        self._defined = {
            name.capitalize(): _Macro([], rf"\textsc{{{short}}}")
            for name, short in _LEIPZIG_DEFINITION.findall(document)
        }
        for found in _DEFINITION.finditer(document):
            name, end = found[1] or found[3], group_end(document, found.end())
            if end > 0 and name not in _SUBSCRIPTS:
                count = int(found[2] or len(found[4] or "") // 2)
                parameters = [f"#{place + 1}" for place in range(count)]
                self._defined[name] = _Macro(parameters, document[found.end() + 1 : end - 1])
        arguments = {
            name: spec
            for table in (_UNPRINTED, _LAST_ARGUMENT)
            for spec, names in table.items()
            for name in names.split()
        }
        arguments |= dict.fromkeys(
            (
                *_SUBSCRIPTS,
                *_STRUCK,
                "textsuperscript",
                "textipa",
                "textsc",
                "gls",
                "nogloss",
                "symbol",
                "ili",
                "isi",
            ),
            "{",
        )
        arguments |= {"langinfo": "{{{", "\\": ""} | {
            name: "{" * len(macro.parameters) for name, macro in self._defined.items()
        }
        self._unprinted = {name for names in _UNPRINTED.values() for name in names.split()}
        self._context = latexwalker.get_default_latex_context_db()
        macros = [macrospec.MacroSpec(name, spec) for name, spec in arguments.items()]
        self._context.add_context_category("examples", macros=macros, prepend=True)
        self._standard = latex2text.LatexNodes2Text()
        self._glosses, self._expansions = False, 0

    def words(self, tex: str, glosses: bool = False) -> list[str]:
        """Divided as a glossing package divides them: braces make one word of several, or of none."""
        self._glosses, self._expansions = glosses, 0
        tex = _BABEL_HYPHEN.sub("-", _BABEL_BREAK.sub("", LINE_BREAK.sub(" ", tex)))
        try:
            text = self._printed(self._nodes(tex), top=True)
        except (
            RecursionError,
            latexwalker.LatexWalkerError,
            AttributeError,
            IndexError,
            KeyError,
            OverflowError,
            TypeError,
            ValueError,
        ):
            raise InputError("its TeX cannot be read") from None  # pylatexenc has many ways to fail
        words = re.findall(r"[^ \t\n]+", unicodedata.normalize("NFC", text))
        return [" ".join(word.replace("\0", "").split()) for word in words]

    def text(self, tex: str) -> str:
        return " ".join(filter(None, self.words(tex)))

    def _nodes(self, tex: str) -> list[Any]:
        if len(tex) > _LONGEST:
            raise InputError(f"one of its lines has more than {_LONGEST:,} characters")
        return list(latexwalker.LatexWalker(tex, self._context, tolerant_parsing=True).get_latex_nodes()[0])

    def _printed(self, nodes: Sequence[Any], top: bool = False, math: bool = False) -> str:
        parts, capitals, script = list[str](), False, ""
        for node, following in zip(nodes, [*nodes[1:], None], strict=False):
            if node is None or node.isNodeType(latexwalker.LatexCommentNode):
                continue
            if getattr(node, "macroname", "") in ("sc", "scshape"):
                capitals = self._glosses
                continue
            part = self._part(node, following, math)
            if script:
                part, script = self._script(script, part), ""
            if math and node.isNodeType(latexwalker.LatexCharsNode):
                part = re.sub(r"([_^])(.)", lambda found: self._script(found[1], found[2]), part)
                part, script = (part[:-1], part[-1]) if part.endswith(("_", "^")) else (part, "")
            if capitals and top:  # each word of a gloss line is a group of its own
                first, space, rest = part.partition(" ")
                part, capitals = first.upper() + space + rest, not space
            elif capitals:
                part = part.upper()
            parts.append(part)
        return "".join(parts) if top else re.sub(r"\s", _TIE, "".join(parts))

    def _script(self, kind: str, text: str) -> str:
        text = re.sub(r"[\s\0{}_]", "", text)
        return f"_{{{text}}}" if kind == "_" else re.sub("^(OK|ok)$", "✓", text).translate(_RAISED)

    def _part(self, node: Any, following: Any, math: bool) -> str:
        if node.isNodeType(latexwalker.LatexCharsNode):
            return re.sub(r"\s", "", node.chars) if math else str(node.chars)
        if node.isNodeType(latexwalker.LatexSpecialsNode):
            return _TIE if node.specials_chars == "~" else str(self._standard.node_to_text(node))
        if node.isNodeType(latexwalker.LatexMacroNode):
            return self._macro(node, following, math)
        is_math = node.isNodeType(latexwalker.LatexMathNode)
        return self._printed(node.nodelist, math=math or is_math) or "\0"  # {} holds a place

    def _macro(self, node: Any, following: Any, math: bool) -> str:
        name, space = node.macroname, " " if node.macro_post_space else ""
        given = [argument for argument in (node.nodeargd.argnlist if node.nodeargd else []) if argument]
        if name in self._defined:
            return self._expanded(name, given) + (space if self._glosses and not given else "")
        if name in self._unprinted:
            return self._printed(given[:1]) if name == "langinfo" else ""
        if name in _SPACES:
            return _TIE if name in ",;:" else " "
        last = self._printed(given[-1:], math=math and not name.startswith("text"))
        if name in _SUBSCRIPTS or name == "textsuperscript":
            return self._script("_" if name in _SUBSCRIPTS else "^", last)
        if name in (*_STRUCK, "nogloss"):
            return f"⟨{last}⟩"
        if name in ("textsc", "gls"):
            return last.upper() if self._glosses else last
        if name == "symbol":
            return chr(int(last[1:], 16) if last.startswith('"') else int(last))
        if name == "textipa":
            return last.translate(_TIPA)
        if self._glosses and not given and re.fullmatch("[A-Z][a-z]*", name) and name not in ("O", "L"):
            return _LEIPZIG.get(name, name.upper()) + space
        if given and len(name) == 1 and (accent := _accent(name)):
            return last[:1].replace("ı", "i").replace("\0", "") + accent + last[1:]
        if given and (len(name) > 1 or not self._standard.latex_context.get_macro_spec(name)):
            return last
        if not given and name in _symbols():
            return _symbols()[name]
        if standard := self._standard.node_to_text(node):
            return str(standard)
        if following is not None and following.isNodeType(latexwalker.LatexGroupNode) and following.nodelist:
            return ""  # the author's own command, which prints its argument
        return name.upper() + space if self._glosses else "□"

    def _expanded(self, name: str, given: list[Any]) -> str:
        self._expansions += 1
        if self._expansions > _MOST_EXPANSIONS:
            raise InputError(f"the macro \\{name} goes on expanding")
        macro = self._defined[name]
        arguments = {key: each.latex_verbatim() for key, each in zip(macro.parameters, given, strict=False)}
        return self._printed(
            self._nodes(re.sub(r"#\d", lambda found: arguments.get(found[0], ""), macro.body))
        )
