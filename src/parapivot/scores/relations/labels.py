"""The relation of each pair: the first rule that holds for it, or else the trees' choice."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.special import expit, softmax

from parapivot.core.arrays import Floats
from parapivot.language.senses import SenseComparer
from parapivot.scores.features.knowledge import Columns
from parapivot.scores.features.named import Features
from parapivot.scores.relations import NAMES
from parapivot.scores.relations.opposites import contrasts
from parapivot.scores.relations.rules import Compared, abbreviations, equivalents, pieces, siblings
from parapivot.scores.trees import Forest, Table, load_model

#: The classes of Pavlick et al. (2015), with entailment named by what the paraphrase is.
CLASSES = ("equivalent", "broader", "narrower", "exclusive", "other", "independent")
#: The crowd's pairs are mostly unrelated and a lexicon's are not, so a synonym need not be their likeliest class.
_SYNONYM_CHANCE = 0.15
_ENTAILMENT_CHANCE = 0.4
_TIMES_EQUIVALENT = 4  # how much likelier an entailment must be than a synonym
#: Below this, two words share a translation by an accident of alignment. WordNet lists few pairs, so it is low.
_AKIN_CHANCE = 0.05
_SURE_SWAP = 0.4


class RelationTrees(NamedTuple):
    opposite: Forest  # whether WordNet opposes two words
    akin: Forest  # whether it makes them synonyms, or one a kind of the other
    classes: Forest  # what the crowd calls two phrases, with a tree for each of `CLASSES` in turn

    @classmethod
    def load(cls, folder: Path) -> "RelationTrees":
        return cls._make(load_model(folder, f"relation-{name}").forest for name in cls._fields)

    def class_chances(self, features: Table) -> Columns:
        return dict(zip(CLASSES, softmax(self.classes.sums_by_class(features, len(CLASSES)), axis=0), strict=True))


class Guesses(NamedTuple):
    """The trees' chances for each pair. The first two are of its main words."""

    opposite: Floats
    akin: Floats
    classes: Columns


def relations(features: Features, trees: RelationTrees | None = None, swaps: Floats | None = None) -> pa.Array:
    """One of `NAMES` for each pair, whatever other pairs come with it. WordNet corrects them, if it is at hand."""
    pairs, knowledge, sources = features.pairs, features.knowledge, features.pairs.evidence.sources
    if not len(pairs):
        return pa.array([], pa.string())
    trees, unordered = trees or RelationTrees.load(sources.models), features.unordered()
    chances = expit(trees.opposite.sums(unordered)), expit(trees.akin.sums(unordered)), trees.class_chances(features)
    shared = features["pivots.support"], features["pivots.overlap"], unordered["links.overlap"]
    sides = pairs.first, pairs.second
    compared = Compared(knowledge.affixes, knowledge.profile.terms, *sides, features.differences, *shared)
    found = decide(compared, Guesses(*chances))
    if swaps is not None:
        found = np.where(_rewords_expression(features, found) & (swaps >= _SURE_SWAP), "synonym", found)
    return pa.array(corrected(found, knowledge.senses, *sides) if "wordnet" in sources.model_fields_set else found)


def _rewords_expression(features: Features, found: np.ndarray) -> np.ndarray:
    """The rules and trees go by single words. They call `to` a piece of `in order to`, and `endure` only related to
    `put up with`. For such pairs, `swap` knows better."""
    first, second = (side.words > 1 for side in features.differences[:2])
    return (found == "fragment") & first | (found == "related") & (first | second)


def by_letters(pairs: Compared) -> pa.Array:
    """Without the trees. What no rule settles counts as a synonym."""
    never, always = np.zeros(len(pairs.first)), np.ones(len(pairs.first))
    classes = {"equivalent": always, "broader": never, "narrower": never}
    return pa.array(decide(pairs, Guesses(never, always, classes)), pa.string())


def decide(pairs: Compared, guesses: Guesses) -> np.ndarray:
    (first, second), short, chances = pairs.differences[:2], abbreviations(pairs), guesses.classes
    contrast = contrasts(pairs, guesses.opposite, guesses.akin)
    both_change = (first.changed_content > 0) & (second.changed_content > 0)
    is_accident = both_change & (guesses.akin < _AKIN_CHANCE) & ~pairs.interchangeable & ~contrast.restated
    least = np.maximum(_ENTAILMENT_CHANCE, _TIMES_EQUIVALENT * chances["equivalent"])
    rules = [
        *equivalents(pairs, short),
        ("opposite", contrast.opposite),
        *((name, holds & ~contrast.restated) for name, holds in pieces(pairs)),
        ("related", siblings(pairs, short) | contrast.doubtful | is_accident),
        ("broader", chances["broader"] > least),
        ("narrower", chances["narrower"] > least),
        ("synonym", chances["equivalent"] > _SYNONYM_CHANCE),
    ]
    numbers = np.select([holds for _, holds in rules], [NAMES.index(name) for name, _ in rules], NAMES.index("related"))
    found = np.array(NAMES, object)[numbers]
    # A doubt on the relation is overruled only for a clipping that is no acronym.
    is_open = (found == "synonym") | np.isin(found, ["broader", "narrower", "related"]) & ~short.is_acronym
    return np.where(short.clipped & is_open, "abbreviation", found)


def corrected(found: np.ndarray, senses: SenseComparer, firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """With WordNet's relation in place of the trees' guesses, wherever it has one."""
    listed = senses.relations(firsts, seconds)
    overrules = (listed == "opposite") & ((found != "spelling") | senses.antonyms(firsts, seconds))
    overrules |= (listed == "synonym") & np.isin(found, ["opposite", "broader", "narrower"])
    return np.where(overrules | (listed != "") & (found == "related"), listed, found)
