"""The workflow's steps that make the package's folder `senses`."""

from itertools import islice
from pathlib import Path

import pyarrow as pa

from parapivot.core.lines import read_lines
from parapivot.core.step_files import borrow
from parapivot.core.storage import write_json
from parapivot.corpus.dictionary.dsl import read_entries
from parapivot.corpus.parse.dependencies import Parser, parse
from parapivot.corpus.tokenise.corpus import tokenise
from parapivot.experiments.senses.inventory import write_expressions, write_senses
from parapivot.experiments.senses.tagger import fit_tagger
from parapivot.experiments.senses.weights import sense_weights
from parapivot.experiments.substitutes.sets import DataFiles, Labelled, sentence_sets
from parapivot.language.wordnet import WordNet
from parapivot.lexicon.stored import StoredLexicon
from parapivot.substitute.english import English, bundled_suitability
from parapivot.substitute.senses import WEIGHTS_FILE
from parapivot.substitute.tags import TAGGER_FILE

_LINES_A_TEXT = 30_000


def train_tagger(texts: list[Path], parser: Parser, out: Path, parse_store: Path) -> None:
    lines = [line for path in texts for line in islice(read_lines(path), _LINES_A_TEXT)]
    text = tokenise(pa.array(lines, pa.large_string()), "en")
    tags = parse(text, parser, parse_store)["tags"]
    fit_tagger(zip(text.lowercased().lists().to_pylist(), tags.to_pylist(), strict=True)).save(out)


def train_senses(
    senses: Path,
    fixed: Path,
    wordnet: Path,
    wiktionary: dict[str, Path],
    tagger: Path,
    bundled: Path,
    data: DataFiles,
    labelled: Labelled,
    out: Path,
) -> None:
    """`senses` and `fixed` are labels."""
    stored = StoredLexicon(bundled)
    write_senses(senses, bundled_suitability(stored), out)
    headwords = (
        read_entries(path)["headword"].to_pylist() for name, path in wiktionary.items() if name.startswith("en-")
    )
    write_expressions(WordNet(wordnet).expressions.union(*headwords), fixed, out)
    borrow(tagger / TAGGER_FILE, out / TAGGER_FILE)
    sets = sentence_sets(data, labelled)
    targets = sets["coinco-train"].targets + sets["sentences"].targets
    write_json(out / WEIGHTS_FILE, sense_weights(targets, English(out, stored)))
