"""Tables, systems, settings and results, in and out."""
