HAS_TWO_TEXTS = computed(lambda scope: bool(scope.config.monolingual) and scope.config.contexts.from_bitexts)
CHAN_SCORES = output_of(rules.score_judgments, methods=chan_methods, outside=HAS_TWO_TEXTS)
PUBLIC_RATINGS = joined(ratings_for("pairs"), each(judged_substitutions, ratings()))


rule chan_tables:
    """Chan et al.'s Tables 3 to 6, Figure 2 and their claims."""
    input:
        scores=CHAN_SCORES,
        judgments=all_ratings(chan_methods),
        public=when(setting("evaluation.calibration"), PUBLIC_RATINGS),
        sheets=file(setting("evaluation.calibration")),
    output:
        plan.keyed("chan_tables", *(f"table{number}.tsv" for number in (3, 4, 5, 6)), "figure2.tsv", "claims.tsv"),
    log:
        plan.log("chan_tables"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.chan2011.tables.chan_tables"),
        settings=record(
            own_methods=lambda scope: scope.experiment.own_methods,
            bip_bins=setting("evaluation.bip_bins"),
            monods_bins=setting("evaluation.monods_bins"),
            bip_thresholds=setting("evaluation.bip_thresholds"),
            monods_thresholds=setting("evaluation.monods_thresholds"),
        ),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)


rule text_sources:
    """MonoDS from the bitext's own text and from outside text, at the same amount of each."""
    input:
        scores=CHAN_SCORES,
        bitext=joined(each_bitext(shards_of(rules.tokenise_bitext))),
        outside=joined(each(lambda scope: scope.config.monolingual, shards_of(rules.tokenise_monolingual))),
    output:
        plan.keyed("text_sources", "text_sources.tsv"),
    log:
        plan.log("text_sources"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.chan2011.text_sources.text_sources"),
        scoring=scoring(["monods"]),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)


rule chan_examples:
    """Their Tables 1, 2 and 7, Figure 1, antonyms and the error of LSH."""
    input:
        sources=sources(chan_methods),
        scores=CHAN_SCORES,
        tokens=first_bitext(shards_of(rules.tokenise_bitext)),
        links=first_bitext(links(shards_of)),
        antonyms=computed(antonyms),
    output:
        plan.keyed("chan_examples", "table1.tsv", "table2.tsv", "table7.tsv", "figure1.tsv", "lsh_error.tsv"),
    log:
        plan.log("chan_examples"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.chan2011.examples.chan_examples", SMALLER_TABLE),
        scoring=scoring(chan_methods),
        examples=setting("evaluation.examples"),
        extraction=setting("phrases"),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)
