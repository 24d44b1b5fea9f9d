# Wires for the papers, the sweeps and the targets.


def chan_methods(scope):
    pivoting = ["bip", "syntbip"] if "syntbip" in scope.experiment.methods else ["bip"]
    return [*pivoting, "monods", *scope.experiment.own_methods]


def first_bitext(wire):
    return for_entry(lambda scope: scope.experiment.corpora[0], wire)


def antonyms(scope):
    name = scope.config.evaluation.antonyms
    return name and follow(WORDNET if name == "wordnet" else dataset(name, "antonyms"), scope)


def mipa_methods(scope):
    return ["bip", "bip_kn", "ppdb", "pmi", "cos", "mipa", *scope.experiment.own_methods]


def whole_dataset(name):
    return computed(lambda scope: {role: follow(dataset(name, role), scope) for role in CATALOGUE[name].files})


def swept_methods(scope):
    """`learned` has seen the rated pairs and `swap` those of SWORDS dev, so ratings cannot evaluate them."""
    return [name for name in scope.experiment.methods if name not in ("learned", "swap")]


def measured(scope):
    """What a variant is measured on."""
    ratings = output_of(rules.score_judgments, methods=swept_methods)
    lists = output_of(rules.score_lists, development=setting("sweep.development"))
    wire = record(
        ratings=when(scope.config.judgments or not scope.config.sweep.whole_lists, ratings),
        lists=when(scope.config.sweep.whole_lists, lists),
    )
    return follow(wire, scope)


def report_labels(wildcards):
    return {"Result": label(wildcards.name), "Kind": "table" if wildcards.ending == "html" else "figure"}


def rendered(report, *tables):
    return output_of(rules.render, tables=record(**{report: joined(*tables)}))


def usual_targets(scope):
    sweep = scope.config.sweep
    return ["sweep"] if sweep.grid or sweep.variants else ["lexicon", *scope.config.reports]
