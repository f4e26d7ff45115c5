"""`agreeviz rr tables|evaluate|parse|rebuild`."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agreeviz.cli import inputs
from agreeviz.cli.terminal import note, plain, print_json, print_table, progress_bar
from agreeviz.errors import InputError, suggestion
from agreeviz.formats.writer import to_ud
from agreeviz.rr.census import SHIPPED, Census, shipped_census, shipped_index, take_census
from agreeviz.rr.origin import origin_in
from agreeviz.rr.parsing.compiling import when_compiling
from agreeviz.rr.phrases import Constituency, bracketing
from agreeviz.rr.rules import SPLITS, Design, parse_splits
from agreeviz.search.wording.naming import tree_note
from agreeviz.storage.treebanks import treebank_name
from agreeviz.syntax.language import suited_profile
from agreeviz.syntax.profile import Profile, bundled_profile, profile_codes
from agreeviz.trees.sentence import Sentence

if TYPE_CHECKING:
    from agreeviz.rr.parsing.parser import Parse, Token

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
_LONGEST_PATH = 255  # bytes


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


def _census(sentences: Sequence[Sentence], profile: Profile | None, name: str = "") -> Census:
    from agreeviz.draw.rr.naming import proposed_note

    census = take_census(sentences, profile, name)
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
    name = " and ".join(treebank_name(file.name) for file in files)
    with inputs.reading(files) as sentences:
        from agreeviz.draw.rr.naming import full_credit
        from agreeviz.rr import tables as made
        from agreeviz.rr.grammar import Grammar

        census = _census(sentences, _profile(language, files[0], sentences), name)
        rows = made.parameters(Grammar(census, design)).rows
        if as_json:
            origin = {field: census.about[field] for field in ("language", "treebank", "credit")}
            print_json(made.as_dict(census, rows) | {"proposed_trees": census.proposed} | origin)
            return
        print(plain(full_credit(origin_in(census.about))))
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
        with _say_if_compiling(), progress_bar("Parsing") as progress:
            scores = parseval.evaluate(parser, held_out, profile, gold_tags, longest, progress).summary
        if remark := tree_note(sum(sentence.is_proposed for sentence in held_out), len(held_out)):
            note(f"{test.name}: {remark}")
        if scores["too_long"]:
            note(f"Left out {scores['too_long']:,} test sentences of more than {longest} words.")
        if as_json:
            print_json(scores)
        else:
            print_table([name.replace("_", " ").capitalize() for name in scores], [list(scores.values())])


def _built_in(train: str) -> str | None:
    """The language that `train` names, by its name or its code, unless it names a file."""
    if Path(train).exists():
        return None
    for name, about in shipped_index().items():
        if train.replace("_", " ").casefold() in (name.casefold(), about["code"]):
            return name
    if train.replace(" ", "").isalpha():
        raise InputError(
            f"“{train}” is neither a file nor a built-in language.{suggestion(train, shipped_index())}"
        )
    return None


def _file_among(sentences: list[str]) -> list[Path]:
    """A long sentence cannot even be asked whether it is a file."""
    is_file = (
        len(sentences) == 1 and len(sentences[0].encode()) < _LONGEST_PATH and Path(sentences[0]).is_file()
    )
    return [Path(sentences[0])] if is_file else []


def _say_if_compiling() -> AbstractContextManager[None]:
    return when_compiling(
        lambda: note("Compiling the parser. This takes about 15 seconds, the first time only.")
    )


def _described(found: "Parse", tokens: Sequence["Token"]) -> dict[str, Any]:
    forms = [token.form for token in tokens]
    if not (tree := found.tree):
        return {"words": forms, "tree": None, "log_probability": None, "backed_off_to": None}
    return {
        "words": forms,
        "tree": bracketing(tree.children[0] if len(tree.children) == 1 else tree, forms),
        "log_probability": found.log_probability,
        "backed_off_to": str(found.design) if found.backed_off else None,
    }


def _as_conllu(
    census: Census, parses: Sequence["Parse"], given: Sequence[Sequence["Token"]], read: Sequence[Sentence]
) -> str:
    """`read` is empty if the sentences were typed."""
    from agreeviz.rr.parsing.dependencies import to_dependencies, typed_words
    from agreeviz.rr.parsing.relations import with_relations

    trees = []
    for at, found in enumerate(parses):
        if found.tree:
            words = read[at] if read else typed_words(given[at], found.tree)
            trees.append(to_dependencies(with_relations(found.tree, found.design, census), words))
    return to_ud(trees)


def _note_shortfalls(parses: Sequence["Parse"], too_long: Sequence[str], most_words: int) -> None:
    for number, found in enumerate(parses, 1):
        if found.backed_off:
            note(
                f"Sentence {number} " + (f"backed off to {found.design}." if found.tree else "has no parse.")
            )
    if too_long:
        note(f"Left out for having more than {most_words} words, which is the limit: {', '.join(too_long)}.")


@app.command()
def parse(
    sentences: Annotated[
        list[str], typer.Argument(metavar="SENTENCE...", help="Words, tags or word/TAG; or a file.")
    ],
    train: Annotated[
        str, typer.Option(metavar="FILE", help="A treebank, or a built-in language's name or code.")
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
    design, built_in, file = _design(kind, splits, markov), _built_in(train), _file_among(sentences)
    with inputs.reading([] if built_in else [Path(train)]) as training, inputs.reading(file) as read:
        from agreeviz.rr.parsing.parser import MOST_WORDS, Parser
        from agreeviz.rr.parsing.parseval import tokens_of
        from agreeviz.rr.parsing.typed import read_tokens

        if built_in:
            census = shipped_census(built_in)
            profile = suited_profile(census.about["file"])
        else:
            profile = _profile(language, Path(train), training)
            census = _census(training, profile)
        parser, constituency = Parser(census, design, not unsmoothed), Constituency(profile)
        fitting = [sentence for sentence in read if len(sentence.tokens) <= MOST_WORDS]
        too_long = [sentence.sent_id for sentence in read if len(sentence.tokens) > MOST_WORDS]
        if file:
            given = [tokens_of(each, constituency(each)[0], gold_tags or bool(built_in)) for each in fitting]
        else:
            given = [read_tokens(parser, text) for text in sentences]
        with _say_if_compiling():
            parses = parser.parse_all(given)
        described = list(map(_described, parses, given))
        if as_json:
            print_json(described)
        elif conllu:
            print(_as_conllu(census, parses, given, fitting), end="")
        else:
            print("".join(f"{plain(each['tree'] or '()')}\n" for each in described), end="")
        _note_shortfalls(parses, too_long, MOST_WORDS)
        if too_long or not all(found.tree for found in parses):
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
