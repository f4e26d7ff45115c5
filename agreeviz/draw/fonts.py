"""The lines of a LaTeX preamble that give every letter of a text a font."""

import unicodedata

# For each script that Noto Serif lacks: a language that babel knows it by, and a font.
_SCRIPTS = {
    **{
        script.upper(): (language, f"Noto Serif {script}")
        for script, language in {
            "Devanagari": "hindi", "Hebrew": "hebrew", "Tamil": "tamil", "Bengali": "bengali", "Gujarati": "gujarati",
            "Gurmukhi": "punjabi", "Georgian": "georgian", "Telugu": "telugu", "Kannada": "kannada",
            "Malayalam": "malayalam", "Sinhala": "sinhala", "Armenian": "armenian", "Ethiopic": "amharic",
            "Thai": "thai", "Lao": "lao", "Khmer": "khmer", "Myanmar": "burmese", "Tibetan": "tibetan",
        }.items()
    },
    "ARABIC": ("urdu", "Noto Naskh Arabic"), "ORIYA": ("odia", "Noto Sans Oriya"),
    "HANGUL": ("korean", "Noto Serif CJK KR"),
    **dict.fromkeys(["CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC"], ("japanese", "Noto Serif CJK JP")),
}  # fmt: skip
_SYMBOLS = '"Noto Sans Math:", "Noto Sans Symbols:", "Noto Sans Symbols2:"'


def font_lines(body: str) -> list[str]:
    """For LuaLaTeX. Noto Serif has IPA, Greek and Cyrillic. ASCII needs no font, and compiles with any LaTeX."""
    if body.isascii():
        return []
    lines = [
        r"\usepackage[english, bidi=basic]{babel} % compile with lualatex",
        r"\tracinglostchars=3 % a letter that the fonts lack is an error, and not a gap",
    ]
    others = {letter for letter in body if not letter.isascii()}
    if any(unicodedata.category(letter).startswith(("S", "Ps", "Pe", "No")) for letter in others):
        lines.append(rf'\directlua{{luaotfload.add_fallback("symbols", {{{_SYMBOLS}}})}}')
        lines.append(r"\babelfont{rm}[RawFeature={fallback=symbols}]{Noto Serif}")
    else:
        lines.append(r"\babelfont{rm}{Noto Serif}")
    used = {unicodedata.name(letter, "").partition(" ")[0] for letter in others}
    for language, font in dict.fromkeys(pair for script, pair in _SCRIPTS.items() if script in used):
        lines.append(rf"\babelprovide[import, onchar=ids fonts]{{{language}}}")
        lines.append(rf"\babelfont[{language}]{{rm}}[Renderer=HarfBuzz]{{{font}}}")
    if "GURMUKHI" in used:  # older versions of babel do not know its letters
        lines.append(r'\babelcharproperty{"0A00}["0A7F]{locale}{punjabi}')
    return lines


def under_preamble(packages: str, body: str) -> str:
    """A piece to copy into a paper, under comments that say what its preamble needs."""
    printed = "".join(line for line in body.split("\n") if not line.startswith("%"))
    preamble = [*font_lines(printed), rf"\usepackage{{{packages}}}"]
    return "".join(f"% {line}\n" for line in preamble) + body
