rule ablate_pairs:
    """Fit the rankers of pairs without each group of features in turn."""
    input:
        people=in_each_corpus(rules.people_examples),
        rated=in_each_corpus(rules.rated_examples),
        relations=varied(AS_BUILT, RELATION_EXAMPLES),
        judgments=TRAINING_RATINGS,
        features=RATED_FEATURES,
    output:
        plan.keyed("ablate_pairs", "ablation.tsv"),
    log:
        plan.log("ablate_pairs"),
    threads: plan.all_cores
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.ablation.ablate_pairs"),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)


rule ablate_sentences:
    """The same for the plain rankers of `substitute`."""
    input:
        bundled=BUNDLED,
        senses=SENSES,
        profiles=SMALL_PROFILES,
        data=SUBSTITUTE_DATA,
        labelled=LABELLED_SENTENCES,
    output:
        plan.keyed("ablate_sentences", "ablation.tsv"),
    log:
        plan.log("ablate_sentences"),
    threads: plan.all_cores
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.training.ablation.ablate_sentences"),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)
