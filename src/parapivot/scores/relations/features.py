"""What the trees see. No feature names a word or a language, so trees trained on English serve any language."""

import numpy as np

from parapivot.core.arrays import Bools, Floats, Ints, number, pack
from parapivot.scores.evidence import Evidence, once
from parapivot.scores.pairs import Pairs
from parapivot.scores.relations.affixes import opposed, unnegated
from parapivot.scores.relations.differences import Differences
from parapivot.scores.relations.translations import translations_of
from parapivot.scores.relations.usage import meetings, usage_of
from parapivot.scores.relations.words import language_of, words_of
from parapivot.scores.undefined import defined
from parapivot.translation.pivot.probability import pivot_pairs

Features = dict[str, Floats]
_ALIKE_OVERLAP = 0.3
_ALIKE_SUPPORT = 10


def word_features(evidence: Evidence, first: Ints, second: Ints) -> Features:
    """For pairs of words. Swapping the two changes nothing, but for the noise of sampling.

    Opposites and siblings look alike, often meet in one sentence, and have different translations. Synonyms
    look alike too, but share their translations, and a writer needs only one of them.
    """
    words, links, usage = words_of(evidence), translations_of(evidence), usage_of(evidence)
    pivoted = pivot_pairs(links.counts, links.rows[first], links.rows[second])
    linked, has_affix = links.links, _has_affix(evidence)
    without_affix = np.maximum(
        pivot_pairs(links.counts, links.unnegated_rows[first], links.rows[second]).overlap,
        pivot_pairs(links.counts, links.rows[first], links.unnegated_rows[second]).overlap,
    )
    met, occurrences = meetings(usage, first, second), np.diff(usage.offsets)[usage.stems]
    sampled = defined(met["sampled"].astype(float))
    chance = np.maximum(occurrences[first], occurrences[second]) / max(len(usage.marks), 1)
    share_linked = pivoted.support / np.minimum(linked[first], linked[second]).clip(min=1)
    joined, affixed = met["and"] + met["or"], opposed(evidence, first, second)
    capitalised = capitalised_shares(evidence)
    features = {
        "overlap": pivoted.overlap,
        "lesser_probability": np.minimum(pivoted.forward, pivoted.backward),
        "greater_probability": np.maximum(pivoted.forward, pivoted.backward),
        "support": pivoted.support,
        "shared_pivots": pivoted.shared_pivots,
        "unnegated_overlap": without_affix,
        "unnegated_gain": without_affix / (without_affix + pivoted.overlap + 1e-3),
        "sentence_lift": (met["sentence"] + 0.5) / (20 * chance * sampled + 0.5),
        "joined_lift": (joined + 0.05) / (chance * sampled + 0.05),
        "joined_over_linked": (joined / sampled) / (pivoted.overlap + 1e-3),
        "met_over_linked": (met["sentence"] / sampled) / (share_linked + 1e-3),
        "joined": joined,
        "negated": affixed.negated,
        "reversed": affixed.reversed,
        "with_affix": has_affix[first].astype(int) + has_affix[second],
        "content": words.content[first].astype(int) + words.content[second],
    }
    features |= {f"{way}_rate": met[way] / sampled for way in ("sentence", "adjacent", "or", "comma")}
    negated = usage.negated[usage.stems]
    for name, values in (("negative", links.negative), ("after_negation", negated)):
        gap = np.abs(values[first] - values[second])
        features |= {f"{name}_gap": gap, f"{name}_gap_over_linked": gap / (pivoted.overlap + 1e-3)}
    of_each = {"links": linked, "capitalised": capitalised, "negative": links.negative, "after_negation": negated}
    for name, values in of_each.items():
        features[f"lesser_{name}"] = np.minimum(values[first], values[second])
        features[f"greater_{name}"] = np.maximum(values[first], values[second])
    return {f"word.{name}": column for name, column in features.items()}


@once
def _has_affix(evidence: Evidence) -> Bools:
    return np.array([bool(base) for base in unnegated(evidence)], bool)


def main_word_features(pairs: Pairs, changes: Differences) -> tuple[Features, Ints]:
    """`word_features` of the distinct pairs of main words, and each pair's row in them."""
    first, second = changes.first.main_word, changes.second.main_word
    rows, examples = number(pack(first, second))
    return word_features(pairs.evidence, first[examples], second[examples]), rows


def pair_features(pairs: Pairs, changes: Differences) -> Features:
    """What phrases have besides their main words, and what tells the broader from the narrower."""
    pivoted, counts = pairs.pivoted, words_of(pairs.evidence).counts + 1
    features = {
        "phrase_overlap": pivoted.overlap,
        "phrase_forward": pivoted.forward,
        "phrase_backward": pivoted.backward,
        "phrase_support": pivoted.support,
        "phrase_ratio": pivoted.forward / defined(pivoted.backward),
        "frequency_ratio": counts[changes.second.main_word] / counts[changes.first.main_word],
        "negation": changes.first.negated ^ changes.second.negated,
        "added_content": changes.second.changed_content - changes.first.changed_content,
    }
    for name, side in (("first", changes.first), ("second", changes.second)):
        features |= {
            f"{name}_words": side.words,
            f"{name}_changed": side.changed,
            f"{name}_changed_content": side.changed_content,
            f"{name}_kept_content": side.content - side.changed_content,
            f"{name}_values": side.changed_values,
            f"{name}_frequency": counts[side.main_word] / pairs.evidence.unigrams().total,
            f"{name}_capitalised": capitalised_shares(pairs.evidence)[side.main_word],
        }
    return {f"pair.{name}": column for name, column in features.items()}


def capitalised_shares(evidence: Evidence) -> Floats:
    """For each word, how often a capital marks it as a name."""
    return usage_of(evidence).capitalised * (not language_of(evidence).capitalises_nouns)


def interchangeable(features: Features) -> Bools:
    """Whether translators so often treat two phrases alike that this outweighs a guess."""
    return (features["pair.phrase_overlap"] > _ALIKE_OVERLAP) & (features["pair.phrase_support"] >= _ALIKE_SUPPORT)
