"""What comes with the package. The target `rankers` writes all of it."""

from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "shipped"
ENGLISH = _FOLDER / "english"  # the bundled lexicon
PAIR_MODELS = _FOLDER / "pair_models"  # of `swap`, `learned` and `relation`
PHRASE_MODELS = PAIR_MODELS.with_name("phrase_models")
LANGUAGES = _FOLDER / "languages"  # the other bundled lexicons, each in a folder that its code names
FORMS = _FOLDER / "forms"  # the inflections of those languages
MULTILINGUAL_MODELS = _FOLDER / "multilingual_models"  # of `swap` in every language but English
SENSES = _FOLDER / "senses"  # of English words, with the models that choose one in a sentence
SENTENCE_MODELS = _FOLDER / "sentence_models"  # of `substitute` and `rewrite` in English
SENTENCE_WEIGHTS = _FOLDER / "sentence_weights"  # and in every other language
