"""What `substitute` knows of English, whichever the lexicon."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from parapivot.core.storage import read_json
from parapivot.language.inventory import Inventory
from parapivot.lexicon.stored import StoredLexicon
from parapivot.profile import USAGE
from parapivot.substitute.choices import Choice, Forms
from parapivot.substitute.expressions import Expressions
from parapivot.substitute.sense_features import sense_features
from parapivot.substitute.senses import WEIGHTS_FILE, SenseReader
from parapivot.substitute.suitability import Features, Suitability
from parapivot.substitute.tags import Tagger


class English:
    def __init__(self, folder: Path, bundled: StoredLexicon) -> None:
        """`folder` is like the package's `senses`. The bundled lexicon's counts and vectors choose among them."""
        self._folder, self.inventory, self.tagger = folder, Inventory(folder), Tagger.load(folder)
        self.expressions = Expressions(self.inventory)
        self.reader = SenseReader(self.inventory, bundled_suitability(bundled))

    def features(self, choices: Sequence[Choice], forms: Forms) -> Features:
        return self.tagger.agreement(choices, forms) | sense_features(choices, forms, self.reader, self._weights)

    @cached_property
    def _weights(self) -> dict[str, float]:
        return read_json(self._folder / WEIGHTS_FILE)


def bundled_suitability(bundled: StoredLexicon) -> Suitability:
    usage = bundled.profile(USAGE)
    assert usage, "the bundled lexicon has its usage"
    return Suitability.load(usage)
