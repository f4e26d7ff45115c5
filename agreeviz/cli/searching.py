"""`agreeviz search` and `agreeviz evaluate`."""

from collections.abc import Iterator
from itertools import compress
from typing import TYPE_CHECKING, Any

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, plain, print_json, print_json_list, print_table
from agreeviz.search.wording.naming import name_result

if TYPE_CHECKING:
    from agreeviz.search.analysis.scoring import Scores
    from agreeviz.search.engine.results import SentenceResult


def search(
    file: inputs.File,
    model: inputs.ModelName = None,
    edits: inputs.Edits = None,
    steps: inputs.Steps = None,
    switches: inputs.Switches = None,
    as_json: inputs.AsJson = False,
) -> None:
    """Find each probe's goal, path and predicted features."""
    chosen = inputs.chosen_model(model, steps)
    with inputs.reading_each([file], [chosen]) as treebanks:
        jobs, edited = inputs.with_models(
            treebanks, {chosen.name: chosen} if chosen else {}, edits, steps, switches
        )
        from agreeviz.search.engine.results import find_goals

        inputs.prepare_for_work()
        own = {source: [sentence for sentence, other in jobs if other == source] for source in edited}
        names = {source: name_result(edited[source], *own[source]) for source in edited}
        found = {source: iter(find_goals(own[source], edited[source])) for source in edited}
        results = ((next(found[source]), names[source]) for _, source in jobs)
        if as_json:
            print_json_list(
                _as_json(result) | name._replace(proposed=int(result.sentence.is_proposed)).to_dict()
                for result, name in results
            )
        elif rows := [[*row, name.short] for result, name in results for row in _rows(result)]:
            for name in names.values():
                print(plain(str(name)))
            header = ["Sentence", "Probe", "Goal", "Attention", "Predicted", "Own", "Matches", "Path"]
            header += ["Rounds", "Model"]
            wanted = {
                "Rounds": any(each.encoding.has_rounds for each in edited.values()),
                "Model": len(names) > 1,
            }
            kept = [wanted.get(title, True) for title in header]
            print_table(list(compress(header, kept)), (list(compress(row, kept)) for row in rows))
        else:
            first, source = jobs[0]
            note(
                f"No probes: no word is tagged {edited[source].probe_tags(first.bracketed)} or marked Probe=Yes."
            )


def _as_json(result: "SentenceResult") -> dict[str, Any]:
    from agreeviz.draw.search.step import unlicensed
    from agreeviz.search.engine.trace import Trace

    if not any(probe.rounds for probe in result.probes):
        return result.to_dict()
    return result.to_dict() | {"never_reached": list(unlicensed(Trace(result)))}


def _rows(result: "SentenceResult") -> Iterator[list[object]]:
    from agreeviz.draw.search.step import outcome_of_rounds
    from agreeviz.search.engine.trace import Trace

    for probe in result.probes:
        yield [
            result.sentence.judgement + result.sentence.sent_id,
            probe.named(f"{probe.id} {probe.form}"),
            f"{probe.goal} {result.sentence.name_of(probe.goal)}" if probe.goal else "default",
            float(probe.attention[-1, probe.goal]),
            " ".join(probe.predicted.values()),
            " ".join(probe.gold.values()) or ("unmarked" if probe.agrees_in else "no marker"),
            {True: "yes", False: "NO", None: None}[probe.right],
            "; then ".join(", ".join(result.moves(each)) for each in probe.rounds or [probe]),
            outcome_of_rounds(Trace(result), [probe]),
        ]


def evaluate(
    files: inputs.Files,
    model: inputs.ModelName = None,
    edits: inputs.Edits = None,
    steps: inputs.Steps = None,
    switches: inputs.Switches = None,
    pattern: inputs.Pattern = None,
    as_json: inputs.AsJson = False,
) -> None:
    """Score a model against the features that the probes have in the files."""
    chosen = inputs.chosen_model(model, steps)
    sentences = inputs.Stream(files, chosen)
    loaded = chosen or inputs.model_for(None, sentences.openings())
    edited = inputs.with_edits(loaded, edits, steps, switches, sentences)
    from agreeviz.search.analysis import scoring

    inputs.prepare_for_work()
    try:
        scores = scoring.evaluate(sentences, edited, inputs.selector(pattern))
    finally:
        left_out = sentences.report()
        inputs.report_unseen(sentences.labels, edited)
    if as_json:
        print_json(scores.to_dict())
    else:
        _print_scores(scores)
    if left_out:
        raise typer.Exit(1)


def _print_scores(scores: "Scores") -> None:
    rows: list[list[object]] = [
        ["Overall", scores.probes, scores.overall, scores.default_baseline, scores.rule_baseline],
        ["Goal rate, on plain probes", scores.plain_probes, scores.goal_rate, None, None],
    ]
    for feature, total in scores.features.items():
        parts = {feature: total} | {f"  {value}": part for value, part in total.values.items()}
        rows += [
            [name, part.probes, part.accuracy, part.default_baseline, None] for name, part in parts.items()
        ]
    rows.append(
        ["Overall, without null predictions (as in the paper)", None, scores.paper_overall, None, None]
    )
    print(plain(str(scores.name)))
    print_table(["", "Probes", "Accuracy", "Always default", "Textbook rule"], rows)
