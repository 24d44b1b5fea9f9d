"""Which function does each rule's work, and a fingerprint of the code behind it."""

import ast
import hashlib
from functools import cache
from pathlib import Path

_MODULES = {
    "bitext.jobs": ["read_bitext", "read_annotations"],
    "contexts.files": ["read_monolingual"],
    "tokenise.jobs": ["tokenise_bitext", "tokenise_monolingual"],
    "align.jobs": ["train_aligner", "align", "import_links"],
    "parse.jobs": ["parse"],
    "phrases.jobs": ["count_words", "word_table", "count_phrases", "count_labelled", "phrase_table"],
    "pivot.jobs": ["candidates"],
    "contexts.jobs": ["unigrams", "count_contexts", "contexts"],
    "signatures.jobs": ["signatures"],
    "vectors.jobs": ["train_vectors", "import_vectors"],
    "lexicon.entries": ["score_lexicon"],
    "lexicon.compact": ["cut_lexicon"],
    "study.sampling": ["draw_sample"],
    "study.tasks": ["task_sheets"],
    "judgments.jobs": ["read_judgments"],
    "judgments.phrases": ["rated_phrases"],
    "judgments.scoring": ["score_judgments"],
    "chan2011.tables": ["chan_tables"],
    "chan2011.examples": ["chan_examples"],
    "mipa2017.tables": ["mipa_tables"],
    "mipa2017.sts": ["mipa_sts"],
    "training.features": ["rated_features"],
    "training.encoded": ["encode_rated"],
    "training.report": ["train_ranker"],
    "evaluation.sweep": ["sweep_table"],
    "report.render": ["render"],
    "workflow.publish": ["publish"],
}
STAGES = {stage: f"parapivot.{module}" for module, stages in _MODULES.items() for stage in stages}

_SOURCES = Path(__file__).parents[2]
#: Changes here alter messages and validation, but no result.
_WITHOUT_EFFECT = {f"parapivot.core.{name}" for name in ("config", "inputs", "errors", "job", "storage")}


@cache
def fingerprint(module: str) -> str:
    """A hash of a module and all of ours that it imports. Comments and layout do not count."""
    codes, waiting = {}, [module]
    while waiting:
        name = waiting.pop()
        if name not in codes and name not in _WITHOUT_EFFECT:
            codes[name], imports = _read(name)
            waiting += imports
    return hashlib.sha256(repr(sorted(codes.items())).encode()).hexdigest()


@cache
def _read(module: str) -> tuple[str, list[str]]:
    stem = _SOURCES.joinpath(*module.split("."))
    path = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
    if not path.is_file():  # a name imported from a module
        return "", []
    tree, imports = ast.parse(path.read_bytes()), []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("parapivot."):
            imports += [str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)]
        if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            del node.body[0]
    return hashlib.sha256(ast.dump(tree).encode()).hexdigest(), imports
