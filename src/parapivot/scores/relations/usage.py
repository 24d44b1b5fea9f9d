"""What running text says about words: how they are capitalised, which they stand beside, what they abbreviate."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from parapivot.core.arrays import Floats, Ints, Keys, find, inner_kernel, number, offsets_of, ranges, seek, take
from parapivot.core.keys import phrase_keys
from parapivot.core.morphology import stems
from parapivot.core.text import Text
from parapivot.monolingual.contexts.unigrams import ngram_counts
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.relations.language import Language
from parapivot.scores.relations.words import language_of, words_of

#: Text past this is not read, which bounds the memory at about 1.3 GB.
_MAX_TOKENS = 100_000_000
_SAMPLE = 1500  # of the rarer word's occurrences
_WINDOW = 20
_NEGATION_PRIOR = 5  # occurrences without a negation that every stem starts from
_LONGEST_DEFINITION = 8
_MEETINGS = ("sampled", "sentence", "adjacent", "and", "or", "comma")
_SAMPLED, _SENTENCE, _ADJACENT, _AND, _OR, _COMMA = range(len(_MEETINGS))
_SENTENCE_START = -1


class Usage(NamedTuple):
    capitalised: Floats  # for each word, the share of its occurrences inside a sentence
    upper_case: Floats  # the share with two capitals or more
    definitions: dict[str, set[tuple[str, ...]]]  # for each X, the words that stand before `( X )`
    stems: Ints  # each word's row in `offsets`
    negated: Floats  # for each stem, the share of its occurrences that closely follow a negation
    offsets: Ints
    positions: Ints  # where each stem occurs in the text
    marks: Ints  # for each position, whether it is a conjunction or starts a sentence


@once
def usage_of(evidence: Evidence) -> Usage:
    language, words = language_of(evidence), words_of(evidence)
    stem_keys = phrase_keys(stems(words.lemmas, language.code))
    stem_ids, examples = number(stem_keys)
    order = np.argsort(words.keys)
    cases, definitions = np.zeros((3, len(order))), defaultdict(set)
    after_negation = np.zeros(len(examples))
    tokens, marks = [np.empty(0, np.int32)], [np.empty(0, np.int8)]
    for cased in _running_text(evidence):
        text = cased.lowercased()
        cases[:, order] += _case_counts(cased, words.keys[order])
        for short, before in _definitions(cased, text):
            definitions[short].add(before)
        own_stems = find(stem_keys[examples], phrase_keys(stems(text.vocabulary.to_pylist(), language.code)))
        tokens.append(own_stems.astype(np.int32)[text.tokens])
        after_negation += np.bincount(tokens[-1][_after_negations(text, language)] + 1, minlength=len(examples) + 1)[1:]
        marks.append(_marks(text, language))
    offsets = offsets_of(np.sum([np.bincount(part + 1, minlength=len(examples) + 1)[1:] for part in tokens], axis=0))
    positions, filled, start = np.empty(offsets[-1], np.int32), offsets[:-1].copy(), 0
    for part in tokens:
        _file_positions(part, start, filled, positions)
        start += len(part)
    capitalised, upper_case = cases[1:] / cases[0].clip(min=1)
    negated = after_negation / (np.diff(offsets) + _NEGATION_PRIOR)
    return Usage(
        capitalised, upper_case, dict(definitions), stem_ids, negated, offsets, positions, np.concatenate(marks)
    )


def _running_text(evidence: Evidence) -> Iterator[Text]:
    room = _MAX_TOKENS
    for shard in evidence.sources.text:
        if room > 0 and ngram_counts(shard) is None:
            text = Text.load(shard / "target")
            offsets = text.offsets[: np.searchsorted(text.offsets, room) + 1]
            room -= offsets[-1]
            yield Text(text.vocabulary, text.tokens[: offsets[-1]], offsets)


def _case_counts(cased: Text, keys: Keys) -> Floats:
    """How often the words with these sorted keys occur inside a sentence: at all, capitalised, and in upper case."""
    openers = cased.tokens[cased.offsets[:-1][cased.lengths > 0]]
    inside = cased.word_counts - np.bincount(openers, minlength=len(cased.vocabulary))
    rows = find(keys, phrase_keys(pc.utf8_lower(cased.vocabulary))) + 1
    shapes = (
        np.array(pc.match_substring_regex(cased.vocabulary, shape)) for shape in ("", r"^\p{Lu}", r"\p{Lu}.*\p{Lu}")
    )
    return np.array([np.bincount(rows, inside * has_shape, len(keys) + 1)[1:] for has_shape in shapes])


def _definitions(cased: Text, text: Text) -> Iterator[tuple[str, tuple[str, ...]]]:
    opening, closing = (pc.index(text.vocabulary, bracket).as_py() for bracket in "()")
    brackets = np.flatnonzero((text.tokens[:-2] == opening) & (text.tokens[2:] == closing))
    is_short = np.array(pc.match_substring_regex(cased.vocabulary, r"\p{Lu}.*\p{Lu}"))
    brackets = brackets[is_short[cased.tokens[brackets + 1]]]
    sentence_starts = text.offsets[np.searchsorted(text.offsets, brackets, "right") - 1]
    lengths = np.minimum(brackets - sentence_starts, _LONGEST_DEFINITION)
    before = Text(text.vocabulary, text.tokens[ranges(brackets - lengths, lengths)], offsets_of(lengths))
    shorts = text.vocabulary.take(text.tokens[brackets + 1]).to_pylist()
    return zip(shorts, map(tuple, before.lists().to_pylist()), strict=True)


def _after_negations(text: Text, language: Language) -> Ints:
    """The places of the two words after each negation or weakener, within its sentence."""
    is_negation = np.isin(text.word_keys, phrase_keys([*language.negations, *language.weakeners]))
    places = np.flatnonzero(is_negation[text.tokens])
    ends = text.offsets[np.searchsorted(text.offsets, places, "right")]
    return ranges(places + 1, np.minimum(ends - places - 1, 2))


def _marks(text: Text, language: Language) -> Ints:
    ands, ors = language.conjunctions
    kinds = dict.fromkeys(ands, _AND) | dict.fromkeys([*ors, "/", "vs", "vs.", "versus"], _OR) | {",": _COMMA}
    keys = phrase_keys(list(kinds))
    order = np.argsort(keys)
    marks = take(np.array(list(kinds.values()))[order], find(keys[order], text.word_keys), 0).astype(np.int8)
    marks = marks[text.tokens]
    marks[text.offsets[:-1][text.lengths > 0]] = _SENTENCE_START
    return marks


@inner_kernel
def _file_positions(stem_ids: Ints, start: int, filled: Ints, positions: Ints) -> None:
    for place, stem in enumerate(stem_ids):
        if stem >= 0:
            positions[filled[stem]] = start + place
            filled[stem] += 1


def meetings(usage: Usage, first: Ints, second: Ints) -> dict[str, Ints]:
    """How often a sample of the rarer word's occurrences has the other word nearby, in each way of `_MEETINGS`.

    A conjunction or comma counts if it follows the earlier word, with at most one more word before the later.
    """
    counts = np.zeros((len(first), len(_MEETINGS)), np.int32)
    _meet(usage.offsets, usage.positions, usage.marks, usage.stems[first], usage.stems[second], counts)
    return dict(zip(_MEETINGS, counts.T, strict=True))


@inner_kernel
def _in_one_sentence(marks: Ints, left: int, right: int) -> bool:
    if not 0 < right - left <= _WINDOW:
        return False
    while left < right and marks[left + 1] != _SENTENCE_START:
        left += 1
    return left == right


@inner_kernel
def _meet(offsets: Ints, positions: Ints, marks: Ints, firsts: Ints, seconds: Ints, counts: Ints) -> None:
    for pair in range(len(firsts)):
        rare, common = firsts[pair], seconds[pair]
        if offsets[rare + 1] - offsets[rare] > offsets[common + 1] - offsets[common]:
            rare, common = common, rare
        start, end = offsets[common], offsets[common + 1]
        at = start
        for sampled in range(offsets[rare], offsets[rare + 1], 1 + (offsets[rare + 1] - offsets[rare]) // _SAMPLE):
            own = positions[sampled]
            at = seek(positions, at, end, own)
            behind = ahead = _WINDOW + 1  # how far away the other word is
            if at > start and _in_one_sentence(marks, positions[at - 1], own):
                behind = own - positions[at - 1]
            if at < end and _in_one_sentence(marks, own, positions[at]):
                ahead = positions[at] - own
            distance = min(behind, ahead)
            counts[pair, _SAMPLED] += 1
            counts[pair, _SENTENCE] += distance <= _WINDOW
            counts[pair, _ADJACENT] += distance == 1
            if 2 <= distance <= 3:
                between = marks[own + 1 if ahead == distance else own - behind + 1]
                if between:
                    counts[pair, between] += 1
