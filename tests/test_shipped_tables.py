import csv
import gzip
import io
import json

import pytest

from agreeviz.draw.latex import latex_table
from agreeviz.draw.rr.charts import credited, probability_chart
from agreeviz.draw.rr.naming import file_name, full_credit, with_origins
from agreeviz.draw.rr.whatif import languages_svg
from agreeviz.draw.tables import to_csv
from agreeviz.reproduce.recipes import shipped_tables
from agreeviz.rr import tables
from agreeviz.rr.census import FORMAT, SHIPPED, packed, shipped_census, shipped_index, take_census
from agreeviz.rr.origin import origin_in, origin_of
from agreeviz.rr.summary import shipped_summaries, summarise
from tests.samples import conllu, tree

SVO = ("s NOUN _ 2 nsubj", "v VERB _ 0 root", "o NOUN _ 2 obj")
SOV = ("s NOUN _ 3 nsubj", "o NOUN _ 3 obj", "v VERB _ 0 root")


def test_every_language_is_current_and_credited_and_all_are_small():
    assert len(shipped_index()) > 85 and next(iter(shipped_index())) == "Hebrew"
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 5e6
    assert {file.name for file in SHIPPED.glob("*.gz")} == {f"{code}.json.gz" for code in shipped_summaries()}
    for about in shipped_index().values():
        assert about["format"] == FORMAT and about["treebank"] in about["credit"]
        assert "https://" in about["credit"].partition("Licence: ")[2]


def test_no_word_is_shipped():
    sentence = tree(
        "secret ADP _ 2 case", "secret NOUN Case=Acc 4 obj", "secret PRON _ 4 nsubj", "secret VERB _ 0 root"
    )
    assert b"secret" not in gzip.decompress(packed(take_census([sentence], None)))


@pytest.mark.parametrize("code", ["ru", "te", "grc"])
def test_the_index_has_what_the_tables_give(code):
    summary = shipped_summaries()[code]
    census = shipped_census(summary.name)
    assert summarise(census) == summary
    assert summary.word_order == dict(tables.word_order(census).rows[["outcome", "count"]].to_numpy())
    marking = tables.object_marking(census).rows.query("outcome != 'unknown'")
    assert all(summary.object_marking[row.given][row.outcome] == row.count for row in marking.itertuples())


@pytest.mark.parametrize(
    ("svo", "sov", "dominant"), [(11, 5, "SVO"), (10, 5, None), (0, 10, "SOV"), (9, 0, None)]
)
def test_the_dominant_order_is_dryers(svo, sov, dominant):
    pronominal = tree("s PRON _ 3 nsubj", *SOV[1:])
    question = tree(*SOV, "? PUNCT _ 3 punct")
    summary = summarise(
        take_census([tree(*SVO)] * svo + [tree(*SOV)] * sov + [pronominal, question] * 20, None)
    )
    assert (summary.dominant_order, summary.tells_dominant_order) == (dominant, svo + sov >= 10)


def test_a_rebuild_counts_only_what_has_changed(tmp_path, monkeypatch):
    def write(name, rows, times):
        (tmp_path / f"{name}.conllu").write_text("\n".join([conllu(*rows)] * times), encoding="utf-8")

    def rebuilt():
        counted.clear()
        shipped_tables.rebuild_tables([tmp_path], tmp_path / "out")
        index = json.loads((tmp_path / "out" / "index.json").read_text(encoding="utf-8"))
        return counted, {name: about["word_order"] for name, about in index.items()}

    def counting(sentences, profile, name):
        counted.append(name[:2])
        return take_census(sentences, profile, name)

    counted = []
    monkeypatch.setattr(shipped_tables, "take_census", counting)
    (tmp_path / "out").mkdir()
    write("es_gsd-ud-test", SVO, 20)
    write("ko_pud-ud-test", SOV, 25)
    assert rebuilt() == (["es", "ko"], {"Korean": {"SOV": 25}, "Spanish": {"SVO": 20}})
    assert rebuilt()[0] == []
    write("ko_pud-ud-test", SOV, 30)
    write("sq_staf-ud-test", SVO, 19)
    assert rebuilt() == (["ko", "sq"], {"Korean": {"SOV": 30}, "Spanish": {"SVO": 20}})


def test_an_export_names_its_language_treebank_and_credit():
    rows, russian = tables.word_order(shipped_census("Russian")).rows, origin_in(shipped_index()["Russian"])
    assert russian == origin_of("ru_taiga-ud-dev")
    assert file_name("word order", [russian]) == "Russian UD_Russian-Taiga word order"
    read = list(csv.DictReader(io.StringIO(to_csv(with_origins(rows, [russian])).decode("utf-8-sig"))))
    assert [(row["language"], row["outcome"]) for row in read] == [
        ("Russian", each) for each in rows["outcome"]
    ]
    for text in (
        read[0]["credit"],
        latex_table(rows, full_credit(russian)),
        credited(probability_chart(rows), [russian]).layout.title.text,
    ):
        assert all(
            part in text for part in ("Taiga", "Lyashevskaya", "creativecommons.org/licenses/by-sa/4.0")
        )
    assert file_name("paradigm", [origin_of("a/b"), russian]).startswith("a-b and Russian")


def test_an_upload_with_a_built_in_languages_name_is_on_the_chart_beside_it():
    built_in = shipped_summaries()["en"]
    own = summarise(take_census([tree(*SVO)] * 20, None, "English"))
    assert languages_svg(list(shipped_summaries().values()), [own, built_in]).count('"bold">English<') == 2
