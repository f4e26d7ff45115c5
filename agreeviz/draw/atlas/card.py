"""All that the atlas has on one language."""

from collections.abc import Iterable, Mapping

from agreeviz.draw.tables import Html, bar, html_table, markup, pick
from agreeviz.draw.text import escape
from agreeviz.results.atlas import Agreement
from agreeviz.rr.summary import Summary
from agreeviz.rr.typology import LEAST_CLAUSES
from agreeviz.survey.records import full_credit
from agreeviz.survey.rows import NO_DOMINANT_ORDER, Row
from agreeviz.survey.wals import OURS, pair_of
from agreeviz.trees.catalogue import NO_WORDS, Entry, Official, licence_address
from agreeviz.trees.languages import WALS_FEATURES

Copies = Mapping[Entry, str | None]  # each official file, with its name among the user's treebanks
_SAID_FIRST = 4


def _paragraph(text: str, css: str = "") -> str:
    return f'<p class="{css}">{markup(text)}</p>' if text else ""


def _small(text: str) -> str:
    return f"<p><small>{markup(text)}</small></p>"


def _list(items: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{markup(item)}</li>' for item in items)}</ul>"


def _link(text: str, address: str) -> Html:
    return Html(f'<a href="{escape(address)}" target="_blank" rel="noreferrer">{markup(text)}</a>')


def _share(value: float) -> Html:
    return bar(value, f"{value:.1%}")


def _agreement(row: Row) -> Iterable[str]:
    yield "<h3>Agreement</h3>"
    if reason := row.why_no_model:
        yield f"<p><b>No model.</b> {markup(reason)}</p>"
    if not (learned := row.agreement):
        return
    said = learned.description
    if len(said) > _SAID_FIRST + 1:  # the exceptions would push the scores out of sight
        rest = said[_SAID_FIRST:]
        yield f"{_list(said[:_SAID_FIRST])}<details><summary>{len(rest)} more</summary>{_list(rest)}</details>"
    elif said:
        yield _list(said)
    if learned.hierarchy_break:
        yield _paragraph(f"It breaks the Case hierarchy. {learned.hierarchy_break}", "av-caution")
    yield _paragraph(learned.caution, "av-caution")
    yield from _scores(learned)


def _scores(learned: Agreement) -> Iterable[str]:
    if scores := learned.search:
        rows = [
            ["The model" if learned.model else "A model that is not shipped", _share(scores.accuracy)],
            ["The textbook rule", _share(scores.textbook_rule)],
            ["Always the default", _share(scores.always_default)],
        ]
        yield html_table([f"On {scores.probes:,} test probes", "Right features"], rows)
        if learned.silent_subjects:
            yield _small("All three are lowered by silent subjects, whose features no search can find.")
        if scores.goal_rate is not None:
            yield _paragraph(
                f"Where the textbook rule works, it finds the rule's word {scores.goal_rate:.0%} of the time."
            )
    if verdicts := learned.verdicts:
        said = (
            f"Of {verdicts.sentences:,} short real sentences, it derives {verdicts.derived:.0%} "
            f"and wrongly rules out {verdicts.ruled_out:.0%}."
        )
        if verdicts.flipped_ruled_out is not None:
            said += f" With one verb's Number flipped, it rules out {verdicts.flipped_ruled_out:.0%}."
        yield _paragraph(said)
    if scores:
        tested = "its last fifth" if learned.tested_on == learned.trained_on else learned.tested_on
        yield _small(f"Trained on {learned.trained_on}, and tested on {tested}.")


def _word_order(row: Row, summary: Summary) -> Iterable[str]:
    def shares(title: str, counts: Mapping[str, int]) -> list[object]:
        total = sum(counts.values())
        return [title, total, *(f"{counts.get(order, 0) / total:.0%}" for order in summary.word_order)]

    yield "<h3>Word order</h3>"
    said = {
        None: "There are too few statements with two nouns to tell whether one order dominates.",
        NO_DOMINANT_ORDER: "No order dominates: between nouns, none is over twice as common as the next.",
    }
    yield _paragraph(said.get(row.dominant_order, f"{row.dominant_order} is dominant."))
    kinds = {"All transitive": summary.word_order, "Statements with two nouns": summary.noun_order}
    if rows := [shares(title, counts) for title, counts in kinds.items() if counts]:
        yield html_table(["Clauses", "Count", *summary.word_order], rows)


def _marking(summary: Summary) -> Iterable[str]:
    yield "<h3>Object marking</h3>"
    titles = {"definite": "Definite", "indefinite": "Indefinite", "unknown": "Definiteness not shown"}
    rows = [
        [titles[kind], total, _share(counts["marked"] / total)]
        for kind, counts in summary.object_marking.items()
        if (total := counts["marked"] + counts["unmarked"])
    ]
    if rows:
        yield html_table(["Nouns and names", "Count", "Marked"], rows)
    else:
        yield _paragraph("It is unknown: this treebank does not show whether objects are marked.")
    if not summary.position:
        yield _paragraph(
            f"Order freedom and role marking need {LEAST_CLAUSES} transitive clauses whose marking is known."
        )


def _wals(row: Row) -> Iterable[str]:
    def ours(feature: str) -> str | None:
        value, pair = OURS[feature](row) if feature in OURS else None, pair_of(row, feature)
        if not pair:
            return value
        return "✓\u00a0same" if pair.agrees else f"✗ {value}"

    yield "<h3>WALS</h3>"
    if not row.wals:
        yield _paragraph("It has no value for this language's word order, Case or agreement.")
        return
    rows = [[f"{name} {WALS_FEATURES[name]}", value, ours(name)] for name, value in row.wals.items()]
    yield html_table(["Feature", "WALS", "Ours"], rows)


def _treebank(treebank: Official, copies: Copies, may_download: bool) -> list[object]:
    def file(entry: Entry) -> str:
        if copy := copies[entry]:
            return pick(f"✓ {entry.part}", f"explore {copy}", name=f"Explore {copy}")
        if may_download:
            return pick(f"↓ {entry.part}", f"download {entry.name}", name=f"Download {entry.name}")
        return markup(entry.part)

    test, notes = treebank.test, []
    if not test.git_blob_sha1:
        notes.append("No checksum, and it may lack some parts.")
    if not test.has_words:
        notes.append(NO_WORDS)
    licence = (
        _link(test.licence, licence_address(test.licence)) if test.licence else _link("Licence", test.home)
    )
    return [
        Html(f"{_link(treebank.name.partition('-')[2], test.home)}<br><small>{test.tag}, {licence}</small>"),
        Html(f"{' '.join(map(file, copies))}<br><small>{markup(' '.join(notes))}</small>"),
    ]


def _treebanks(row: Row, copies: Mapping[str, Copies], may_download: bool) -> Iterable[str]:
    yield "<h3>Treebanks</h3>"
    rows = [_treebank(treebank, copies[treebank.name], may_download) for treebank in row.treebanks]
    yield html_table(["Treebank", "Files"], rows)
    if may_download:
        yield _small(
            "A file is fetched from GitHub only when you click it. NC means non-commercial use only."
        )
    else:
        yield _small("Visitors cannot start downloads. Upload a file instead.")


def card_html(row: Row, copies: Mapping[str, Copies], may_download: bool) -> str:
    """`copies` is by the treebank's name."""
    parts = []
    if row.language:
        genus = f" Genus: {row.language.genus}." if row.language.genus else ""
        parts.append(_small(f"Family: {row.family}.{genus} UD's code: {row.key}."))
    parts += _agreement(row)
    if row.summary:
        parts += [*_word_order(row, row.summary), *_marking(row.summary)]
    if not row.is_own:
        parts += [*_wals(row), *_treebanks(row, copies, may_download)]
    if credits := full_credit(row):
        parts += ["<h3>Credit</h3>", *map(_small, credits)]
    return f'<div class="av-language">{"".join(parts)}</div>'
