"""Training `swap`: on substitutes that people gave, and then on model-labelled pairs from small corpora."""
