"""The text of a TMX or XLIFF segment, with a mark where each inline element stood."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from parapivot.corpus.bitext.markup import FORMATTING
from parapivot.corpus.tokenise.rules import BOUNDARY

_NATIVE_CODE = {"bpt", "ept", "it", "ph", "ut"}  # these enclose the original document's markup, not text
_PAIRED = {"bpt", "ept", "it", "hi", "g", "bx", "ex", "pc", "sc", "ec"}
_ANNOTATIONS = {"mrk", "sm", "em"}
_FORMATTING_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|sub|sup|font|cf)\b", re.IGNORECASE)
_STRUCTURE = re.compile(r"</?(?:p|br|div|li|t[dhr]|h\d|d[dt]|option|button|label)\b|\\par\b", re.IGNORECASE)


def segment_text(segment: Element) -> str:
    return "".join(_pieces(segment)) if len(segment) else segment.text or ""


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag == "cp":  # a control character
            yield " "
        elif child.tag in _NATIVE_CODE:
            yield _mark(child)
        elif child.tag not in _ANNOTATIONS:
            yield _mark(child)
            yield from _pieces(child)
            yield _mark(child)
        elif not _is_deleted(child):
            yield from _pieces(child)
            yield " " if child.get("mtype") == "seg" else ""
        yield child.tail or ""


def _mark(element: Element) -> str:
    code = (element.text or "") if element.tag in _NATIVE_CODE else ""
    has_subflow = element.tag in _NATIVE_CODE and len(element) > 0
    if has_subflow or element.get("type") == "struct" or _STRUCTURE.match(code):
        return f" {BOUNDARY} "
    return FORMATTING if element.tag in _PAIRED or _FORMATTING_TAG.match(code) else f" {BOUNDARY} "


def _is_deleted(annotation: Element) -> bool:
    """A tracked change of Trados or memoQ."""
    return annotation.get("mtype") == "x-sdl-deleted" or annotation.get("mq:tctype") == "del"
