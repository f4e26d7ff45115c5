import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from agreeviz.draw.search.figures import Look, figure
from agreeviz.formats.gallery import example
from agreeviz.formats.writer import to_conllu
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model
from tests.conftest import need
from tests.samples import HOSTILE, conllu, hostile_text, tree

TEX_WORDS = [r"\input{/etc/passwd}", "a&b", "50%", "x_y^z", "[c],d=e", r"\\", "ɾaːɦʊl--#1~"]


@pytest.fixture
def export(cli, tmp_path):
    def run(name, source="gallery", *options):
        if "\n" in source:
            (tmp_path / "in.conllu").write_text(source, "utf-8")
            source = tmp_path / "in.conllu"
        outcome = cli("export", source, *options, "--out", tmp_path / name)
        assert outcome.code == 0, outcome.err
        return tmp_path / name

    return run


def texts(svg):
    return [element.text for element in ElementTree.parse(svg).iter("{http://www.w3.org/2000/svg}text")]


def shares(svg, word):
    return [
        float(g.get("data-attention"))
        for g in ElementTree.parse(svg).iter()
        if g.get("data-word") == str(word)
    ]


def test_every_step_as_in_figure_1(export):
    svg = export("a.svg", "gallery", "--sentence", "long-distance", "--step", "all")
    assert [round(share) for share in shares(svg, 3)] == [0, 0, 0, 1]
    assert sum(text.startswith("Step ") for text in texts(svg)) == 4
    assert "var(" not in svg.read_text("utf-8")


@pytest.mark.parametrize("step", ["3", "all"])
def test_a_proposed_tree_says_so_below_the_picture(export, step):
    given, proposed = (
        ElementTree.parse(export(f"{tag}.svg", to_conllu([example("2").with_meta(tree=tag)]), "--step", step))
        for tag in ("given", "proposed")
    )
    note = proposed.find("{*}text[.='Model: hindi. The tree is proposed.']")
    top, baseline = float(note.get("y")) - 10, float(note.get("y"))
    bar = proposed.findall(".//{*}g[@data-word='0']/{*}rect")[0]
    last_panel = proposed.findall("{*}g")[-1].get("transform").strip(")").split()[-1]
    bottom = float(last_panel) + float(bar.get("y")) + float(bar.get("height"))
    assert bottom <= top < baseline < float(proposed.getroot().get("height"))
    assert given.find("{*}text").text == "Model: hindi."


def test_one_step_of_one_probe_with_an_edit(export):
    svg = export(
        "a.svg", "gallery", "--sentence", "2", "--probe", "paRh-ii", "--step", 1, "--set", "case:Erg=15"
    )
    assert shares(svg, 1)[0] > 0.99


def test_the_print_figure_has_only_greys_in_use(export):
    style = export(
        "a.svg", "gallery", "--sentence", "basque-three", "--model", "basque", "--print"
    ).read_text("utf-8")
    assert "#d55e00" not in style and style.rindex("fill: #666") > style.rindex("#f59e0b")


def test_words_stay_text_in_svg_and_dot(export):
    assert set(HOSTILE) <= set(texts(export("a.svg", hostile_text())))
    need(shutil.which("dot"), "needs Graphviz")
    dot = export("a.dot", hostile_text())
    subprocess.run(["dot", "-Tsvg", "-O", dot], check=True)
    assert set(HOSTILE) <= set(texts(f"{dot}.svg"))


def compiled(source):
    need(shutil.which("lualatex") and shutil.which("pdftotext"), "needs TeX Live and pdftotext")
    run = subprocess.run(
        ["lualatex", "-interaction=nonstopmode", source.name], cwd=source.parent, capture_output=True
    )
    log = source.with_suffix(".log").read_text(errors="replace")
    assert run.returncode == 0 and "Missing character" not in log, log[-1500:]
    return subprocess.check_output(["pdftotext", "-raw", source.with_suffix(".pdf"), "-"], text=True)


@pytest.mark.parametrize(
    ("options", "word"),
    [
        (["3", "--step", "all"], "paRh-aa"),
        (["devanagari"], "kitaab"),
        (["urdu", "--print"], "kitaab"),
        (["phase", "--model", "phrase-structure"], "soch-ii"),
        (["hebrew-6a", "--rr"], "NP.Def.Acc"),
    ],
)
def test_latex_compiles(export, options, word):
    assert word in compiled(export("a.tex", "gallery", "--sentence", *options))


