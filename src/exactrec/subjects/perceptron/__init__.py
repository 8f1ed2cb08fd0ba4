"""The perceptron rule: `train` and `sweep`."""
