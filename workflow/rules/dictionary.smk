rule read_glossary:
    """Split the cells of a user's glossary into terms."""
    input:
        segments=SEGMENTS,
        file=file(lambda scope: scope.entry.target or scope.entry.files[0]),
    output:
        plan.keyed("read_glossary", "rows.parquet"),
    log:
        plan.log("read_glossary"),
    resources:
        mem_mb=plan.memory(per_megabyte=20),
        runtime=plan.minutes(),
    params:
        function=Function("corpus.dictionary.glossary.read_glossary", "Give a smaller dictionary"),
        pivot_language=entry("pivot_language"),
    run:
        plan.execute(wildcards.key, threads)


rule read_wiktionary:
    """Read Wiktionary's translations, with their parts of speech and senses."""
    input:
        files=file(lambda scope: scope.experiment.wiktionary_files(scope.entry)),
    output:
        plan.keyed("read_wiktionary", "rows.parquet"),
    log:
        plan.log("read_wiktionary"),
    resources:
        mem_mb=plan.memory(per_megabyte=10),
        runtime=plan.minutes(),
    params:
        function=Function("corpus.dictionary.wiktionary.read_wiktionary", "Give wiktionary a pivot_language"),
        language=computed(lambda scope: base_language(scope.config.language)),
    run:
        plan.execute(wildcards.key, threads)


rule dictionary_table:
    """Count each row of the dictionaries as a phrase pair."""
    input:
        dictionaries=joined(
            each(lambda scope: scope.experiment.glossaries, output_of(rules.read_glossary)),
            each(
                lambda scope: [own for own in scope.config.dictionaries if own.dataset],
                output_of(rules.read_wiktionary),
            ),
        ),
        english=when(pivots_through_english, trained_or_shipped("bundle_english", shipped.ENGLISH)),
    output:
        plan.keyed("dictionary_table", "targets.parquet", "pivots.parquet", "pairs.parquet", "senses.parquet"),
    log:
        plan.log("dictionary_table"),
    resources:
        mem_mb=plan.memory(per_megabyte=20),
        runtime=plan.minutes(),
    params:
        function=Function("translation.dictionary.table.dictionary_table", "Give a smaller dictionary"),
        language=setting("language"),
        tokenized=computed(lambda scope: scope.experiment.tokenized),
    run:
        plan.execute(wildcards.key, threads)


DICTIONARY = when(setting("dictionaries"), output_of(rules.dictionary_table))
