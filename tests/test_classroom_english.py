"""What a class types: each sentence is derived, and its twin is ruled out."""

import pytest

import agreeviz


@pytest.mark.parametrize(
    ("frame", "verbs"),
    [
        ("Walking the dogs {} fun", "is are"),
        ("On the table {} two books", "are is"),
        ("The boy, who likes dogs, {} here", "is are"),
        ("The dog eats meat and {} water", "drinks drink"),
        ("The dog barks and the cats {}", "sleep sleeps"),
        ("There {} going to be problems", "are is"),
        ("There {} going to be problems", "were was"),
        ("There {} going to be trouble", "is are"),
        ("There {} likely to be problems", "are is"),
        ("Kim {} the dog", "wugs wug"),
        ("The wugs {}", "wug wugs"),
    ],
)
def test_a_sentence_and_its_twin(frame, verbs):
    reports = [report for verb in verbs.split() for report in agreeviz.check(frame.format(verb))]
    assert [report.outcome for report in reports] == ["derived", "ruled out"]
