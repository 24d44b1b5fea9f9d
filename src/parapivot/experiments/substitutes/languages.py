"""The workflow's step that measures the bundled lexicons of other languages. Its sets are for testing only."""

import csv
import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import regex

from parapivot.core.lines import open_bytes, read_lines
from parapivot.experiments.statistics.bootstrap import Resampling
from parapivot.experiments.statistics.results import write_table
from parapivot.experiments.substitutes.measures import Measures
from parapivot.experiments.substitutes.sets import DataFiles
from parapivot.experiments.substitutes.targets import Target, TargetSet
from parapivot.language.grammar.forms import forms_of
from parapivot.lexicon.lookup import Selection, look_up
from parapivot.lexicon.stored import StoredLexicon
from parapivot.substitute.requests import Request
from parapivot.substitute.substituter import Substituter

_TOP = 10
_IN_LEMMAS = "semdis"


def language_tables(
    data: DataFiles, bundled: Path, weights: Path, forms: Path, resampling: Resampling, out: Path
) -> None:
    """Of what the package has, as a user gets it."""
    sets = [("fr", TargetSet("semdis", read_semdis(**data["semdis"])))]
    sets.append(("es", TargetSet("easier", read_easier(data["easier"]["targets"]))))
    sets += [(code, TargetSet(f"mlsp-{code}", read_mlsp(path))) for code, path in data["mlsp"].items()]
    sets.append(("pt", TargetSet("nctti-pt", read_nctti(data["nctti-pt"]["targets"]))))
    rows: list[dict[str, Any]] = []
    for code, own in sets:
        stored = StoredLexicon(bundled / code)
        rows += _measured(own, stored, Substituter.of(stored, weights, forms_folder=forms), resampling)
    write_table(out / "other-languages.tsv", rows)


def _measured(
    own: TargetSet, stored: StoredLexicon, substituter: Substituter, resampling: Resampling
) -> Iterator[dict[str, Any]]:
    phrases, default = [stored.normalise(target.phrase) for target in own.targets], Selection.of(stored, None, _TOP)
    answers: dict[str, Sequence[Sequence[Any]]] = {
        "lookup, ordered by bip": look_up(stored, phrases, Selection("bip", _TOP, default.hidden)),
        "lookup": look_up(stored, phrases, default),
        "substitute": substituter.substitute([Request(target.span) for target in own.targets]),
    }
    for method, found in answers.items():
        lists = [[_spelled(each.paraphrase) for each in listed] for listed in found]
        if own.name == _IN_LEMMAS:
            lists = [
                [_as_given(each, target) for each in listed] for target, listed in zip(own.targets, lists, strict=True)
            ]
        shares = Measures(own, *resampling).whole_lists(lists)
        row = {"set": own.name, "targets": len(own.targets), "method": method} | shares["first"].columns("first")
        yield row | {name: shares[name].value for name in ("top3", "top10", "answered")}


def _spelled(text: str) -> str:
    return regex.sub("['’] ?", "'", text.lower().strip())


def _as_given(form: str, target: Target) -> str:
    """Its lemma, if people gave that."""
    forms = forms_of("fr")
    assert forms, "French has a grammar"
    lemmas = (_spelled(reading.lemma) for reading in forms.readings(form.replace("'", "' ")))
    return next((lemma for lemma in lemmas if lemma in target.given), form)


def read_semdis(sentences: Path, gold: Path) -> list[Target]:
    given = {}
    for head, _, answers in (line.partition("::") for line in read_lines(gold) if line.strip()):
        counts = (answer.strip().rpartition(" ") for answer in answers.split(";") if answer.strip())
        given[head.split()[-1]] = {_spelled(substitute): float(count) for substitute, _, count in counts}
    targets = []
    for instance in ElementTree.parse(sentences).iter("instance"):
        context, item = instance[0], instance.attrib["id"]
        targets.append(Target(item, context.text or "", context[0].text or "", context[0].tail or "", given[item]))
    return targets


def read_easier(path: Path) -> list[Target]:
    """It is UTF-8 but for one line."""
    with open_bytes(path) as stream:
        rows = list(csv.reader(io.StringIO(stream.read().decode(errors="replace")), delimiter=";"))
    return [_target(item, sentence, word, answers.split(",")) for _, item, word, sentence, answers in rows[1:]]


def read_mlsp(path: Path) -> list[Target]:
    rows = (line.split("\t") for line in read_lines(path))
    return [_target(str(item), sentence, word, answers) for item, (sentence, word, *answers) in enumerate(rows)]


def read_nctti(path: Path) -> list[Target]:
    """Its sentences are not distributed. The synonyms that were given in any of them count."""
    rows = csv.DictReader(read_lines(path), delimiter="\t")
    return [
        _target(
            row["compound"], "", row["compound"], ";".join(row[name] for name in row if "Synonyms" in name).split(";")
        )
        for row in rows
    ]


def _target(item: str, sentence: str, word: str, answers: list[str]) -> Target:
    """A word that its sentence lacks stands alone."""
    given = dict.fromkeys(set(map(_spelled, answers)) - {"", _spelled(word)}, 1.0)
    found = regex.search(rf"(?i)\b{regex.escape(word.strip())}\b", sentence)
    if not found:
        return Target(item, "", word.strip(), "", given)
    return Target(item, sentence[: found.start()], found[0], sentence[found.end() :], given)
