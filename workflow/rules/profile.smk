# The profile is stored with the lexicon, so that `substitute`, `rewrite` and `export` need no text.


rule profile_usage:
    """Count how the bitexts use their words, by which a substitute is fitted to a sentence."""
    input:
        segments=each_bitext(SEGMENTS),
    output:
        plan.keyed("profile_usage", "words.parquet", "bigrams.counts.parquet", "trigrams.counts.parquet"),
    log:
        plan.log("profile_usage"),
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("lexicon.profile.usage.profile_usage"),
        language=setting("language"),
        tokenized=computed(lambda scope: scope.experiment.tokenized),
    run:
        plan.execute(wildcards.key, threads)


rule profile_terms:
    """Find the acronyms of the running text, what they stand for, and the terms that it spells in several ways."""
    input:
        text=when(needs(METHODS, "text"), TEXT, otherwise=[]),
    output:
        plan.keyed("profile_terms", "capitals.parquet", "definitions.parquet", "spellings.parquet"),
    log:
        plan.log("profile_terms"),
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("lexicon.profile.terms.profile_terms", "Set max_lines in `monolingual`"),
        language=setting("language"),
    run:
        plan.execute(wildcards.key, threads)
