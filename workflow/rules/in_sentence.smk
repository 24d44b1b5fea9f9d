ENGLISH_BITEXTS = joined(each_bitext(shards_of(rules.tokenise_bitext)))


rule in_sentence_tables:
    """Measure `substitute` and `rewrite` as they ship, with the bundled lexicon."""
    input:
        data=SUBSTITUTE_DATA,
        bundled=file(SHIPPED),
        english=file(SHIPPED.with_name("substitute") / "english"),
        models=file(SHIPPED.with_name("substitute") / "models"),
    output:
        plan.keyed("in_sentence_tables", "in-sentence.tsv", "rewrites.tsv"),
    log:
        plan.log("in_sentence_tables"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.in_sentence.in_sentence_tables"),
        sample=setting("evaluation.language_model_sample"),
        resampling=RESAMPLING,
    run:
        plan.execute(wildcards.key, threads)


rule prepare_english:
    """Count how English uses its words, and make the thesaurus that goes with the bundled lexicon."""
    input:
        bitexts=ENGLISH_BITEXTS,
        monolingual=joined(each(lambda scope: scope.config.monolingual, shards_of(rules.tokenise_monolingual))),
        wordnet=WORDNET,
        data=SUBSTITUTE_DATA,
    output:
        plan.keyed("prepare_english", "english/"),
    log:
        plan.log("prepare_english"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.shipping.prepare_english"),
        seed=setting("seed"),
    run:
        plan.execute(wildcards.key, threads)


rule train_substitute:
    """Fit the three rankers of `substitute` to the substitutes that people gave."""
    input:
        english=output_of(rules.prepare_english),
        bundled=file(SHIPPED),
        bitexts=ENGLISH_BITEXTS,
        data=SUBSTITUTE_DATA,
    output:
        plan.keyed("train_substitute", "models/"),
    log:
        plan.log("train_substitute"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.shipping.train_rankers"),
        seed=setting("seed"),
    run:
        plan.execute(wildcards.key, threads)


rule train_rewrite:
    """Fit the confidence of `rewrite` to model-labelled changes."""
    input:
        english=output_of(rules.prepare_english),
        bundled=file(SHIPPED),
        rankers=output_of(rules.train_substitute),
        news=dataset("news", "text"),
    output:
        plan.keyed("train_rewrite", "models/"),
    log:
        plan.log("train_rewrite"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.substitutes.shipping.train_confidence"),
    run:
        plan.execute(wildcards.key, threads)
