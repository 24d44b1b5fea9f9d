import pytest

from parapivot.corpus.own_files import is_export
from parapivot.export.formats import FORMATS


@pytest.mark.parametrize("form", FORMATS)
def test_a_build_knows_every_export_for_its_own(swap_lexicon, export, form):
    swap_lexicon(("delete", "remove"), ("folder", "directory"))
    assert is_export(export(form))
