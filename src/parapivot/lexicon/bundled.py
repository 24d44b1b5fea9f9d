"""The lexicons that come with the package."""

from pathlib import Path

from parapivot.core.errors import ParapivotError
from parapivot.core.languages import base_language
from parapivot.core.shipped import ENGLISH, LANGUAGES


def language_code(label: str) -> str:
    """`es` for es-MX, spa or Spanish."""
    if len(code := base_language(label)) == 2:
        return code
    from parapivot.core.language_labels import named_tag

    return base_language(named_tag(label, rare=True) or label)


def bundled_lexicon(language: str) -> Path:
    folders = {"en": ENGLISH} | {folder.name: folder for folder in sorted(LANGUAGES.iterdir())}
    if (code := language_code(language)) in folders:
        return folders[code]
    from parapivot.corpus.datasets.corpora import wiktionary_languages

    cause = f"No lexicon for {language!r} comes with parapivot, which has {', '.join(folders)}."
    source = "--dictionary wiktionary" if code in wiktionary_languages() else "--bitext YOUR-TRANSLATIONS"
    code = code if code.isascii() and code.isalpha() else "CODE"
    command = f"parapivot build --language {code} {source} --out lexicon-{code}"
    raise ParapivotError(cause, f"Build one with `{command}`, and give it as --lexicon lexicon-{code}.")
