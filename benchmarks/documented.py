"""The settings and queries of docs/search-engines.md, so that what is tested and measured is what a reader copies."""

import json
import re
from pathlib import Path
from typing import Any

_PAGE = Path(__file__).parents[1] / "docs" / "search-engines.md"
_EXAMPLE_QUERY = "kidney failure"


def _blocks(language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", _PAGE.read_text(encoding="utf-8"), re.DOTALL)


def index_settings(synonyms_path: str = "analysis/synonyms.txt") -> dict[str, Any]:
    settings = json.loads(_blocks("json")[0])
    settings["settings"]["analysis"]["filter"]["paraphrases"]["synonyms_path"] = synonyms_path
    return settings


def weighted_query(text: str) -> dict[str, Any]:
    return json.loads(_blocks("json")[1].replace(json.dumps(_EXAMPLE_QUERY), json.dumps(text)))


def solr_field_type() -> str:
    return _blocks("xml")[0]


def postgresql_setup() -> str:
    return _blocks("sql")[0]


def postgresql_query() -> str:
    """For the text of the variable `query`."""
    return _blocks("sql")[1].replace(f"'{_EXAMPLE_QUERY}'", ":'query'")
