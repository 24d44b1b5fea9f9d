"""The `learned` ranker: features of a pair, and the shipped models that turn them into a rating."""

from pathlib import Path

MODELS = Path(__file__).with_name("models")


def model_name(pretrained: bool) -> str:
    return "pretrained" if pretrained else "corpus-only"
