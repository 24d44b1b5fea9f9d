def swept_methods(scope):
    """`learned` has seen the rated pairs and `swap` those of SWORDS dev, so ratings cannot evaluate them."""
    return [name for name in scope.experiment.methods if name not in ("learned", "swap")]


def measured(scope):
    """What a variant is measured on."""
    ratings = output_of(rules.score_judgments, methods=swept_methods)
    lists = output_of(rules.score_lists, development=setting("sweep.development"))
    wire = record(
        ratings=when(scope.config.judgments or not scope.config.sweep.whole_lists, ratings),
        lists=when(scope.config.sweep.whole_lists, lists),
    )
    return follow(wire, scope)


rule sweep_table:
    """Compare the variants of a sweep."""
    input:
        scores=each_variant(computed(measured)),
        data=when(setting("sweep.whole_lists"), SUBSTITUTE_DATA),
    output:
        plan.keyed("sweep_table", "*.tsv"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.sweep.sweep_table"),
        variants=computed(variant_columns),
        methods=in_any_variant(swept_methods),
        development=setting("sweep.development"),
        pairs=setting("evaluation.pairs"),
        lists=setting("evaluation.lists"),
        correct=setting("evaluation.correct"),
        min_swap=when(setting("sweep.whole_lists"), setting("lexicon.min_swap")),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)
