PARSER = computed(lambda scope: scope.experiment.parser)


rule parse:
    """Find the constituents of one shard with spaCy."""
    input:
        tokens=shard_of(rules.tokenise_bitext),
    output:
        plan.keyed("parse", "constituents.parquet"),
    log:
        plan.log("parse"),
    resources:
        mem_mb=plan.memory(per_megabyte=60),
        runtime=plan.minutes(per_megabyte=0.5),
    params:
        function=Function("corpus.parse.jobs.parse"),
        parser=PARSER,
        share=setting("syntax.share"),
    run:
        plan.execute(wildcards.key, threads)


rule import_trees:
    """Find the constituents of one shard in the user's trees."""
    input:
        tokens=shard_of(rules.tokenise_bitext),
        lines=output_of(rules.read_annotations, file=entry("trees")),
        trees=file(entry("trees")),
    output:
        plan.keyed("import_trees", "constituents.parquet"),
    log:
        plan.log("import_trees"),
    resources:
        mem_mb=plan.memory(per_megabyte=60),
        runtime=plan.minutes(),
    params:
        function=Function("corpus.parse.jobs.import_trees"),
    run:
        plan.execute(wildcards.key, threads)
