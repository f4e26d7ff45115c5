"""Sentences that are judged together get the verdicts that each gets alone."""

import pytest

import agreeviz
from agreeviz.english import parsing
from agreeviz.formats.gallery import classic_examples, gallery
from agreeviz.search.engine import results
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model
from agreeviz.search.verdicts.batch import judge_all
from agreeviz.search.verdicts.report import why
from agreeviz.search.verdicts.verdict import Verdict, judge


def said(verdict: Verdict) -> tuple[object, ...]:
    probes = [(check.goal, check.probe.path, check.probe.met, check.gets) for check in verdict.checks]
    return verdict.outcome, verdict.fits, why(verdict), verdict.analysis, verdict.tried, probes


@pytest.mark.parametrize("name", ["hindi", "bhatt", "hindi-conjuncts", "basque"])
def test_the_gallery(name: str) -> None:
    model, sentences = load_model(name), gallery().sentences
    alone = [said(judge(trace_search(sentence, model))) for sentence in sentences]
    assert list(map(said, judge_all(sentences, model))) == alone


@pytest.mark.parametrize("classic", ["georgian-cyclic", "slovenian-conjuncts", "icelandic-datives"])
def test_rounds_conjuncts_and_interveners(classic: str) -> None:
    model, sentences = load_model(classic), list(classic_examples(classic))
    alone = [said(judge(trace_search(sentence, model))) for sentence in sentences]
    assert list(map(said, judge_all(sentences, model))) == alone


@pytest.mark.filterwarnings("ignore:The model hindi has never seen")
def test_many_sentences_take_few_searches(monkeypatch: pytest.MonkeyPatch) -> None:
    runs, run = [], results.run
    monkeypatch.setattr(results, "run", lambda *arguments: runs.append(1) or run(*arguments))
    monkeypatch.setattr("agreeviz.search.engine.trace.run", results.run)
    sentences = [sentence for sentence in gallery() if not sentence.bracketed][:30]
    assert all(search.verdict for search in agreeviz.find_goals(sentences, "hindi"))
    assert len(runs) <= 3


def test_a_document_s_english_is_parsed_together(monkeypatch: pytest.MonkeyPatch) -> None:
    texts = [
        f"The {noun} beside the {other} hum." for noun in ("kettle", "fridges") for other in ("stove", "taps")
    ]
    alone = [parsing.parse_all([text])[0].words for text in texts]
    batches, parse_all = [], parsing.parse_all
    monkeypatch.setattr(parsing, "parse_all", lambda batch: batches.append(batch) or parse_all(batch))
    assert [sentence.words for sentence in agreeviz.read("\n".join(texts))] == alone
    assert batches == [texts]
