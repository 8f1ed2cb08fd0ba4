"""Whether a plane separates two classes: `separate`."""
