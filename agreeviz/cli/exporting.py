"""`agreeviz export`."""

from pathlib import Path
from typing import Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note
from agreeviz.errors import InputError, quoted
from agreeviz.files import check_writable, write_text
from agreeviz.search.model.choosing import suited_model
from agreeviz.search.model.files import load_model
from agreeviz.search.wording.naming import name_result
from agreeviz.syntax.language import suited_profile
from agreeviz.syntax.profile import Profile
from agreeviz.trees.sentence import Sentence
from agreeviz.trees.treebank import AmbiguousId, Treebank


def export(
    file: inputs.File,
    out: Annotated[Path, typer.Option(metavar="PATH", help="Ends in .svg, .tex, .html or .dot.")],
    sentence: Annotated[
        str | None, typer.Option(metavar="ID", help="Its sent_id, if the file has several.")
    ] = None,
    position: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Its place among the file's sentences, from 1.")
    ] = None,
    model: inputs.ModelName = None,
    edits: inputs.Edits = None,
    steps: inputs.Steps = None,
    switches: inputs.Switches = None,
    probe: Annotated[str | None, typer.Option(metavar="WORD", help="An ID, a form, or all.")] = None,
    step: Annotated[str | None, typer.Option(metavar="N", help="A step, or all. Default: the last.")] = None,
    for_print: Annotated[bool, typer.Option("--print", help="In black and grey.")] = False,
    rr: Annotated[
        bool, typer.Option("--rr", help="The sentence's RR tree instead, as .tex or .dot.")
    ] = False,
    force: inputs.Force = False,
) -> None:
    """Save one sentence's search as a figure."""
    check_writable(out, overwrite=force)
    named = inputs.chosen_model(model, steps)
    if step and step != "all" and not (step.isdecimal() and len(step) < 4):
        raise InputError(f"--step takes a number or all, not {quoted(step)}.")
    with inputs.reading_treebank([file], named) as treebank:
        chosen = _chosen(treebank, sentence, position)
        if rr:
            text = _rr_tree(chosen, suited_profile(file.name, [chosen, *treebank]), out.suffix.lower())
        else:
            from agreeviz.draw.search.figures import EVERY_STEP, Look, figure
            from agreeviz.draw.search.verdict import ALL_PROBES
            from agreeviz.search.engine.trace import trace_search

            loaded = named or load_model(suited_model(file.name, chosen, treebank.sentences))
            if not named:
                inputs.report_no_grammar([loaded.name])
            edited = inputs.with_edits(loaded, edits, steps, switches, treebank.sentences, scores=False)
            note(str(name_result(edited, chosen)))
            trace = trace_search(chosen, edited)
            shown = ALL_PROBES if probe == "all" else trace.probe_called(probe).id if probe else None
            text = figure(
                trace,
                out.suffix,
                Look(shown, EVERY_STEP if step == "all" else int(step) if step else None, for_print),
            )
        write_text(out, text, overwrite=force)
        note(f"Wrote {out}.")


def _chosen(treebank: Treebank, sent_id: str | None, position: int | None) -> Sentence:
    if position:
        if position > len(treebank):
            raise InputError(f"There is no sentence {position}: {treebank.name} has {len(treebank):,}.")
        if sent_id not in (None, found := treebank[position - 1].sent_id):
            raise InputError(
                f"Sentence {position} has the ID {quoted(found)}. Give --sentence or --position."
            )
        return treebank[position - 1]
    if sent_id is None and len(treebank) > 1:
        raise InputError(
            f"{treebank.name} has {len(treebank):,} sentences. Name one, as in --sentence {treebank[0].sent_id}."
        )
    try:
        return treebank[0 if sent_id is None else sent_id]
    except AmbiguousId as error:
        choices = " or ".join(f"--position {at + 1}" for at in error.positions[:3])
        raise InputError(f"{error.shared}. Choose one with {choices}.") from None


def _rr_tree(sentence: Sentence, profile: Profile | None, ending: str) -> str:
    from agreeviz.draw.rr.naming import derivation_caption
    from agreeviz.draw.rr.trees import derivation_graph
    from agreeviz.draw.search.hierarchy import captioned
    from agreeviz.draw.search.tikz import derivation_tex
    from agreeviz.rr.census import take_census
    from agreeviz.rr.derivation import derivation_of
    from agreeviz.rr.grammar import Grammar
    from agreeviz.rr.rules import MORPHOSYNTAX

    if ending not in (".tex", ".dot"):
        raise InputError("An RR tree's name must end in .tex or .dot.")
    derivation = derivation_of(Grammar(take_census([sentence], profile), MORPHOSYNTAX), profile, sentence)
    caption = derivation_caption(sentence)
    if ending == ".tex":
        return derivation_tex(derivation.tree, derivation.forms, derivation.mirrored, caption=caption)
    # A grammar of one sentence has no probabilities worth showing.
    bare = derivation._replace(steps=[step._replace(p=None) for step in derivation.steps])
    return str(captioned(derivation_graph(bare), caption).source)
