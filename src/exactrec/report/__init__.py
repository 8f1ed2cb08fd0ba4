"""One document for each kind of result, and the formats made from it."""
