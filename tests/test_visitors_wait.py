"""What would keep a visitor, or the others, waiting."""

import subprocess
import sys

import pytest

from agreeviz.english.recognising import is_english
from agreeviz.errors import InputError
from agreeviz.formats.reader import read_treebank
from agreeviz.problems.problem_set import EMPTY_SET, FOUND
from agreeviz.search.model.choosing import NO_GRAMMAR
from agreeviz.trees.treebank import Treebank
from agreeviz.ui.state import open_set
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.users import new_visitor
from tests.samples import CASES


def test_a_grammar_that_was_stopped_is_not_then_found_without_a_limit(monkeypatch):
    examples = read_treebank(CASES / "languages/welsh.txt").sentences[1:]
    problems = EMPTY_SET.with_examples(Treebank("", examples)).with_theory(FOUND)
    state = AppState(new_visitor())
    monkeypatch.setattr(open_set, "VISITOR_WAIT", 0)
    assert open_set.theory_names(state, problems) == {FOUND: NO_GRAMMAR}
    monkeypatch.undo()
    with pytest.raises(InputError, match="was stopped"):
        open_set.found_grammar(state, problems)


def test_the_opening_of_an_endless_line_tells_its_language():
    assert is_english("The dogs are barking. " * 1_000 + "kuttaa bhaunktaa hai " * 20_000)


def test_the_first_page_loads_none_of_the_other_pages_libraries():
    code = (
        "import sys, agreeviz.cli, agreeviz.ui.server.serving as serving; serving._import_first_page();"
        "print(*{'pandas', 'scipy', 'numba', 'pypdfium2', 'docx', 'openpyxl'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
