"""`agreeviz train` and `agreeviz rebuild`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, print_json, print_table, progress_bar
from agreeviz.errors import InputError, suggestion
from agreeviz.files import check_writable, write_bytes, write_text
from agreeviz.paths import ASSETS, CHECKPOINTS
from agreeviz.search.learn.plan import Settings, plan_training
from agreeviz.search.model.model import Model
from agreeviz.search.wording.profile_words import learned_profile
from agreeviz.syntax.language import guess_language
from agreeviz.syntax.profile import bundled_profile, profile_codes, read_profile
from agreeviz.trees.labels import VERBAL


def train(
    files: inputs.Files,
    out: Annotated[Path, typer.Option(metavar="PATH", help="The model file to write.")],
    dev: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Validation data. Without it, the last 15% validates.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="A bundled profile, such as hi.")
    ] = None,
    profile: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own language profile.")] = None,
    features: Annotated[
        str, typer.Option(metavar="A,B", help="The features that agree, such as Number,Person[obj].")
    ] = "",
    probes: Annotated[str, typer.Option(metavar="A,B", help="The parts of speech that probe.")] = ",".join(
        VERBAL
    ),
    steps: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many moves the search makes: 3, or 4 if extended or SUD."),
    ] = None,
    extended: Annotated[
        bool, typer.Option("--extended", help="Add joint weights and a fourth step.")
    ] = False,
    paper: Annotated[
        bool, typer.Option("--paper", help="Use the paper's loss, under which any word can be a goal.")
    ] = False,
    switches: inputs.Switches = None,
    epochs: Annotated[int, typer.Option(metavar="N", help="Passes over the data.")] = 300,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same model.")] = 0,
    force: inputs.Force = False,
    as_json: inputs.AsJson = False,
) -> None:
    """Learn weights from the features that the probes have in the files."""
    check_writable(out, overwrite=force)
    own_profile = read_profile(profile) if profile else None
    with (
        inputs.reading_treebank(files) as treebank,
        inputs.reading_treebank([dev] if dev else []) as held_out,
    ):
        plan = plan_training(
            treebank,
            held_out,
            Settings(seed=seed, epochs=epochs),
            name=out.stem,
            language=language,
            profile=own_profile,
            features=_listed(features),
            probes=_listed(probes),
            steps=steps,
            extended=extended,
            paper=paper,
            switches=inputs.parse_switches(switches),
        )
        for remark in plan.notes:
            note(remark)
        guess = guess_language(files[0].name, treebank.sentences)
        if not (language or profile) and guess in profile_codes():
            note(f"If this is {bundled_profile(guess).name}, --language {guess} will use its profile.")
        from agreeviz.search.learn import training

        inputs.prepare_for_work()
        with progress_bar("Training") as progress:
            model = training.train(replace(plan, data=tuple(file.name for file in files)), progress)
        write_text(out, model.to_json(), overwrite=force)
        for sentence in learned_profile(model):
            note(sentence)
        _report(model, out, as_json)


def _listed(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _report(model: Model, path: Path, as_json: bool) -> None:
    scores = model.training.scores if model.training else {}
    note(f"Wrote {path} with {len(model.weights)} weights.")
    if as_json:
        print_json(
            {"out": str(path), "default": model.default, "features": model.encoding.valued, "scores": scores}
        )
    elif scores:
        measures = ("overall", "goal_rate", "default_baseline", "rule_baseline")
        rows = [[split, int(s["probes"]), *map(s.get, measures)] for split, s in scores.items()]
        print_table(["Data", "Probes", "Accuracy", "Goal rate", "Always default", "Textbook rule"], rows)


def rebuild(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help="All if left out.")] = None,
    treebanks: inputs.TreebankFolder = None,
    out: Annotated[Path, typer.Option(metavar="FOLDER", show_default=False)] = CHECKPOINTS,
    force: inputs.Force = False,
) -> None:
    """Rebuild the bundled models and the English parser from their recipes, or by name the atlas (for developers)."""
    from agreeviz.english.predicting import CHECKPOINT
    from agreeviz.reproduce.recipes.bundled import RECIPES

    inputs.prepare_for_work()
    if names == ["atlas"]:
        _rebuild_atlas(inputs.treebank_folders(treebanks), out, force)
        return
    files = {name: f"{name}.json" for name in RECIPES} | {CHECKPOINT.stem: CHECKPOINT.name}
    for name in names or files:
        if name not in files:
            raise InputError(f"There is no recipe for “{name}”.{suggestion(name, files)}")
        check_writable(out / files[name], overwrite=force)
    for name in names or files:
        path, folders = out / files[name], inputs.treebank_folders(treebanks)
        if name in RECIPES:
            model = RECIPES[name](folders)
            write_text(path, model.to_json(), overwrite=force)
            _report(model, path, as_json=False)
        else:
            _rebuild_parser(path, folders, force)


def _rebuild_atlas(folders: list[Path], out: Path, force: bool) -> None:
    """The languages' models and RR tables. It goes on from where it stopped, unless `force` is set."""
    from agreeviz.reproduce.atlas.recipe import rebuild_agreement
    from agreeviz.reproduce.corpora import with_subfolders
    from agreeviz.reproduce.recipes.shipped_tables import rebuild_tables

    folders, assets = with_subfolders(folders), ASSETS if out == CHECKPOINTS else out
    rebuild_tables(folders, assets / "rr")
    rebuild_agreement(folders, out / "languages", assets / "atlas" / "agreement.json", force, note)
    note(f"Wrote the models in {out / 'languages'}, and the rest in {assets}.")


def _rebuild_parser(path: Path, folders: list[Path], force: bool) -> None:
    from agreeviz.reproduce import corpora
    from agreeviz.reproduce.recipes import parser

    treebank, unfinished = corpora.read_named(folders, parser.FILE), path.with_suffix(".unfinished")
    note(f"The parser takes about a quarter of an hour. If it is stopped, it resumes from {unfinished}.")
    with progress_bar("The parser") as progress:
        network = parser.train(treebank, unfinished, progress)
    write_bytes(path, network.to_bytes(parser.CREDIT), overwrite=force)
    unfinished.unlink()
    note(f"Wrote {path}.")
