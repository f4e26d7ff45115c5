"""The XML of FLEx and ELAN, as a table of examples."""

from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from agreeviz.errors import InputError, quoted
from agreeviz.formats.documents.elan import elan_phrases
from agreeviz.formats.documents.flex import flex_phrases
from agreeviz.formats.documents.limits import check_xml
from agreeviz.formats.documents.phrases import phrase_table

_READ = "Of XML, only FLEx's .flextext and ELAN's .eaf are read."


def xml_text(data: bytes, name: str) -> str:
    check_xml([data], name)
    if b"<html" in data[:1000].lower():
        raise InputError(f"{name} is a web page (HTML). Copy its examples from a browser, and paste them.")
    try:
        root = fromstring(data.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise InputError(f"{name} is XML with a DOCTYPE or entities, which are not read. {_READ}") from None
    except (ParseError, LookupError, ValueError) as error:  # the last two are for an unknown encoding
        raise InputError(f"{name} is damaged or incomplete XML ({error}).") from None
    if root.tag == "ANNOTATION_DOCUMENT":
        return phrase_table(elan_phrases(root, name))
    if root.find("interlinear-text") is not None:
        return phrase_table(flex_phrases(root))
    raise InputError(f"{name} is XML of the kind {quoted(root.tag.rpartition('}')[2])}. {_READ}")
