rule read_judgments:
    """Bring one set of ratings into the common schema."""
    input:
        upstream("read_judgments"),
    output:
        plan.output("read_judgments"),
    log:
        plan.log("read_judgments"),
    resources:
        mem_mb=memory("read_judgments"),
        runtime=minutes("read_judgments"),
    shell:
        RUN


rule rated_phrases:
    """List the rated phrases, whose contexts are then counted."""
    input:
        upstream("rated_phrases"),
    output:
        plan.output("rated_phrases"),
    log:
        plan.log("rated_phrases"),
    localrule: True
    resources:
        mem_mb=memory("rated_phrases"),
        runtime=minutes("rated_phrases"),
    shell:
        RUN


rule score_judgments:
    """Score the rated pairs exactly."""
    input:
        upstream("score_judgments"),
    output:
        plan.output("score_judgments"),
    log:
        plan.log("score_judgments"),
    threads: cores("score_judgments")
    resources:
        mem_mb=memory("score_judgments"),
        runtime=minutes("score_judgments"),
    shell:
        RUN


rule chan_tables:
    """Chan et al.'s Tables 3 to 6, Figure 2 and their claims."""
    input:
        upstream("chan_tables"),
    output:
        plan.output("chan_tables"),
    log:
        plan.log("chan_tables"),
    resources:
        mem_mb=memory("chan_tables"),
        runtime=minutes("chan_tables"),
    shell:
        RUN


rule chan_examples:
    """Their Tables 1, 2 and 7, Figure 1, antonyms and the error of LSH."""
    input:
        upstream("chan_examples"),
    output:
        plan.output("chan_examples"),
    log:
        plan.log("chan_examples"),
    threads: cores("chan_examples")
    resources:
        mem_mb=memory("chan_examples"),
        runtime=minutes("chan_examples"),
    shell:
        RUN


rule mipa_tables:
    """MIPA's rankings, correlations and examples."""
    input:
        upstream("mipa_tables"),
    output:
        plan.output("mipa_tables"),
    log:
        plan.log("mipa_tables"),
    threads: cores("mipa_tables")
    resources:
        mem_mb=memory("mipa_tables"),
        runtime=minutes("mipa_tables"),
    shell:
        RUN


rule mipa_sts:
    """MIPA's test on sentence similarity."""
    input:
        upstream("mipa_sts"),
    output:
        plan.output("mipa_sts"),
    log:
        plan.log("mipa_sts"),
    threads: cores("mipa_sts")
    resources:
        mem_mb=memory("mipa_sts"),
        runtime=minutes("mipa_sts"),
    shell:
        RUN


rule rated_features:
    """The ranker's corpus features for the rated pairs."""
    input:
        upstream("rated_features"),
    output:
        plan.output("rated_features"),
    log:
        plan.log("rated_features"),
    threads: cores("rated_features")
    resources:
        mem_mb=memory("rated_features"),
        runtime=minutes("rated_features"),
    shell:
        RUN


rule encode_rated:
    """Encode the rated phrases with the pretrained models."""
    input:
        upstream("encode_rated"),
    output:
        plan.output("encode_rated"),
    log:
        plan.log("encode_rated"),
    threads: cores("encode_rated")
    resources:
        mem_mb=memory("encode_rated"),
        runtime=minutes("encode_rated"),
    shell:
        RUN


rule train_ranker:
    """Cross-validate the ranker, and train it on all ratings."""
    input:
        upstream("train_ranker"),
    output:
        plan.output("train_ranker"),
    log:
        plan.log("train_ranker"),
    threads: cores("train_ranker")
    resources:
        mem_mb=memory("train_ranker"),
        runtime=minutes("train_ranker"),
    shell:
        RUN


rule sweep_table:
    """Compare the variants of a sweep."""
    input:
        upstream("sweep_table"),
    output:
        plan.output("sweep_table"),
    log:
        plan.log("sweep_table"),
    resources:
        mem_mb=memory("sweep_table"),
        runtime=minutes("sweep_table"),
    shell:
        RUN
