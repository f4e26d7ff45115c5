from itertools import pairwise
from xml.etree import ElementTree

from hypothesis import given

from agreeviz.draw.heatmaps import attention_heatmap, transition_heatmap
from agreeviz.draw.search.figures import Look, figure
from agreeviz.draw.search.hierarchy import hierarchy
from agreeviz.draw.text import isolate_right_to_left
from agreeviz.formats.gallery import example
from agreeviz.formats.reader import parse_treebank
from agreeviz.search.engine.trace import trace_search
from agreeviz.search.model.files import load_model
from agreeviz.search.visible import Lane
from tests.samples import HOSTILE, hostile_text, models, trees

SVG = "{http://www.w3.org/2000/svg}"


def drawn(sentence, model=None):
    trace = trace_search(sentence, model or load_model())
    return ElementTree.fromstring(figure(trace, ".svg", Look(probe=0)))


def lefts(picture):
    return [float(node.find(f"{SVG}rect").get("x")) for node in picture.iterfind(".//*[@data-word]")][1:]


@given(trees(), models())
def test_any_tree_is_drawn_with_each_node_once(sentence, model):
    nodes = [int(node.get("data-word")) for node in drawn(sentence, model).iterfind(".//*[@data-word]")]
    assert nodes == list(range(len(sentence) + 1))


def test_urdu_runs_right_to_left_and_devanagari_left_to_right():
    assert all(a > b for a, b in pairwise(lefts(drawn(example("urdu")))))
    assert all(a < b for a, b in pairwise(lefts(drawn(example("devanagari")))))


def test_words_stay_text_in_the_picture():
    picture = drawn(parse_treebank(hostile_text()).sentences[0])
    assert [text.text for text in picture.iterfind(f".//{SVG}text[@class='form']")][:5] == HOSTILE


def test_heat_maps_hold_the_engines_numbers():
    trace = trace_search(example("2"), load_model())
    matrix, by_step = (
        transition_heatmap(trace, Lane()).data[0],
        attention_heatmap(trace, trace.main_probe()).data[0],
    )
    assert (
        matrix.z[matrix.y.index("4 paRh-ii")][matrix.x.index("default")]
        == trace.result.transitions[Lane()][4, 0]
    )
    assert by_step.z[2][by_step.x.index("3 kitaab")] == trace.main_probe().attention[2, 3]


def test_the_hierarchy_marks_the_path():
    trace = trace_search(example("long-distance"), load_model())
    marked = [line for line in hierarchy(trace, [trace.main_probe()]).body if "step" in line]
    assert [line.split()[:3] for line in marked] == [["4", "->", "3"], ["5", "->", "4"], ["5", "->", "6"]]


def test_right_to_left_phrases_are_isolated_once_and_other_text_is_left_alone():
    once = isolate_right_to_left("3 הילדה הקטנה → ראתה (98%)")
    assert once == "3 \u2068הילדה הקטנה\u2069 → \u2068ראתה\u2069 (98%)" == isolate_right_to_left(once)
    assert isolate_right_to_left("किताब, 3") == "किताब, 3"
