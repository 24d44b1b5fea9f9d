# The versions that made results/papers/. `make papers` creates this environment if it finds conda or mamba.
name: parapivot
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - spacy-model-en_core_web_sm=3.8.0
  - pip:
      - snakemake==9.27.2
      - spacy==3.8.21
      - numpy==2.4.6
      - numba==0.68.1
      - scipy==1.17.1
      - pandas==3.1.2
      - pyarrow==27.0.0
      - matplotlib==3.11.2
      - lightgbm==4.7.0
      - onnxruntime==1.32.0
      - tokenizers==1.0.1
      - regex==2026.12.23
      - wordfreq==3.1.1
      - --editable .[parse,pretrained,train]
