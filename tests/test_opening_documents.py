"""Word, Excel, FLEx, ELAN and Markdown give their examples wherever a file is taken."""

import gzip

import pytest

from agreeviz.errors import InputError
from agreeviz.files import decode
from agreeviz.formats.documents.opening import text_of
from agreeviz.formats.reader import parse_treebank, read_treebank, stream_treebank
from agreeviz.glosses.understanding import gloss_of
from agreeviz.problems.languages import by_language
from agreeviz.storage.treebanks import TreebankStore
from agreeviz.storage.workspace import FolderWorkspace
from tests.conftest import TREEBANKS, need
from tests.documents import (
    ELAN,
    FLEX,
    GLOSSES,
    WORDS,
    chapter,
    elan_file,
    excel_file,
    paragraph,
    run,
    tier,
    word_file,
    zipped,
)

GLOSSED = TREEBANKS.parent / "glossed"
GOOD, BAD = "Mira-ne roTii khaa-ii", "*Mira-ne roTii khaa-yaa"


def read(data):
    return parse_treebank(text_of(data.encode() if isinstance(data, str) else data, "it"), "it")


def said(sentences):
    return [each.judgement + " ".join(word.form for word in each) for each in sentences]


def test_words_automatic_numbers_are_written_out():
    places = [(0, 90), (1, 90), (1, 90), (0, 90), (1, 90), (0, 91), (0, 91)]
    data = word_file(*(paragraph("x", level=level, in_list=own) for level, own in places))
    assert text_of(data, "it").split()[::2] == ["(1)", "a.", "b.", "(2)", "a.", "(7)", "(8)"]


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (["dog-", run("pl", "<w:smallCaps/>")], "dog-PL"),
        (["dog-", run("pl", '<w:rStyle w:val="Gloss"/>')], "dog-PL"),
        ([run("dog", '<w:rStyle w:val="Gloss"/><w:smallCaps w:val="0"/>')], "dog"),
        ([f"<w:del>{run('*')}</w:del>", f"<w:ins>{run('new')}</w:ins>"], "new"),
        ([run("*", "<w:vanish/>"), f"<w:hyperlink>{run('seen')}</w:hyperlink>"], "seen"),
        (['<w:r><w:sym w:font="Symbol" w:char="F02A"/></w:r>', "a", "<w:r><w:noBreakHyphen/></w:r>"], "*a-"),
        (["Mira", run("i/*j", '<w:vertAlign w:val="subscript"/>')], "Mira_{i/*j}"),
        (["<w:r><w:instrText>SEQ ex</w:instrText></w:r>", "3"], "3"),
        ([run("the dog", "<w:strike/>")], "⟨the⟩ ⟨dog⟩"),
    ],
)
def test_word_gives_what_is_seen_on_the_page(runs, text):
    assert text_of(word_file(paragraph(*runs)), "it").strip() == text


def test_a_cell_may_hold_a_word_above_its_gloss():
    pairs = zip(WORDS.split(), GLOSSES.split(), strict=True)
    cells = "".join(f"<w:tc>{paragraph(word)}{paragraph(gloss)}</w:tc>" for word, gloss in pairs)
    data = word_file(f"<w:tbl><w:tr><w:tc>{paragraph('', level=0)}</w:tc>{cells}</w:tr></w:tbl>")
    assert text_of(data, "it") == f"(1)\t{WORDS}\n\t{GLOSSES}\n"


def test_each_sheet_has_its_own_headings_or_none():
    glosses = GLOSSES.replace("\t", " ")
    treebank = read(
        excel_file(
            [["Example", "Gloss", "Language"], [GOOD, glosses, "Hindi"]],
            [["Gloss", "Sentence"], [glosses, BAD]],
            [[-3, *WORDS.split()], [None, *GLOSSES.split()]],
        )
    )
    assert said(treebank) == [GOOD, BAD, GOOD]
    assert (treebank[0].meta("language"), treebank[2].sent_id) == ("Hindi", "3")


def test_flex_keeps_a_star_and_a_word_with_no_analysis():
    [sentence] = read(FLEX)
    assert (said([sentence]), sentence.sent_id) == (["*kal Mira so-yaa"], "4")
    assert [gloss_of(word) or "" for word in sentence] == ["", "Mira.F", "fall.asleep-M.SG"]


