"""What `lookup` prints: a table for one phrase, TSV for many, or JSON for either."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from parapivot.cli.printing import print_json, print_note, print_text, print_tsv, table_lines
from parapivot.lexicon.absence import absences
from parapivot.lexicon.explanation import Explanation, explain
from parapivot.lexicon.lookup import Paraphrase, Selection, look_up
from parapivot.lexicon.senses import Sense, senses_of
from parapivot.lexicon.stored import StoredLexicon
from parapivot.lexicon.suggestions import suggestions

if TYPE_CHECKING:
    from parapivot.export.verdicts import Verdicts

_PIVOTS_SHOWN = 5
_PHRASES_SUGGESTED = 5
_LINES_A_BLOCK = 50_000


@dataclass(frozen=True)
class Display:
    all_scores: bool
    why: bool
    as_json: bool
    by_sense: bool


def show_one(stored: StoredLexicon, query: str, selection: Selection, display: Display) -> None:
    phrase = stored.normalise(query)
    senses = senses_of(stored, phrase, selection) if display.by_sense else []
    found = [entry for sense in senses for entry in sense.paraphrases] or look_up(stored, [phrase], selection)[0]
    methods = _methods_shown(stored, selection, display)
    if display.as_json:
        objects = (
            _sense_objects(stored, phrase, senses, display) if senses else _objects(stored, phrase, found, display)
        )
        print_json([objects], indent=2)
    elif found:
        rows = [[_table_cell(cell) for cell in _cells(stored, entry, methods)] for entry in found]
        lines = table_lines([_header(stored, methods), *rows], text_columns=[0, len(methods) + 1])
        for line in _under_headings(lines, senses) if senses else lines:
            print_text(line)
    if display.why and not display.as_json:
        _print_reasons(stored, phrase, [entry.paraphrase for entry in found])
    if found:
        print_provenance(stored, f"Ranked by {selection.method}.", methods)
    else:
        _print_absence(stored, query, phrase)


def show_many(stored: StoredLexicon, queries: Sequence[str], selection: Selection, display: Display) -> None:
    methods, phrases = _methods_shown(stored, selection, display), list(map(stored.normalise, queries))
    unanswered = []
    if not display.as_json:
        print_tsv([["phrase", *_header(stored, methods)]])
    for start in range(0, len(phrases), _LINES_A_BLOCK):
        block = slice(start, start + _LINES_A_BLOCK)
        answers = list(zip(queries[block], phrases[block], look_up(stored, phrases[block], selection), strict=True))
        if display.by_sense:
            print_json(
                _sense_objects(stored, own, senses_of(stored, own, selection), display) for own in phrases[block]
            )
        elif display.as_json:
            print_json(_objects(stored, phrase, found, display) for _, phrase, found in answers)
        else:
            print_tsv([query, *_cells(stored, entry, methods)] for query, _, found in answers for entry in found)
        unanswered += [phrase for _, phrase, found in answers if phrase and not found]
    asked = sum(map(bool, phrases))
    tally = f"Found paraphrases for {asked - len(unanswered):,} of {asked:,} phrases, ranked by {selection.method}."
    print_provenance(stored, tally, methods)
    if unanswered:
        reasons = absences(stored, set(unanswered))
        kinds = Counter(reasons[phrase].kind for phrase in unanswered).most_common()
        print_note(f"No entry: {'; '.join(f'{count:,} {kind}' for kind, count in kinds)}.")


def print_provenance(stored: StoredLexicon, text: str, methods: list[str]) -> None:
    """The text, and what a reader of those methods' scores should know."""
    if stored.description.synthetic:
        text += " This lexicon is from synthetic data."
    if "learned" in methods and stored.description.learned_model:
        text += f" The learned scores are from the {stored.description.learned_model} model."
    print_note(text)


def _methods_shown(stored: StoredLexicon, selection: Selection, display: Display) -> list[str]:
    methods = stored.description.methods
    if display.all_scores or display.as_json or not stored.description.has_relations:
        return methods
    return ["swap"] if selection.method == "swap" else [selection.method, "swap"]


def _header(stored: StoredLexicon, methods: list[str]) -> list[str]:
    return ["paraphrase", *methods, "relation"] if stored.description.has_relations else ["paraphrase", *methods]


