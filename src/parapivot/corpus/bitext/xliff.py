"""XLIFF 1.2 and 2.x, also as Trados (sdlxliff), memoQ (mqxliff) and Phrase (mxliff) write it."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from parapivot.core.language_labels import language_tag
from parapivot.corpus.bitext.inline import segment_text
from parapivot.corpus.bitext.messages import Message
from parapivot.corpus.bitext.xml_files import xml_units

_UNFINISHED = {"needs-translation", "needs-adaptation", "needs-l10n"}
_FINISHED = {"translated", "final", "signed-off"}


def messages(path: Path, encoding: str | None) -> Iterator[Message]:
    """One for each segment. Only a unit's own children count, since others are suggestions or its history."""
    for unit, inherited, _ in xml_units(path, encoding, {"trans-unit", "unit"}):
        attributes = inherited | unit.attrib
        for holder in unit.findall("segment") if unit.tag == "unit" else [unit]:
            source, target = _child(holder, "source"), _child(holder, "target")
            languages = (
                attributes.get("source-language") or attributes.get("srcLang") or source.get("xml:lang", ""),
                attributes.get("target-language") or attributes.get("trgLang") or target.get("xml:lang", ""),
            )
            tags = language_tag(languages[0]), language_tag(languages[1])
            flaw, rejected = _flaw(attributes, target), _rejected_segments(unit)
            for name, (text, translation) in _segments(source, _child(holder, "seg-source"), target).items():
                if any(map(str.isalnum, text + translation)):  # or it only carries the document's structure
                    yield Message(text, translation, "", tags, flaw or ("rejected" if name in rejected else ""))


def _child(element: Element, name: str) -> Element:
    child = element.find(name)
    return Element(name) if child is None else child


def _segments(source: Element, segmented: Element, target: Element) -> dict[str, tuple[str, str]]:
    """XLIFF 1.2 marks the sentences of a paragraph, with the same names on both sides."""
    sources, targets = _marked(segmented), _marked(target)
    if sources.keys() & targets.keys():
        return {name: (text, targets.get(name, "")) for name, text in sources.items()}
    return {"": (segment_text(source) or segment_text(segmented), segment_text(target))}


def _marked(element: Element) -> dict[str, str]:
    marked = {}
    for child in element:
        if child.tag == "mrk" and child.get("mtype") == "seg":
            marked[child.get("mid", "")] = segment_text(child)
        else:
            marked.update(_marked(child))
    return marked


def _flaw(attributes: dict[str, str], target: Element) -> str:
    state = target.get("state", "")
    if attributes.get("translate") == "no":
        return "not to be translated"
    if attributes.get("restype") == "x-gettext-domain-header":
        return "a catalogue's header"
    if state == "rejected" or attributes.get("mq:status") == "Rejected":
        return "rejected"
    is_stale = state in _UNFINISHED or (target.get("state-qualifier") == "fuzzy-match" and state not in _FINISHED)
    return "fuzzy" if is_stale and "".join(target.itertext()).strip() else ""


def _rejected_segments(unit: Element) -> set[str]:
    """Trados keeps each segment's status apart from its text."""
    statuses = _child(unit, "seg-defs")
    return {status.get("id", "") for status in statuses if status.get("conf", "").startswith("Rejected")}
