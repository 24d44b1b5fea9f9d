RESAMPLING = record(resamples=setting("evaluation.resamples"), seed=setting("seed"))
SAMPLE = computed(lambda scope: scope.experiment.sample_of(scope.entry))
RATER = computed(lambda scope: "synthetic" if scope.entry.dataset == "example" else scope.entry.rater)


rule read_public_ratings:
    """Bring a public set of ratings into the common schema."""
    input:
        file=dataset(entry("dataset"), entry("set")),
    output:
        plan.keyed("read_public_ratings", "judgments.parquet"),
    log:
        plan.log("read_public_ratings"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.judgments.jobs.read_public_ratings"),
        dataset=entry("dataset"),
        name=computed(set_name),
        rater=RATER,
        language=setting("language"),
        tokenized=computed(lambda scope: scope.experiment.tokenized),
        parser=when(needs_parser, PARSER),
    run:
        plan.execute(wildcards.key, threads)


rule read_study:
    """Bring a study's filled sheets into the common schema."""
    input:
        sample=file(SAMPLE),
        sheets=when(entry("dataset"), joined(dataset("example", "sheet")), otherwise=file(entry("sheets"))),
        bitexts=bitext_folders(parsed=given("parsed")),
    output:
        plan.keyed("read_study", "judgments.parquet", "agreement.parquet", "found.parquet"),
    log:
        plan.log("read_study"),
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.judgments.jobs.read_study"),
        name=entry("name"),
        rater=RATER,
    run:
        plan.execute(wildcards.key, threads)


rule rated_phrases:
    """List the rated phrases, whose contexts are then counted."""
    input:
        judgments=given("judgments"),
    output:
        plan.keyed("rated_phrases", "phrases.parquet"),
    log:
        plan.log("rated_phrases"),
    resources:
        mem_mb=plan.memory(per_megabyte=0),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.judgments.phrases.rated_phrases"),
    run:
        plan.execute(wildcards.key, threads)


RATED_PHRASES = output_of(rules.rated_phrases, judgments=all_ratings(given("methods")))
RATED_CONTEXTS = when(needs(given("methods"), "text"), output_of(rules.contexts, phrases=RATED_PHRASES))
OUTSIDE_CONTEXTS = varied(
    {"contexts.from_bitexts": False},
    record(unigrams=output_of(rules.unigrams), contexts=output_of(rules.contexts, phrases=RATED_PHRASES)),
)


rule score_judgments:
    """Score the rated pairs exactly."""
    input:
        judgments=all_ratings(given("methods")),
        sources=sources(given("methods"), contexts=RATED_CONTEXTS),
        outside=when(given("outside"), OUTSIDE_CONTEXTS),
    output:
        plan.keyed("score_judgments", "scored.parquet", "coverage.parquet"),
    log:
        plan.log("score_judgments"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.judgments.scoring.score_judgments", SMALLER_TABLE),
        scoring=scoring(given("methods")),
        tops=record(bip=setting("study.bip_top"), syntbip=setting("study.syntbip_top")),
    run:
        plan.execute(wildcards.key, threads)
