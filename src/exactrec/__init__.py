"""An exact-arithmetic verifier and proof companion for linear recognisers."""
