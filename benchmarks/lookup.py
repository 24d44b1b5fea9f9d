"""Looking words up: `lookup_many` on a newly opened lexicon, and one whole `lookup` command.

The words are a seeded sample of the lexicon's own, without repeats, so each has an entry.
"""

import random
from functools import partial

from harness import PARAPIVOT, arguments, race, run

from parapivot import Lexicon

WORDS = 20_000
WORDS_A_SECOND, SECONDS_A_COMMAND = 20_000, 0.5  # the targets


def main() -> None:
    options = arguments(__doc__, lexicon="a lexicon's folder, in place of the bundled one")
    words = [phrase for phrase in Lexicon.open(options.lexicon) if " " not in phrase]
    words = random.Random(1).sample(words, min(WORDS, len(words)))
    command = [*PARAPIVOT, "lookup", *(["--lexicon", options.lexicon] if options.lexicon else []), "--"]

    def look_up_all() -> None:
        Lexicon.open(options.lexicon).lookup_many(words)

    contenders = {"entry": partial(run, *command, words[0]), "no entry": partial(run, *command, "reluctnat")}
    seconds = race({**contenders, "many": look_up_all}, options.repeats)
    rate = len(words) / seconds["many"]
    print("work", "measured", "target", sep="\t")
    print(f"lookup_many, {len(words):,} words", f"{rate:,.0f} a second", _verdict(rate >= WORDS_A_SECOND), sep="\t")
    for name in contenders:
        print(f"lookup, {name}", f"{seconds[name]:.2f} s", _verdict(seconds[name] < SECONDS_A_COMMAND), sep="\t")


def _verdict(met: bool) -> str:
    return "met" if met else "missed"


if __name__ == "__main__":
    main()
