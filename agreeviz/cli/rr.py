"""`agreeviz rr tables|evaluate|parse|rebuild`."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, plain, print_json, print_table, progress_bar
from agreeviz.errors import InputError, suggestion
from agreeviz.formats.writer import to_ud
from agreeviz.rr.census import SHIPPED, Census, shipped_census, shipped_index, take_census
from agreeviz.rr.phrases import Constituency, bracketing
from agreeviz.rr.rules import SPLITS, Design, parse_splits
from agreeviz.search.wording.naming import tree_note
from agreeviz.syntax.language import suited_profile
from agreeviz.syntax.profile import Profile, bundled_profile, profile_codes
from agreeviz.trees.sentence import Sentence

if TYPE_CHECKING:
    from agreeviz.rr.parsing.parser import Token

app = typer.Typer(help="Relational-Realizational grammars.", no_args_is_help=True, rich_markup_mode=None)


class Kind(StrEnum):
    rr = "rr"
    sp = "sp"


Language = Annotated[str | None, typer.Option(metavar="CODE", help="A bundled profile, such as he, or none.")]
Splits = Annotated[str, typer.Option(metavar="A,B", help=f"Any of {', '.join(SPLITS)}.")]
GrammarKind = Annotated[Kind, typer.Option("--grammar", help="Relational-Realizational or state-split.")]
Markov = Annotated[
    str, typer.Option(metavar="N", help="Neighbours remembered in a sequence: 0 to 3, or whole.")
]
GoldTags = Annotated[bool, typer.Option("--gold-tags", help="Give the parser the file's tags.")]
Unsmoothed = Annotated[
    bool, typer.Option("--unsmoothed", help="Use relative frequencies, and search without a beam.")
]
_SHOWN = 12


def _profile(code: str | None, path: Path, sentences: Sequence[Sentence]) -> Profile | None:
    if code is None:
        if guessed := suited_profile(path.name, sentences):
            note(f"Using the {guessed.name} profile. Choose another, or none, with --language.")
        else:
            note("No profile is used, so Case is read from FEATS as written. Choose one with --language.")
        return guessed
    if code.lower() in profile_codes():
        return bundled_profile(code.lower())
    if code != "none":
        note(f"There is no profile for “{code}”, so Case is read from FEATS as written.")
    return None


def _census(sentences: Sequence[Sentence], profile: Profile | None) -> Census:
    from agreeviz.draw.rr.naming import proposed_note

    census = take_census(sentences, profile)
    if census.proposed:
        note(proposed_note(census))
    return census


def _design(kind: Kind, splits: str, markov: str) -> Design:
    if markov not in ("0", "1", "2", "3", "whole"):
        raise InputError(f"--markov is 0, 1, 2, 3 or whole, not “{markov}”.")
    order = None if markov == "whole" else int(markov)
    return Design("rr" if kind is Kind.rr else "sp", parse_splits(splits.split(",")), order)


@app.command()
def tables(
    files: inputs.Files, language: Language = None, splits: Splits = "", as_json: inputs.AsJson = False
) -> None:
    """Word order, object marking and the parameters of each phase."""
    design = _design(Kind.rr, splits, "whole")
    with inputs.reading(files) as sentences:
        from agreeviz.rr import tables as made
        from agreeviz.rr.grammar import Grammar

        census = _census(sentences, _profile(language, files[0], sentences))
        rows = made.parameters(Grammar(census, design)).rows
        if as_json:
            print_json(made.as_dict(census, rows) | {"proposed_trees": census.proposed})
            return
        shown = {
            "Word order": made.word_order(census).rows,
            "Object marking": made.object_marking(census).rows,
        }
        for phase in ("projection", "configuration", "realization"):
            shown[f"The commonest in {phase}"] = rows[rows["phase"] == phase].nlargest(_SHOWN, "count")
        for title, table in shown.items():
            print(f"\n{title}")
            print_table(
                ["Given", "Outcome", "Count", "Out of", "p"],
                table[["given", "outcome", "count", "total", "p"]].to_numpy().tolist(),
            )


@app.command()
def evaluate(
    train: Annotated[Path, typer.Option(metavar="FILE", help="The treebank to read the grammar off.")],
    test: Annotated[Path, typer.Option(metavar="FILE", help="The treebank to parse.")],
    kind: GrammarKind = Kind.rr,
    splits: Splits = "",
    markov: Markov = "1",
    gold_tags: GoldTags = False,
    unsmoothed: Unsmoothed = False,
    max_words: Annotated[
        int | None, typer.Option(metavar="N", help="Leave out longer test sentences.")
    ] = None,
    language: Language = None,
    as_json: inputs.AsJson = False,
) -> None:
    """Labelled Parseval and attachment scores, in percent."""
    design = _design(kind, splits, markov)
    with inputs.reading([train]) as sentences, inputs.reading([test]) as held_out:
        from agreeviz.rr.parsing import parseval
        from agreeviz.rr.parsing.parser import MOST_WORDS, Parser

        profile = _profile(language, train, sentences)
        parser, longest = (
            Parser(_census(sentences, profile), design, not unsmoothed),
            MOST_WORDS if max_words is None else max_words,
        )
        with progress_bar("Parsing") as progress:
            scores = parseval.evaluate(parser, held_out, profile, gold_tags, longest, progress).summary
        if remark := tree_note(sum(sentence.is_proposed for sentence in held_out), len(held_out)):
            note(f"{test.name}: {remark}")
        if scores["too_long"]:
            note(f"Left out {scores['too_long']:,} test sentences of more than {longest} words.")
        if as_json:
            print_json(scores)
        else:
            print_table([name.replace("_", " ").capitalize() for name in scores], [list(scores.values())])


@app.command()
def parse(
    sentences: Annotated[
        list[str], typer.Argument(metavar="SENTENCE...", help="Words, tags or word/TAG; or a file.")
    ],
    train: Annotated[
        str, typer.Option(metavar="FILE", help="A treebank, or a built-in language.")
    ] = "Hebrew",
    kind: GrammarKind = Kind.rr,
    splits: Splits = "head,def,acc",
    markov: Markov = "1",
    gold_tags: GoldTags = False,
    unsmoothed: Unsmoothed = False,
    language: Language = None,
    conllu: Annotated[bool, typer.Option("--conllu", help="Print dependency trees.")] = False,
    as_json: inputs.AsJson = False,
) -> None:
    """The best tree for each sentence. Built-in grammars have no words, and so need tags."""
    design, built_in = (
        _design(kind, splits, markov),
        train.capitalize() in shipped_index() and not Path(train).exists(),
    )
    if (
        not built_in
        and (nearest := suggestion(train, shipped_index()))
        and train.isalpha()
        and not Path(train).exists()
    ):
        raise InputError(f"“{train}” is neither a file nor a built-in language.{nearest}")
    from_file = (
        len(sentences) == 1
        and " " not in sentences[0]
        and len(sentences[0]) < 200
        and Path(sentences[0]).is_file()
    )
    with (
        inputs.reading([] if built_in else [Path(train)]) as training,
        inputs.reading([Path(sentences[0])] if from_file else []) as read,
    ):
        from agreeviz.rr.parsing.dependencies import to_dependencies, typed_words
        from agreeviz.rr.parsing.parser import MOST_WORDS, Parser
        from agreeviz.rr.parsing.parseval import tokens_of

        census: Census | None = shipped_census(train.capitalize()) if built_in else None
        profile = (
            suited_profile(census.about["file"]) if census else _profile(language, Path(train), training)
        )
        parser = Parser(census or _census(training, profile), design, not unsmoothed)
        constituency = Constituency(profile)
        fitting = [sentence for sentence in read if len(sentence.tokens) <= MOST_WORDS]
        given: list[list[Token]] = (
            [tokens_of(sentence, constituency(sentence)[0], gold_tags or built_in) for sentence in fitting]
            if from_file
            else [parser.read_tokens(text) for text in sentences]
        )
        results, trees = [], []
        for index, (tokens, found) in enumerate(zip(given, parser.parse_all(given), strict=True)):
            forms = [token.form for token in tokens]
            results.append(
                {
                    "words": forms,
                    "tree": found.tree
                    and bracketing(
                        found.tree.children[0] if len(found.tree.children) == 1 else found.tree, forms
                    ),
                    "log_probability": found.log_probability if found.tree else None,
                    "backed_off_to": str(found.design) if found.tree and found.backed_off else None,
                }
            )
            if found.backed_off:
                note(
                    f"Sentence {index + 1} "
                    + (f"backed off to {found.design}." if found.tree else "has no parse.")
                )
            if found.tree:
                trees.append(
                    to_dependencies(
                        found.tree, fitting[index] if from_file else typed_words(tokens, found.tree)
                    )
                )
        if as_json:
            print_json(results)
        else:
            print(
                to_ud(trees) if conllu else "".join(f"{plain(str(r['tree'] or '()'))}\n" for r in results),
                end="",
            )
        if too_long := [sentence.sent_id for sentence in read if len(sentence.tokens) > MOST_WORDS]:
            note(
                f"Left out for having more than {MOST_WORDS} words, which is the limit: {', '.join(too_long)}."
            )
        if too_long or len(trees) < len(given):
            raise typer.Exit(1)


@app.command()
def rebuild(
    treebanks: inputs.TreebankFolder = None,
    out: Annotated[Path, typer.Option(metavar="FOLDER", show_default=False)] = SHIPPED,
) -> None:
    """Rebuild the built-in tables (for developers)."""
    from agreeviz.reproduce.recipes.shipped_tables import rebuild_tables

    rebuild_tables(inputs.treebank_folders(treebanks), out)
    note(f"Wrote {out}.")
