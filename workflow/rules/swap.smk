rule profile_words:
    """Gather all that `swap` knows of each word: its forms, translations, neighbours and grammar."""
    input:
        words=WORD_TABLES,
        phrases=PHRASE_TABLES,
        text=TEXT,
        unigrams=output_of(rules.unigrams),
    output:
        plan.keyed("profile_words", "vocabulary.parquet", "vectors.parquet", "neighbours.parquet"),
    log:
        plan.log("profile_words"),
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("scores.swap.profiles.profile_words"),
        language=setting("language"),
        pivot_languages=each_bitext(computed(lambda scope: scope.entry.pivot_language or "")),
    run:
        plan.execute(wildcards.key, threads)
