"""Factor reduction: `factors`."""
