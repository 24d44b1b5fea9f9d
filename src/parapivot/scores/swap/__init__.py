"""`swap`: the chance that a paraphrase can stand in its phrase's place, and the wider pool that it ranks."""

from pathlib import Path

MODELS = Path(__file__).with_name("models")
