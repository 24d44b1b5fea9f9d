"""What comes with the package. The target `rankers` writes all of it."""

from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "shipped"
ENGLISH = _FOLDER / "english"  # the bundled lexicon
PAIR_MODELS = _FOLDER / "pair_models"  # of `swap`, `learned` and `relation`
PHRASE_MODELS = PAIR_MODELS.with_name("phrase_models")
SENTENCE_MODELS = _FOLDER / "sentence_models"  # of `substitute` and `rewrite`
