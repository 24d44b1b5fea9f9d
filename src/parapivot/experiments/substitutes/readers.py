"""Readers for the public sets of substitutes, each in its publisher's format."""

import csv
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.core.lines import open_bytes, read_lines
from parapivot.experiments.substitutes.targets import Target, lemma
from parapivot.substitute.spans import Span

_PARTS_OF_SPEECH = {"n": "NOUN", "v": "VERB", "a": "ADJ", "j": "ADJ", "r": "ADV"}
_PARTS_BY_NAME = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ", "adverb": "ADV", "other": "ADV"}


def read_lexsub(sentences: list[Path], gold: Path, candidates: Path) -> list[Target]:
    """CoInCo or SemEval-2007 as Melamud et al. prepared them. Targets with no substitutes are left out."""
    given = {}
    for head, entries in _lists(gold):
        counts = (entry.rpartition(" ") for entry in entries)
        given[head.split()[-1]] = {substitute.lower(): float(count) for substitute, _, count in counts}
    offered = {head: tuple(dict.fromkeys(map(str.lower, entries))) for head, entries in _lists(candidates)}
    targets = []
    for path in sentences:
        for word, item, index, sentence in _rows(path, "latin-1"):  # a few bytes are not UTF-8
            if given.get(item):
                listed = offered.get(word) or offered[word.rpartition(".")[0]]  # stand.n.v is listed as stand.n
                part_of_speech = _PARTS_OF_SPEECH[word[-1].lower()]
                targets.append(Target(item, *_around(sentence, int(index)), given[item], listed, part_of_speech))
    return targets


def read_swords(path: Path) -> list[Target]:
    """Weights are shares of TRUE votes. As in the authors' scorer, substitutes with one lemma share their votes."""
    with open_bytes(path) as stream:
        data = json.load(stream)
    votes: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for name, entry in data["substitutes"].items():
        target = data["targets"][entry["target_id"]]
        substitute = lemma(entry["substitute"].lower().strip(), target["pos"])
        cast = [vote == "TRUE" for vote in data["substitute_labels"][name] if vote != "UNSURE"]
        if cast and substitute != lemma(target["target"].lower(), target["pos"]):
            votes[entry["target_id"]][substitute] += cast
    targets = []
    for item, target in data["targets"].items():
        context, phrase = data["contexts"][target["context_id"]]["context"], target["target"]
        left, right = context[: target["offset"]], context[target["offset"] + len(phrase) :]
        given = {substitute: sum(cast) / len(cast) for substitute, cast in votes[item].items() if any(cast)}
        coinco_item, candidates = target["extra"]["coinco_ids"][0], tuple(sorted(votes[item]))
        targets.append(Target(coinco_item, left, phrase, right, given, candidates, target["pos"]))
    return targets


def read_benchls(path: Path) -> list[Target]:
    """Its numbers rank the substitutes by simplicity, so all weigh the same."""
    return [
        Target(str(number), *_around(sentence, int(index)), {entry.partition(":")[2].lower(): 1.0 for entry in entries})
        for number, (sentence, _, index, *entries) in enumerate(_rows(path), 1)
    ]


def read_mwls1(path: Path) -> dict[str, list[Target]]:
    """By group: the source and the number of words, as in BIOMED2."""
    groups = defaultdict(list)
    for item, group, left, phrase, right, _, *answers in list(_rows(path))[1:]:
        given = Counter(answer.strip().lower() for answer in answers)
        groups[group].append(Target(item, left, phrase, right, dict(given)))
    return groups


