import pyarrow as pa

from parapivot.scores.swap.pool import Pool


def test_a_word_gets_lemmas_that_only_its_other_forms_share_a_translation_with_in_its_own_form(features_in):
    bitext = [("the car", "la voiture"), ("a vehicle", "une voiture"), ("the cars", "les bagnoles")] * 3
    bitext += [("the colour", "la teinte"), ("the color", "la couleur")]
    pool = Pool(features_in(bitext, [("a", "a")]).knowledge.profile, top=5, min_count=1)
    owners, candidates = pool.candidates(pa.array(["cars", "the", "colour", "unseen"]))
    assert list(zip(owners.tolist(), candidates.to_pylist(), strict=True)) == [(0, "vehicles"), (2, "color")]
