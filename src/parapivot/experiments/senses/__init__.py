"""Making what English `substitute` knows of senses: their inventory, a tagger, and how to choose among them."""
