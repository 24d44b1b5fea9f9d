"""The public data sets, and the bundled synthetic example."""
