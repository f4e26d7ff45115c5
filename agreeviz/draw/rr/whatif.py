"""What a clause grammar makes of a sentence, what it generates, and where it lies among the languages."""

from collections.abc import Collection, Sequence

from agreeviz.draw.search.verdict import name_html
from agreeviz.draw.tables import Html, bar, html_table, markup
from agreeviz.draw.text import clipped, escape
from agreeviz.rr.summary import Summary
from agreeviz.rr.transitive import Arguments, ClauseGrammar, readings
from agreeviz.search.wording.naming import ResultName

_WIDTH, _HEIGHT, _MARGIN = 460, 290, 42
_MOST_FREEDOM = 2.6  # bits, for six equal orders
_LETTER, _GAP = 7, 20  # pixels: a letter's width, and the space round a name
_SAMPLED = 8


def _probability(p: float) -> str:
    return f"{p:.3f}" if p >= 0.001 or not p else f"{p:.1e}"


def readings_html(grammar: ClauseGrammar, arguments: Arguments, name: ResultName) -> str:
    found = readings(grammar, arguments)
    rows = [
        [
            *(
                Html(f"<bdi>{markup(clipped(each.text, 40))}</bdi>")
                for each in (reading.subject, reading.object)
            ),
            f"{reading.order} {_probability(reading.configuration)}",
            _probability(reading.realization),
            bar(reading.share, f"{reading.share:.1%}"),
        ]
        for reading in found
    ]
    header = [f"Who ({clipped(arguments.verb.text)})", "Whom", "Configuration", "× Realization", "Share"]
    none = "" if found[0].share else "<p>This grammar gives neither reading any chance.</p>"
    body = html_table(header, rows) + none + name_html(name)
    return f'<div data-readings="{found[0].order} {found[0].share:.9f}">{body}</div>'


def _point(freedom: float, marking: float) -> tuple[float, float]:
    return _MARGIN + freedom / _MOST_FREEDOM * (_WIDTH - _MARGIN - 10), 14 + (1 - marking) * (
        _HEIGHT - _MARGIN - 14
    )


def languages_svg(languages: Sequence[Summary], chosen: Collection[Summary]) -> str:
    """The axes, and a dot for each language. The chosen ones are named, and others where there is room."""
    (left, bottom), (right, top) = _point(0, 0), _point(_MOST_FREEDOM, 1)
    parts = [f'<path d="M{left} {top}V{bottom}H{right}" fill="none" stroke="currentColor" opacity="0.5"/>']
    parts += [
        f'<text x="{_point(at, 0)[0]:.0f}" y="{bottom + 15}" text-anchor="middle">{at}</text>'
        for at in (0, 1, 2)
    ]
    parts += [
        f'<text x="{left - 6}" y="{_point(0, at)[1] + 4:.0f}" text-anchor="end">{at}</text>' for at in (0, 1)
    ]
    named: list[tuple[float, float, float]] = []  # each name's left end, right end and height
    others = (each for each in languages if each not in chosen)
    for language in [*chosen, *sorted(others, key=lambda each: -each.transitive_clauses)]:
        if not (at := language.position):
            continue
        (x, y), name = _point(at.freedom.value, at.marking.value), clipped(language.name, 24)
        parts.append(
            f'<circle cx="{x:.0f}" cy="{y:.0f}" r="2.5" opacity="0.35"><title>{escape(name)}</title></circle>'
        )
        start, end = x - _GAP, x + _GAP + _LETTER * len(name)
        is_crowded = any(start < to and since < end and abs(y - up) < _GAP for since, to, up in named)
        if language in chosen or (end < _WIDTH and not is_crowded):
            named.append((start, end, y))
            weight = "bold" if language in chosen else "normal"
            parts.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="3"/>')
            parts.append(
                f'<text x="{x + 5:.0f}" y="{y + 4:.0f}" font-weight="{weight}">{escape(name)}</text>'
            )
    return "".join(parts)


def typology_svg(languages: str, freedom: float, marking: float) -> str:
    (left, bottom), (right, _) = _point(0, 0), _point(_MOST_FREEDOM, 1)
    x, y = _point(freedom, marking)
    said = f"This grammar: {freedom:.2f} bits of freedom, {marking:.2f} of marking"
    return (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{said}" fill="currentColor" font-size="12">'
        f'{languages}<text x="{x:.0f}" y="{y + 9:.0f}" font-size="28" text-anchor="middle" fill="#d55e00">★</text>'
        f'<text x="{(left + right) / 2}" y="{_HEIGHT - 8}" text-anchor="middle">freedom of order (bits)</text>'
        f'<text transform="translate(14 {bottom / 2}) rotate(-90)" text-anchor="middle">marking (bits)</text></svg>'
        f"<small>★ {said}.</small>"
    )


def language_html(grammar: ClauseGrammar, languages: str) -> str:
    """`languages` is from `languages_svg`, which need not be drawn again while a slider moves."""
    sample = html_table(["Order", "A clause that it generates"], grammar.sample(_SAMPLED))
    key = "<small>-ACC is the object's marker, and -SBJ the subject's.</small>"
    chart = typology_svg(languages, *grammar.position())
    return f'<div class="av-pair"><div>{sample}{key}</div><div>{chart}</div></div>'
