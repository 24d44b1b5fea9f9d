import re
import subprocess

import pytest

from parapivot.core.settings import BUNDLE


@pytest.mark.skipif(not (BUNDLE / ".git").exists(), reason="needs a checkout")
def test_every_link_leads_to_what_a_clone_has():
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    files = [BUNDLE / name for name in subprocess.check_output(listing, cwd=BUNDLE, text=True).split("\0") if name]
    present = {*files, *(folder for path in files for folder in path.parents)}
    links = [
        (page, link)
        for page in files
        if page.suffix == ".md"
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if (page.parent / link).resolve() not in present] == []
