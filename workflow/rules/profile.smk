rule profile_text:
    """Gather what the running text says of each word: its forms, capitals, neighbours and acronyms."""
    input:
        bitexts=each_bitext(shards_of(rules.tokenise_bitext)),
        monolingual=each(lambda scope: scope.config.monolingual, shards_of(rules.tokenise_monolingual)),
        dictionary=DICTIONARY,
    output:
        plan.keyed("profile_text", "usage/", "terms/", "rare/", "company/", "grammar/"),
    log:
        plan.log("profile_text"),
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("profile.stages.profile_text", "Set max_lines in `monolingual`"),
        language=setting("language"),
    run:
        plan.execute(wildcards.key, threads)


rule profile_translations:
    """Gather what the bitexts say of each word, over all its inflections."""
    input:
        profile=output_of(rules.profile_text),
        words=WORD_TABLES,
        phrases=BITEXT_TABLES,
        dictionary=DICTIONARY,
    output:
        plan.keyed("profile_translations", "lemma_links.parquet", "neighbours.parquet"),
    log:
        plan.log("profile_translations"),
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("profile.stages.profile_translations"),
        pivot_languages=each_bitext(computed(lambda scope: scope.entry.pivot_language or "")),
    run:
        plan.execute(wildcards.key, threads)


PROFILE = {"profile": output_of(rules.profile_text), "translations": output_of(rules.profile_translations)}
