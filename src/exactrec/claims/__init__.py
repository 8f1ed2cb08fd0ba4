"""Each published claim with its checked derivation."""
