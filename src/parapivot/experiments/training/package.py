"""The workflow's steps that assemble what the package ships with."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from parapivot.core.step_files import borrow, file_names
from parapivot.core.storage import read_json
from parapivot.experiments.substitutes.sets import DataFiles, training_sets
from parapivot.experiments.substitutes.thesaurus import meaning_vectors, with_given, wordnet_links
from parapivot.language.senses import wordnet_senses
from parapivot.lexicon.description import content_of, write_description
from parapivot.lexicon.layout import DESCRIPTION, PROFILE, UNLISTED
from parapivot.profile import USAGE, VERSION
from parapivot.profile.storage import COARSE, load, save
from parapivot.profile.usage import Usage
from parapivot.profile.words import Words

_MOST_WORDS, _MOST_PAIRS, _MOST_DIMENSIONS = 15_000, 100_000, 16


def gather_models(trained: list[Path], out: Path) -> None:
    """What each step wrote into its folder `models`."""
    for step in trained:
        for name in file_names(step / "models"):
            borrow(step / "models" / name, out / name)


def bundle_english(
    compact: Path,
    profile: Path,
    wordnet: Path,
    encoder: dict[str, Path],
    language_model: dict[str, Path],
    data: DataFiles,
    out: Path,
) -> None:
    """A compact lexicon, with what `substitute` needs: its usage, and a thesaurus from WordNet and CoInCo."""
    words, senses = Words.load(profile / USAGE), wordnet_senses(wordnet)
    words.save(out / PROFILE / USAGE, smallest=True)
    usage = load(Usage, profile / USAGE)._replace(
        meaning=meaning_vectors(senses, list(words.ids), encoder, language_model)
    )
    save(usage, out / PROFILE / USAGE, COARSE)
    with_given(wordnet_links(senses, words.ids), training_sets(data)["coinco-train"].targets).save(out)
    _bundle(compact, out)


def bundle_languages(compact: dict[str, Path], profiles: dict[str, Path], out: Path) -> None:
    """A folder for each language: its compact lexicon, and as much of its usage as the package has room for."""
    for language, lexicon in compact.items():
        folder, words = out / language / PROFILE / USAGE, Words.load(profiles[language] / USAGE)
        usage, size = load(Usage, profiles[language] / USAGE), min(len(words), _MOST_WORDS)
        replace(words, common=size).save(folder)
        bigrams, near = (own.where(np.maximum(*own.words()) < size).commonest(_MOST_PAIRS) for own in usage[:2])
        syntax, slots = usage.syntax[:size, :_MOST_DIMENSIONS], usage.slots[:, :_MOST_DIMENSIONS]
        save(Usage(bigrams, near, syntax, slots), folder, COARSE)
        _bundle(lexicon, out / language)


def _bundle(compact: Path, out: Path) -> None:
    for name in ("entries.parquet", "phrases.parquet", UNLISTED):
        borrow(compact / name, out / name)
    write_description(out, ".", content_of(read_json(compact / DESCRIPTION)) | {"profile_version": VERSION})
