"""Encoding a whole treebank for the open model, with a progress bar."""

from agreeviz.search.analysis.treebank_search import TreebankSearch, is_encoded, search_treebank
from agreeviz.trees.treebank import Selection, Treebank
from agreeviz.ui.state.app_state import AppState
from agreeviz.ui.state.limits import check_search
from agreeviz.ui.widgets.display import progress_bar


def load_search(state: AppState, treebank: Treebank, among: Selection | None = None) -> TreebankSearch:
    model = state.model
    if not state.user.is_owner:
        check_search(treebank, model)
        check_search(treebank, state.base_model)
    with progress_bar(f"Preparing {treebank.name}", not is_encoded(treebank, model)) as progress:
        return search_treebank(treebank, model, progress, among)