def _cells(stored: StoredLexicon, entry: Paraphrase, methods: list[str]) -> list[str | float | None]:
    cells = [entry.paraphrase, *(entry.scores[name] for name in methods)]
    return [*cells, entry.relation] if stored.description.has_relations else cells


def _table_cell(value: str | float | None) -> str:
    if value is None:
        return "-"
    return value if isinstance(value, str) else f"{value:.3g}"


def _under_headings(lines: Iterator[str], senses: list[Sense]) -> Iterator[str]:
    yield f"  {next(lines)}"
    for sense in senses:
        meaning = sense.gloss or (f"through {', '.join(sense.pivots[:_PIVOTS_SHOWN])}" if sense.pivots else None)
        yield ": ".join(filter(None, [sense.part_of_speech, meaning or "no named sense"]))
        yield from (f"  {line}" for line in islice(lines, len(sense.paraphrases)))


def _sense_objects(stored: StoredLexicon, phrase: str, senses: list[Sense], display: Display) -> list[dict[str, Any]]:
    return [vars(sense) | {"paraphrases": _objects(stored, phrase, sense.paraphrases, display)} for sense in senses]


def _objects(stored: StoredLexicon, phrase: str, found: list[Paraphrase], display: Display) -> list[dict[str, Any]]:
    methods = stored.description.methods
    keys = _header(stored, methods)
    objects = [dict(zip(keys, _cells(stored, entry, methods), strict=True)) for entry in found]
    if not (display.why and found):
        return objects
    reasons = explain(stored, phrase, [entry.paraphrase for entry in found])
    verdicts = _verdicts(stored).of(phrase, [entry.paraphrase for entry in found])
    for entry, fields, reason in zip(found, objects, reasons, strict=True):
        fields.update(asdict(reason), export=verdicts[entry.paraphrase])
    return objects


@lru_cache(maxsize=1)
def _verdicts(stored: StoredLexicon) -> "Verdicts":
    from parapivot.export.verdicts import Verdicts

    return Verdicts(stored)


def _print_reasons(stored: StoredLexicon, phrase: str, paraphrases: list[str]) -> None:
    shown: set[str] = set()
    verdicts = _verdicts(stored).of(phrase, paraphrases)
    for paraphrase, reason in zip(paraphrases, explain(stored, phrase, paraphrases), strict=True):
        print_text(f"\n{paraphrase}: {_pivots_line(reason)}")
        for line in [*_dictionary_lines(reason), *_new_examples(reason, shown)]:
            print_text(line)
        print_text(f"    {verdicts.pop(paraphrase)}")
    for paraphrase, verdict in verdicts.items():
        print_text(f"\n{paraphrase}: not in the list above\n    {verdict}")


def _pivots_line(reason: Explanation) -> str:
    if not reason.pivots and reason.languages:
        return "through the dictionaries"
    if not reason.pivots:
        return "shares no translation with the phrase itself, and was found through related words"
    pivots = ", ".join(
        pivot.phrase if pivot.share is None else f"{pivot.phrase} ({pivot.share:.0%})"
        for pivot in reason.pivots[:_PIVOTS_SHOWN]
    )
    more = len(reason.pivots) - _PIVOTS_SHOWN
    return f"through {pivots} and {more} more" if more > 0 else f"through {pivots}"


def _dictionary_lines(reason: Explanation) -> Iterator[str]:
    from parapivot.language.facts import language_name

    if reason.languages:
        yield f"    The dictionaries agree in {', '.join(sorted(map(language_name, reason.languages)))}."
    if reason.sense:
        yield f"    Sense: {reason.sense}"


def _new_examples(reason: Explanation, shown: set[str]) -> Iterator[str]:
    for example in reason.examples:
        sentence, translation = (" ".join(text.split()) for text in example)
        if sentence not in shown:
            shown.add(sentence)
            yield f"    {sentence}\n      = {translation}"


def _print_absence(stored: StoredLexicon, query: str, phrase: str) -> None:
    absence = absences(stored, [phrase])[phrase]
    text = f"No entry for {query!r}. {absence.kind.capitalize()}: {absence.explanation}."
    if not absence.has_entries and (near := suggestions(stored.phrases, phrase, _PHRASES_SUGGESTED)):
        text += f"\nNear phrases: {', '.join(map(repr, near))}."
    print_note(text)