@pytest.mark.parametrize("options", [[], ["--rr"]])
def test_words_stay_text_in_latex(export, options):
    text = compiled(
        export("a.tex", conllu(*(f"{word} NOUN _ 8 obj" for word in TEX_WORDS), "v VERB _ 0 root"), *options)
    )
    assert all(part in text for part in ["/etc/passwd", "a&b", "50%", "[c],d=e", "ɦʊl--#1"])


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.png", ["--sentence", "1"], ".svg, .tex"),
        ("a.svg", [], "Name one"),
        ("a.svg", ["--sentence", "long-distnce"], "Did you mean long-distance"),
        ("a.svg", ["--sentence", "1", "--step", 9], "steps 0 to 3"),
        ("a.svg", ["--sentence", "1", "--probe", "Rahul"], "not a probe"),
    ],
)
def test_a_bad_request_writes_nothing(cli, tmp_path, name, options, message):
    outcome = cli("export", "gallery", *options, "--out", tmp_path / name)
    assert (outcome.code, message in outcome.err, (tmp_path / name).exists()) == (2, True, False)


def test_a_figure_is_not_replaced_unasked(cli, export):
    path = export("a.svg", to_conllu([example("1")]))
    assert "--force" in cli("export", "gallery", "--sentence", "2", "--out", path).err


def test_two_sentences_with_one_id_must_be_told_apart(cli, export, tmp_path):
    twins = to_conllu([example("1"), example("2").with_meta(sent_id="1")])
    (tmp_path / "twins.conllu").write_text(twins, "utf-8")
    outcome = cli("export", tmp_path / "twins.conllu", "--sentence", "1", "--out", tmp_path / "a.svg")
    assert (outcome.code, "--position 1 or --position 2" in outcome.err) == (2, True)
    assert "paRh-ii" in texts(export("a.svg", twins, "--position", 2))


@pytest.mark.parametrize("ending", ["tex", "dot"])
@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["long-distance", "--theory", "blockers=xcomp"], "blocked"),
        (["phase", "--model", "phrase-structure"], "blocked"),
        (["closest-conjunct", "--model", "hindi-conjuncts"], "closest conjunct 98"),
        (["resolved", "--model", "hindi-conjuncts"], "resolved 98"),
    ],
)
def test_every_kind_of_figure_shows_the_blocker_and_the_conjunct(export, ending, options, said):
    figure = export(f"a.{ending}", "gallery", "--sentence", *options)
    assert said in (compiled(figure) if ending == "tex" else figure.read_text("utf-8"))


def test_dot_shows_the_step_that_was_asked_for(export):
    first, last, every = (
        export(f"{step}.dot", "gallery", "--sentence", "long-distance", "--step", step).read_text("utf-8")
        for step in (1, 3, "all")
    )
    assert re.findall(r"step (\d)", first) == ["1"] and "goal" not in first
    assert sorted(re.findall(r"step (\d)", last)) == ["1", "2", "3"] and "goal" in last
    assert re.findall(r"Step (\d)", every) == ["0", "1", "2", "3"]


def test_dot_for_print_has_only_greys(export):
    dot = export("a.dot", "gallery", "--sentence", "phase", "--model", "phrase-structure", "--print")
    colours = re.findall(r"#(..)(..)(..)", dot.read_text("utf-8"))
    assert colours and all(red == green == blue for red, green, blue in colours)


def test_an_arrowhead_points_the_way_that_the_search_went(export):
    arcs = export("a.tex", "gallery", "--sentence", "2").read_text("utf-8")
    assert re.search(r"\{<-, avpath.*\{aux \(1\)\}", arcs) and re.search(r"\{->, avpath.*\{obj \(2\)\}", arcs)
    assert re.search(r"4 -> 5 .*dir=back", export("a.dot", "gallery", "--sentence", "2").read_text("utf-8"))
    tree = "[TP [VP [DP{Case=Nom,Gender=Fem} she] [V came]] [T{Gender=Fem} is]]\n"
    branches = export("b.tex", tree, "--model", "phrase-structure").read_text("utf-8")
    assert re.findall(r"edge=\{(<-|->)", branches) == ["->", "->", "<-"]


@pytest.mark.parametrize("options", [[], ["--rr"]])
def test_latex_takes_other_scripts_and_penns_punctuation(export, options):
    text = compiled(
        export(
            "a.tex",
            "(S (NN ਕਿਤਾਬ) (, ,) (-LRB- -LRB-) (NN წიგნი) (NN పుస్తకం) (NN 책을) (VBD a,b))\n",
            *options,
        )
    )
    assert all(part in text for part in ["-LRB-", "წიგნი", "책을", "a,b"])


def test_a_page_grows_linearly_with_its_sentence():
    def size(words):
        rows = [f"v VERB Gender=Fem {at} conj" for at in range(words)]
        return len(figure(trace_search(tree(*rows), load_model()), ".html", Look()).encode())

    assert size(300) < min(5_000_000, 3.2 * size(100))
