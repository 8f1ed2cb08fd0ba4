"""The model of a document, and the formats made from it. It names no subject."""