@pytest.mark.parametrize(
    "data",
    [
        ELAN,
        elan_file(
            tier("ref@A", "", ("r", "story.1", (0, 4))),
            tier("tx@A", "ref@A", ("p", "*Mira soyaa", "r")),
            tier("mb@A", "tx@A", ("m", "Mira so -yaa", "p")),
            tier("ge@A", "mb@A", ("g", "Mira.F sleep -M.SG", "m")),
            tier("ft@A", "ref@A", ("f", "Mira slept.", "r")),
        ),
        elan_file(
            tier("Speaker", "", ("p", "*Mira so-yaa", (0, 4))),
            tier("Gloss", "Speaker", ("g", "Mira.F sleep-M.SG", "p")),
            tier("Translation", "", ("f", "Mira slept.", (0, 4))),
        ),
    ],
    ids=["flex", "toolbox", "by hand"],
)
def test_elans_usual_tiers(data):
    [sentence] = read(data)
    assert (said([sentence]), sentence.meta("text_en")) == (["*Mira so-yaa"], "Mira slept.")
    assert [gloss_of(word) for word in sentence] == ["Mira.F", "sleep-M.SG"]


@pytest.mark.parametrize(
    ("text", "examples"),
    [
        (
            "| (1) | Mira-ne | roTii | khaa-ii |\n|-|-|-|-|\n| | Mira-[erg]{.smallcaps} | bread.F | eat-F.SG |\n",
            [GOOD],
        ),
        (
            f"Example | Gloss\n--- | ---\n\\{BAD} | Mira-ERG bread.F eat-M\n*{GOOD}* | Mira-ERG bread.F eat-F\n",
            [BAD, GOOD],
        ),
        (f"## Data\n\n* {GOOD}\n  Mira-ERG bread.F eat-F\n  ‘Mira ate bread.’\n", [GOOD]),
        (f"See **this**.\n\n* {BAD[1:]}\n  Mira-ERG bread.F eat-M\n  ‘Mira ate bread.’\n", [BAD]),
        (f"(@a) *{BAD}*\n    Mira-ERG bread.F eat-M\n", [BAD]),
        (f"```\n{BAD}\nMira-ERG bread.F eat-M\n```\n", [BAD]),
        (f"(1),**{WORDS}**\n,{GLOSSES}\n".replace("\t", ","), [GOOD]),
        (f"(1);{WORDS}\n;{GLOSSES}\n".replace("\t", ";"), [GOOD]),
    ],
)
def test_markdown_and_a_word_to_a_cell(text, examples):
    assert said(read(text)) == examples


@pytest.mark.parametrize(
    ("data", "named"),
    [
        ('<?xml version="1.0"?><lift><entry>the dog barks</entry></lift>', "XML of the kind “lift”"),
        ("<!DOCTYPE html><html><p>The dog barks</p></html>", "web page"),
        ("{\\rtf1 The dog barks\\par}", "RTF"),
        ("#set page(width: 3cm)\nThe dog barks.\n", "Typst"),
        ("\\aa The dog barks\n\\bb The dog bark\n", "backslash markers"),
        ("tx\t00:00:01.200\t00:00:03.400\tThe dog barks\n", "table of times"),
        ("1\n00:00:01,200 --> 00:00:03,400\nThe dog barks\n", "subtitles"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Word or Excel"),
        (zipped({"content.xml": ""}), "OpenDocument"),
        (elan_file(tier("speech", "", ("p", "Mira soii", (0, 1)))), "Its tiers are: speech"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_other_markup_is_refused_by_name(data, named):
    with pytest.raises(InputError, match=named):
        read(data)


def test_windows_1252_is_read_and_another_alphabet_is_not_taken_for_it():
    assert decode("‘Él comió’ – größer".encode("cp1252"), "it") == "‘Él comió’ – größer"
    with pytest.raises(InputError, match="encoding UTF-8"):
        decode("собака лает".encode("cp1251"), "it")


def test_a_document_opens_in_the_store_in_a_stream_and_in_a_command(cli, tmp_path):
    (path := tmp_path / "chapter.docx.gz").write_bytes(gzip.compress(chapter()))
    store = TreebankStore(FolderWorkspace())
    examples = [GOOD, BAD, "wa-toto wa-na-cheza"]
    assert said(store.add(path.name, path.read_bytes())) == said(stream_treebank(path)) == examples
    assert said(parse_treebank(store.text("chapter"))) == examples
    assert cli("convert", path, "--out", tmp_path / "out.conllu").code == 0
    assert said(read_treebank(tmp_path / "out.conllu")) == examples


def test_a_chapter_is_parted_by_its_languages():
    parts = {language: len(own) for language, own in by_language(read(chapter())).items()}
    assert parts == {"Hindi": 2, "Swahili": 1}


def test_real_word_files_and_a_real_flex_export():
    need(GLOSSED.is_dir(), f"needs the real documents in {GLOSSED}")
    examples = [each for path in GLOSSED.glob("hindu-kush-*.docx") for each in read_treebank(path)]
    assert len(examples) == 12 and all(each.meta("text_en") for each in examples)
    assert len(read_treebank(GLOSSED / "apalai.flextext.gz")) == 61


def test_an_odd_example_is_not_taken_for_typst():
    assert read("#mira(-ne) roTii khaa-ii\nMira(-ERG) bread.F eat-F\n‘Mira ate bread.’\n")[0].judgement == "#"
