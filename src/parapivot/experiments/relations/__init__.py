"""Training the model behind `relation`, and measuring it."""
