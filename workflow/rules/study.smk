rule draw_sample:
    """Draw the phrases, sentences and candidates of a new judgment study."""
    input:
        sources=in_outside_text(sources(sampling_methods)),
        tokens=joined(each_bitext(shards_of(rules.tokenise_bitext))),
    output:
        plan.keyed("draw_sample", "sample.tsv"),
    log:
        plan.log("draw_sample"),
    threads: plan.all_cores_if_large
    resources:
        mem_mb=plan.memory(),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.study.sampling.draw_sample", SMALLER_TABLE),
        scoring=in_outside_text(scoring(sampling_methods)),
        study=setting("study"),
        max_length=setting("phrases.max_length"),
        parsed_share=setting("syntax.share"),
        seed=setting("seed"),
    run:
        plan.execute(wildcards.key, threads)


rule task_sheets:
    """Write blind sheets for raters."""
    input:
        samples=required(
            each(studies, file(SAMPLE)),
            "No entry of `judgments` has a `sample`.",
            "Draw one with the target `sample`.",
        ),
        bitexts=bitext_folders(),
        rated=when(has_rated_pairs, ratings_for("pairs")),
        substitutions=when(judged_substitutions, dataset("substitution-judgments", "judgments")),
    output:
        plan.keyed("task_sheets"),
    log:
        plan.log("task_sheets"),
    resources:
        mem_mb=plan.memory(per_megabyte=5),
        runtime=plan.minutes(),
    params:
        function=Function("experiments.study.tasks.task_sheets"),
        seed=setting("seed"),
    run:
        plan.execute(wildcards.key, threads)
