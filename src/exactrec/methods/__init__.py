"""The searches and computations. They do no input or output and hold no wording."""
