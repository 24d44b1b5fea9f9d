RESAMPLING = record(resamples=setting("evaluation.resamples"), seed=setting("seed"))
SAMPLE = computed(lambda scope: scope.experiment.sample_of(scope.entry))
RATER = computed(lambda scope: "synthetic" if scope.entry.dataset == "example" else scope.entry.rater)


def needs_parser(scope):
    """The labels of a set's sentences can be compared with the bitexts' only if spaCy gave those."""
    has_trees = all(corpus.trees for corpus in scope.experiment.corpora)
    has_sentences = scope.entry.dataset in ("swords", "substitution-judgments")
    return has_sentences and scope.given.get("parsed") and not has_trees


def judged_substitutions(scope):
    return [entry for entry in scope.config.judgments if entry.dataset == "substitution-judgments"]


def set_name(scope):
    """That data set has only one."""
    return scope.entry.dataset if scope.entry in judged_substitutions(scope) else scope.entry.name


rule read_public_ratings:
    """Bring a public set of ratings into the common schema."""
    input:
        file=dataset(entry("dataset"), entry("set")),
    output:
        plan.keyed("read_public_ratings", "judgments.parquet"),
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
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.judgments.jobs.read_study"),
        name=entry("name"),
        rater=RATER,
    run:
        plan.execute(wildcards.key, threads)


def ratings(parsed=False):
    """Of one entry of `judgments`."""
    study, public = output_of(rules.read_study, parsed=parsed), output_of(rules.read_public_ratings, parsed=parsed)
    return when(SAMPLE, study, otherwise=public)


def ratings_for(role):
    """Those that `evaluation.pairs` or `evaluation.lists` names."""
    return for_entry(lambda scope: scope.experiment.judgments_for(role), ratings())


def all_ratings(methods):
    listed = each(lambda scope: scope.config.judgments, ratings(parsed=needs(methods, "labelled")))
    return required(listed, "There are no `judgments` to evaluate against.", "List some in the config.")


rule rated_phrases:
    """List the rated phrases, whose contexts are then counted."""
    input:
        judgments=given("judgments"),
    output:
        plan.keyed("rated_phrases", "phrases.parquet"),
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
