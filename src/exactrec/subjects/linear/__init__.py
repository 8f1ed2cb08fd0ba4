"""What the subjects about planes and weights share."""
