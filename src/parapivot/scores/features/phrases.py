"""The groups of features that compare two phrases whole."""

from dataclasses import replace

import numpy as np

from parapivot.core.arrays import Floats, Ints, number, pack
from parapivot.core.matrices import vector_products
from parapivot.profile.words import UNKNOWN
from parapivot.scores.comparison.differences import Differences, Side
from parapivot.scores.features.characters import character_overlaps
from parapivot.scores.features.knowledge import Columns, Knowledge
from parapivot.scores.pairs import Pairs
from parapivot.scores.undefined import defined

_COUNTED = ["words", "inflected", "changed", "changed_content", "changed_punctuation", "changed_pronouns"]
_COUNTED += ["changed_values", "changed_information"]


def pivots(knowledge: Knowledge, pairs: Pairs, _: Differences) -> Columns:
    pivoted = (pairs if pairs.table == "phrases" else replace(pairs, table="phrases")).pivoted
    features = knowledge.phrases.features(pairs.first, pairs.second, pivoted)
    log_probabilities = pairs.evidence.log_probabilities()
    pmi = 2 * np.log(features["smoothed"]) - log_probabilities[pairs.first] - log_probabilities[pairs.second]
    return features | {"pmi": pmi}


def contexts(knowledge: Knowledge, pairs: Pairs, _: Differences) -> Columns:
    """PPMI stresses the telling neighbours. The overlaps stress common ones, which show a word too many or too few."""
    cosines = pairs.evidence.cosines("ppmi").between(pairs.first, pairs.second)
    _both, left, right = knowledge.neighbour_overlaps.between(pairs.first, pairs.second).T
    overlaps = {"left_overlap": left, "right_overlap": right, "overlap": left * right}
    return dict(zip(("both", "left", "right"), cosines.T, strict=True)) | overlaps


def occurrences(knowledge: Knowledge, pairs: Pairs, differences: Differences) -> Columns:
    """`in spite of` has most uses of `spite`, so what holds for that word holds for the phrase."""
    first, second = (pairs.evidence.occurrences()[side] for side in (pairs.first, pairs.second))
    of_words = 1 + knowledge.profile.words.occurrences
    return {
        "first": first,
        "second": second,
        "lesser": np.minimum(first, second),
        "ratio": second / defined(first),
        "first_share": first / of_words[differences.first.main_row],
        "second_share": second / of_words[differences.second.main_row],
    }


def edges(knowledge: Knowledge, pairs: Pairs, _: Differences) -> Columns:
    """Whether the two take the same neighbours. A function word at one's edge alone breaks the sentence."""
    words, known, grammar, features = knowledge.words, knowledge.profile.words, knowledge.profile.grammar, {}
    for side, places in (("left", words.parts.offsets[:-1]), ("right", words.parts.offsets[1:] - 1)):
        first, second = places[pairs.first], places[pairs.second]
        is_content = words.content[words.parts.tokens].astype(int)
        features[side] = vector_products(getattr(grammar, side), words.token_rows[first], words.token_rows[second])
        features[f"{side}_content"] = is_content[first] - is_content[second]
        first_tags, second_tags = known.tags[words.token_rows[first]], known.tags[words.token_rows[second]]
        shared_tags = np.bitwise_count(first_tags & second_tags) / defined(np.bitwise_count(second_tags))
        features[f"{side}_tags"] = np.where(first_tags > 0, shared_tags, np.nan)
        features[f"{side}_same"] = words.parts.tokens[first] == words.parts.tokens[second]
        features[f"{side}_first_content"] = is_content[first]
    return features


def changes(_: Knowledge, __: Pairs, differences: Differences) -> Columns:
    """The kinds of word that are lost and added."""
    first, second = differences.first, differences.second

    def counted(name: str, side: Side) -> Columns:
        own = {f"{name}_{field}": getattr(side, field) for field in _COUNTED}
        return own | {f"{name}_kept_content": side.content - side.changed_content}

    changed = first.changed_information + second.changed_information
    return (
        counted("first", first)
        | counted("second", second)
        | {
            "longer": second.words - first.words,
            "more_content": second.changed_content - first.changed_content,
            "share": changed / (changed + first.kept_information + second.kept_information + 1e-9),
            "negation": first.negated ^ second.negated,
            "opposed_by_affix": differences.opposed_by_affix,
        }
    )


def matches(knowledge: Knowledge, pairs: Pairs, differences: Differences) -> Columns:
    """How much of each phrase is left when each word is matched to the other's nearest, by their translations."""
    words, cells = knowledge.words, differences.cells
    lemmas = knowledge.profile.words.lemmas[words.rows]
    ids, examples = number(pack(cells.first_words, cells.second_words))
    both = lemmas[cells.first_words[examples]], lemmas[cells.second_words[examples]]
    cosines = np.where(
        cells.akin, 1, np.where(np.minimum(*both) == UNKNOWN, 0, knowledge.second_hop.between(*both))[ids]
    )

    def unmatched(phrases: Ints, places: Ints) -> tuple[Floats, Floats]:
        own = words.parts.select(phrases)
        best, weights = np.zeros(len(own.tokens)), words.information[own.tokens]
        np.maximum.at(best, places, cosines)
        missed, starts = weights * (1 - best), own.offsets[:-1]
        return np.add.reduceat(missed, starts) / np.add.reduceat(weights, starts), np.maximum.reduceat(missed, starts)

    lost, worst_lost = unmatched(pairs.first, cells.first_places)
    added, worst_added = unmatched(pairs.second, cells.second_places)
    return {"lost": lost, "added": added, "changed": lost + added, "worst": np.maximum(worst_lost, worst_added)}


def characters(knowledge: Knowledge, pairs: Pairs, _: Differences) -> Columns:
    spellings = knowledge.words.phrase_spellings[0]
    overlaps = character_overlaps(pairs.evidence.phrases, pairs.first, pairs.second)
    return overlaps | {"respelled": spellings[pairs.first] == spellings[pairs.second]}


def wordnet(knowledge: Knowledge, pairs: Pairs, differences: Differences) -> Columns:
    """Of the two phrases; or of their main words, unless WordNet has both phrases."""
    senses, words_start = knowledge.senses, len(pairs.evidence.phrases)
    whole = (senses.sense_counts[pairs.first] > 0) & (senses.sense_counts[pairs.second] > 0)
    first = np.where(whole, pairs.first, words_start + differences.first.main_word)
    second = np.where(whole, pairs.second, words_start + differences.second.main_word)
    views = {
        "synonym": ("shares", "shares"),
        "first_synonym": ("shares", "all"),
        "second_synonym": ("all", "shares"),
        "shared_senses": ("all", "all"),
        "broader": ("broader", "shares"),
        "narrower": ("shares", "broader"),
        "sibling": ("broader", "broader"),
        "near": ("similar", "shares"),
        "wide": ("wide", "wide"),
        "derived": ("derived", "derived"),
        "opposite": ("opposite", "wide"),
        "defines_first": ("shares", "defined"),
        "defines_second": ("defined", "shares"),
    }
    known = (senses.sense_counts[first] > 0) & (senses.sense_counts[second] > 0)
    features = {name: np.where(known, senses.product(*own, first, second), np.nan) for name, own in views.items()}
    counts = {"first_senses": senses.sense_counts[pairs.first], "second_senses": senses.sense_counts[pairs.second]}
    return features | counts | {"whole": whole}
