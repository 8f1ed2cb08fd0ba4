"""Linear inequalities by residual elimination: `solve`."""
