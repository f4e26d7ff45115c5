"""Small documents made for tests. Their glosses are model-labelled."""

import io
import zipfile

from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl import Workbook

WORDS, GLOSSES = "Mira-ne\troTii\tkhaa-ii", "Mira.F-ERG\tbread.F.SG\teat-PFV.F.SG"


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def run(text, look=""):
    parts = "<w:tab/>".join(f'<w:t xml:space="preserve">{part}</w:t>' for part in text.split("\t"))
    return f"<w:r><w:rPr>{look}</w:rPr>{parts}</w:r>"


def paragraph(*runs, level=None, in_list=90):
    number = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{in_list}"/></w:numPr>'
    content = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f"<w:p><w:pPr>{'' if level is None else number}</w:pPr>{content}</w:p>"


def word_file(*blocks):
    """List 90 counts (1) and a., and list 91 is the same from (7). The style Gloss has small capitals."""

    def elements(xml):
        return list(parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>"))

    document = Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for at, (style, text) in enumerate([("decimal", "(%1)"), ("lowerLetter", "%2.")])
    )
    document.part.numbering_part.element.extend(
        elements(
            f'<w:abstractNum w:abstractNumId="90">{levels}</w:abstractNum>'
            '<w:num w:numId="90"><w:abstractNumId w:val="90"/></w:num>'
            '<w:num w:numId="91"><w:abstractNumId w:val="90"/>'
            '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>'
        )
    )
    document.styles.element.extend(
        elements('<w:style w:type="character" w:styleId="Gloss"><w:rPr><w:smallCaps/></w:rPr></w:style>')
    )
    document.element.body[:0] = elements("".join(blocks))
    return saved(document)


def chapter():
    """Two Hindi examples and one Swahili."""
    return word_file(
        paragraph("The verb agrees with the object in (1), and with the subject in (2)."),
        paragraph("Hindi (Indo-Aryan)", level=0),
        *[paragraph(WORDS, level=1), paragraph(GLOSSES), paragraph("‘Mira ate bread.’")],
        paragraph("*Mira-ne\troTii\tkhaa-yaa", level=1),
        paragraph("Mira.F-ERG\tbread.F.SG\teat-PFV.M.SG"),
        paragraph("Swahili (Bantu)", level=0),
        *map(paragraph, ["wa-toto\twa-na-cheza", "2-child\tSM2-PRS-play", "‘The children are playing.’"]),
    )


def excel_file(*sheets):
    workbook = Workbook()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    return saved(workbook)


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def tier(name, parent, *annotations):
    """Each annotation is its id, its text, and its parent's id or its two time slots."""

    def annotation(own, text, place):
        kind = "REF" if isinstance(place, str) else "ALIGNABLE"
        where = f'TIME_SLOT_REF1="t{place[0]}" TIME_SLOT_REF2="t{place[-1]}"'
        where = f'ANNOTATION_REF="{place}"' if kind == "REF" else where
        value = f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>"
        return f'<ANNOTATION><{kind}_ANNOTATION ANNOTATION_ID="{own}" {where}>{value}</{kind}_ANNOTATION></ANNOTATION>'

    above = f' PARENT_REF="{parent}"' if parent else ""
    return f'<TIER TIER_ID="{name}"{above}>{"".join(annotation(*each) for each in annotations)}</TIER>'


def elan_file(*tiers):
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{at}" TIME_VALUE="{at * 100}"/>' for at in range(9))
    body = f"<TIME_ORDER>{slots}</TIME_ORDER>{''.join(tiers)}"
    return f'<?xml version="1.0"?><ANNOTATION_DOCUMENT>{body}</ANNOTATION_DOCUMENT>'.encode()


ELAN = elan_file(
    tier("A_phrase-txt-hi", "", ("p", "*Mira soyaa", (0, 4))),
    tier("A_phrase-gls-en", "A_phrase-txt-hi", ("f", "Mira slept.", "p")),
    tier("A_word-txt-hi", "A_phrase-txt-hi", ("w2", "soyaa", (2, 4)), ("w1", "Mira", (0, 2))),
    tier("A_morph-txt-hi", "A_word-txt-hi", ("m1", "Mira", "w1"), ("m2", "so", "w2"), ("m3", "-yaa", "w2")),
    tier("A_morph-gls-fr", "A_morph-txt-hi", ("h2", "dormir", "m2")),
    tier(
        "A_morph-gls-en",
        "A_morph-txt-hi",
        ("g1", "Mira.F", "m1"),
        ("g2", "sleep", "m2"),
        ("g3", "M.SG", "m3"),
    ),
)
FLEX = b"""<?xml version="1.0"?><document><interlinear-text><paragraphs><paragraph><phrases><phrase>
<item type="segnum">4</item><words><word><item type="punct">*</item></word>
<word><item type="txt">kal</item></word>
<word><item type="txt">Mira</item><item type="gls" lang="en">Mira.F</item></word>
<word><morphemes><morph><item type="txt">so</item><item type="gls" lang="fr">dormir</item><item type="gls" lang="en">fall asleep</item></morph>
<morph><item type="txt">-yaa</item><item type="gls" lang="en">M.SG</item></morph></morphemes></word>
<word><item type="punct">.</item></word></words><item type="gls" lang="en">Mira slept.</item>
</phrase></phrases></paragraph></paragraphs></interlinear-text></document>"""
