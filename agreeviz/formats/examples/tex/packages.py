"""The example packages' commands, rewritten as the few of gb4e and linguex that mean the same.

Every line keeps its number.
"""

import re

from agreeviz.formats.examples.tex.text import group_end

_SAME = {
    # gb4e and langsci-gb4e
    "exbegin": "begin{exe}",
    "exend": "end{exe}",
    "eafirst": "ea",
    "eanoraggedright": "ea",
    "ealnoraggedright": "eal",
    "zlast": "z",
    "zllast": "zl",
    **{
        f"{end}xlist{style}": f"{end}xlist"
        for end in ("", "end")
        for style in ("a", "abr", "i", "n", "A", "I")
    },
    # linguex, whose i labels brackets
    "exi.": "ex.",
    "exig.": "exg.",
    "exgi.": "exg.",
    "ai.": "a.",
    "aig.": "ag.",
    "agi.": "ag.",
    # covington
    "xgll": "gll",
    "xglll": "glll",
    "xgle": "\\ ",
    "gln": "glt",
}
_COMMAND = re.compile(r"\\\\|\\([A-Za-z]+)(\.?)")
_OPTIONS = r"(?:\[((?:[^\]{}]|\{[^{}]*\}){0,500})\])?"
_GLOSS_MACRO = re.compile(rf"\\(di|tri)gloss\*?{_OPTIONS}")
_ARGUMENT = re.compile(r"\s*(?:\[[^\]]{0,200}\]\s*)?(?=\{)")  # a comment in brackets may stand between two
_ENVIRONMENT = re.compile(rf"\\(?:(begin|end)\{{(?:cov)?(example|examples|subexamples)\}}{_OPTIONS}|item\b)")
_OPENS = {"example": r"\ea", "examples": r"\begin{exe}", "subexamples": r"\eal"}
_CLOSES = {"example": r"\z", "examples": r"\end{exe}", "subexamples": r"\zl"}


def in_common_commands(tex: str) -> str:
    # Elsewhere, an “example” is a kind of theorem.
    if re.search(r"covington|\\(?:glend|xgll|digloss|trigloss)", tex):
        tex = _without_gloss_macros(_without_environments(tex))
    return _COMMAND.sub(_common, tex)


def _common(found: re.Match[str]) -> str:
    name, dot = found[1] or "", found[2] or ""
    if name + dot in _SAME:
        return f"\\{_SAME[name + dot]}"
    return f"\\{_SAME[name]}{dot}" if name in _SAME else found[0]


def _option(name: str, options: str) -> str:
    found = re.search(rf"\b{name}\s*=\s*(\{{[^{{}}]*\}}|[^,]*)", options)
    return " ".join(found[1].strip("{}").split()) if found else ""


def _opening(options: str) -> str:
    """covington's judgement and preamble, as gb4e has them."""
    mark = _option("judge", options)
    judged = f"[{mark}]" if mark else ""
    return f"{judged} {_option('preamble', options)} {_breaks(options)}"


def _breaks(tex: str) -> str:
    return re.sub(r"[^\n]", "", tex)


def _without_environments(tex: str) -> str:
    inside: list[str] = []

    def rewritten(found: re.Match[str]) -> str:
        edge, name, options = found[1], found[2], found[3] or ""
        if edge == "begin":
            inside.append(name)
            return _OPENS[name] + _opening(options)
        if edge == "end":
            del inside[-1:]
            return f"{_CLOSES[name]} {_breaks(options)}"
        return r"\ex" if inside and inside[-1] != "example" else found[0]

    return _ENVIRONMENT.sub(rewritten, tex)


def _without_gloss_macros(tex: str) -> str:
    parts, done = list[str](), 0
    while found := _GLOSS_MACRO.search(tex, done):
        command, options = ("gll" if found[1] == "di" else "glll"), found[2] or ""
        lines, end = list[str](), found.end()
        while len(lines) < len(command) and (gap := _ARGUMENT.match(tex, end)):
            if (closed := group_end(tex, gap.end())) < 0:
                break
            lines.append(_breaks(gap[0]) + tex[gap.end() + 1 : closed - 1])
            end = closed
        *aligned, translation = lines or [""]
        glossed = "".join(rf"{line}\\ " for line in aligned) + rf"\glt {translation}\glend "
        if re.search(r"\bex\b(?!\s*=\s*false)", options):
            glossed = rf"\ea{_opening(options)}\{command} {glossed}\z "
        else:
            glossed = rf"\{command} {_breaks(options)}{_option('judge', options)}{glossed}"
        parts += [tex[done : found.start()], glossed]
        done = end
    return "".join([*parts, tex[done:]])