def read_substitution_judgments(path: Path, aspect: str) -> list[Target]:
    """Weights are the shares of the judgments that accept a candidate's `grammar`, or its `meaning`."""
    mark = {"grammar": "G", "meaning": "M"}[aspect]
    votes: dict[tuple[str, str], dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for sentence, _, substitute, index, marks in _rows(path):
        votes[sentence, index][substitute.lower()].append(mark in marks)
    return [
        Target(
            str(number),
            *_around(sentence, int(index)),
            {substitute: sum(cast) / len(cast) for substitute, cast in judged.items() if any(cast)},
            tuple(sorted(judged)),
        )
        for number, ((sentence, index), judged) in enumerate(votes.items(), 1)
    ]


def read_expressions(path: Path) -> dict[str, list[Target]]:
    """Our own lists, which have no sentences. By kind."""
    kinds = defaultdict(list)
    for kind, expression, substitutes in list(_rows(path))[1:]:
        kinds[kind].append(Target(expression, "", expression, "", dict.fromkeys(substitutes.split("|"), 1.0)))
    return kinds


def read_marked(path: Path) -> list[Target]:
    """Synthetic sentences, each with its span in square brackets. Where they name its part, they list lemmas."""
    return [
        Target(sentence, *Span.marked(sentence), _by_rank(listed), (), _PARTS_BY_NAME[part[0]] if part else None)
        for sentence, *part, listed in list(_rows(path))[1:]
    ]


def read_sentences(path: Path, texts: dict[str, Path]) -> list[Target]:
    """Our own labels, at places in the `texts`."""
    rows = list(_rows(path))[1:]
    ends = {name: max(int(row[1]) for row in rows if row[0] == name) for name in texts}
    lines, targets = {name: list(islice(read_lines(texts[name]), end)) for name, end in ends.items()}, []
    for item, (corpus, line, start, phrase, part, listed) in enumerate(rows):
        left, right = text_around(lines[corpus], int(line), int(start), phrase, texts[corpus])
        targets.append(Target(f"own {item}", left, phrase, right, _by_rank(listed), (), _PARTS_BY_NAME[part]))
    return targets


def _by_rank(listed: str) -> dict[str, float]:
    """The first counts as given by three people, the second by two, and any other by one."""
    return {each: max(3.0 - rank, 1) for rank, each in enumerate(listed.split("|")) if each}


def text_around(lines: list[str], number: int, start: int, phrase: str, path: Path) -> tuple[str, str]:
    """For a label that names a line, from 1, and a character of a text."""
    line = lines[number - 1] if number <= len(lines) else ""
    if not line.startswith(phrase, start):
        remedy = "The labels need the copy of this text that docs/data.md describes."
        raise ParapivotError(f"does not have {phrase!r}.", remedy, path=path, line=number)
    return line[:start], line[start + len(phrase) :]


def read_sws(path: Path) -> list[Target]:
    with open_bytes(path) as stream:
        sentences = json.load(stream)
    return [
        Target(item, *_spanned(sentence["sentence_split"], start, end), {text.lower(): n for text, n in given.items()})
        for item, sentence in sentences.items()
        for (start, end), given, _ in sentence["substitutes"]
    ]


def read_multimwa(path: Path) -> list[Target]:
    """Each stretch of a sentence whose words people linked to one stretch of its paraphrase, and to nothing else."""
    targets = []
    for item, first, _, second, _, _, _, sure, possible, *_ in _rows(path):
        links = [tuple(map(int, link.split("-"))) for link in f"{sure} {possible}".split()]
        sentences = first.split(" "), second.split(" ")
        for spans in _linked_spans(links):
            one, other = (_spanned(words, *span) for words, span in zip(sentences, spans, strict=True))
            if one[1] != other[1]:
                targets += [Target(item, *one, {other[1]: 1}), Target(item, *other, {one[1]: 1})]
    return targets


def _linked_spans(links: list[tuple[int, ...]]) -> Iterator[list[tuple[int, int]]]:
    """The start and end, on each side, of each group of linked words that has no gap."""
    groups: list[list[set[int]]] = []
    for one, other in links:
        touched = [group for group in groups if one in group[0] or other in group[1]]
        merged = [{word}.union(*(group[side] for group in touched)) for side, word in enumerate((one, other))]
        groups = [*(group for group in groups if group not in touched), merged]
    for group in groups:
        if all(max(words) - min(words) + 1 == len(words) for words in group):
            yield [(min(words), max(words) + 1) for words in group]


def read_pie(path: Path) -> list[Target]:
    """One target for each idiom, with the plain words that people put in its place, and its stated meanings."""
    given: dict[str, Counter[str]] = defaultdict(Counter)
    for row in csv.DictReader(read_lines(path)):
        marked = zip(row["Literal_Sent"].lower().split(), row["Literal_Label"].split(), strict=False)
        plain = " ".join(word for word, label in marked if label != "O")
        given[row["Idiom"].strip().lower()].update(filter(None, [plain, row["Sense"].strip().lower()]))
    return [Target(idiom, "", idiom, "", dict(plain)) for idiom, plain in given.items()]


def _rows(path: Path, encoding: str = "utf-8") -> Iterator[list[str]]:
    return (line.split("\t") for line in read_lines(path, encoding) if line.strip())


def _lists(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Lines such as `head :: one;two;`."""
    for line in read_lines(path, "latin-1"):
        head, _, entries = line.partition("::")
        if head.strip():
            yield head.strip(), [entry.strip() for entry in entries.split(";") if entry.strip()]


def _around(sentence: str, index: int) -> tuple[str, str, str]:
    """The text before a token, the token, and the text after it."""
    return _spanned(sentence.strip().split(" "), index, index + 1)


def _spanned(tokens: list[str], start: int, end: int) -> tuple[str, str, str]:
    return " ".join([*tokens[:start], ""]), " ".join(tokens[start:end]), " ".join(["", *tokens[end:]])
