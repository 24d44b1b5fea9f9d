PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
CONDA := $(firstword $(shell command -v micromamba; command -v mamba; command -v conda; true))

.PHONY: example test papers figures rankers

example: $(VENV)/installed
	$(BIN)/parapivot run
	@echo 'Synthetic results are in results/example. Try: $(BIN)/parapivot lookup reluctant --lexicon results/example'

test: $(VENV)/installed-test
	$(BIN)/pytest --numprocesses auto --dist worksteal

figures: $(VENV)/installed
	$(BIN)/snakemake figures --cores all

# Trains every ranker and the bundled lexicons into the package, and then measures them. See docs/training.md.
RANKERS := $(BIN)/parapivot run --config workflow/experiments/rankers.yaml
rankers: $(VENV)/installed-parse,pretrained,train
	$(BIN)/python -c 'import en_core_web_sm' 2>/dev/null || $(BIN)/python -m spacy download en_core_web_sm
	$(RANKERS) rankers --out src/parapivot/shipped
	$(RANKERS) swap learned relations substitutes in_sentence multilingual ablation

# spaCy's model is not on PyPI. It comes with the pinned conda environment, or else from spaCy's own releases.
ifdef CONDA
papers: .conda/installed
	.conda/bin/snakemake --cores all --configfile workflow/experiments/papers.yaml
else
papers: $(VENV)/installed-parse
	$(BIN)/python -c 'import en_core_web_sm' 2>/dev/null || $(BIN)/python -m spacy download en_core_web_sm
	$(BIN)/snakemake --cores all --configfile workflow/experiments/papers.yaml
endif

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@

.conda/installed: environment.yml
	rm -rf .conda
	$(CONDA) env create --yes --quiet --prefix ./.conda --file environment.yml
	touch $@
