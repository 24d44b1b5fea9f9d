"""Language codes."""

import re


def base_language(code: str) -> str:
    """`en` for `EN-us` or `en_GB`."""
    return re.split("[-_@.]", code.lower())[0]
