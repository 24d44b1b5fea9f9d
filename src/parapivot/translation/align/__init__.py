"""Word alignment: Model 1 and an HMM in each direction, trained to agree (Liang et al. 2006)."""
