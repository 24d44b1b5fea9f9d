from parapivot.corpus.datasets.catalogue import CATALOGUE
from parapivot.experiments.substitutes import DATA_SETS

SUBSTITUTE_DATA = record(**{name: whole_dataset(name) for name in DATA_SETS})
BUNDLED = trained_or_shipped("bundle_english", shipped.ENGLISH)


rule score_lists:
    """Make the lexicon's lists for the targets of the sets of substitutes."""
    input:
        data=SUBSTITUTE_DATA,
        choices=CHOICES,
        sources=sources(METHODS, words=WORD_TABLES),
    output:
        plan.keyed("score_lists", "lists.parquet"),
    log:
        plan.log("score_lists"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.whole_lists.score_lists"),
        development=given("development"),
        limits=LIMITS,
        scoring=scoring(METHODS),
    run:
        plan.execute(wildcards.key, threads)


HELD_OUT_LISTS = output_of(rules.score_lists, development=False)
PRETRAINED_LISTS = varied(
    {"swap.pretrained": True, "methods": ["bip", "swap"], "scorers": [], "lexicon.ranking": None}, HELD_OUT_LISTS
)


rule whole_list_tables:
    """Measure each method's lists, and the bundled lexicon's, against the substitutes that people gave."""
    input:
        data=SUBSTITUTE_DATA,
        scored=HELD_OUT_LISTS,
        pretrained=when(setting("evaluation.pretrained_swap"), PRETRAINED_LISTS),
        bundled=BUNDLED,
    output:
        plan.keyed("whole_list_tables", "whole-lists.tsv"),
    log:
        plan.log("whole_list_tables"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.whole_lists.whole_list_tables"),
        min_swap=setting("lexicon.min_swap"),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)


rule similarity_table:
    """Correlate each method with people's ratings of how similar two words are."""
    input:
        ratings=whole_dataset("multi-simlex"),
        sources=sources(METHODS),
    output:
        plan.keyed("similarity_table", "similarity.tsv"),
    log:
        plan.log("similarity_table"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.similarity.similarity_table"),
        scoring=scoring(METHODS),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)
