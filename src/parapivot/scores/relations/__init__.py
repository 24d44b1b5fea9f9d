"""How a paraphrase relates to its phrase. `labels.relations` is the way in."""

NAMES = (
    *("synonym", "spelling", "abbreviation", "broader", "narrower"),
    *("opposite", "related", "form", "fragment", "alternative"),
)
