"""The derivations: a module for each group of claims, and the data that they use.

A claim's docstring gives the statement, and its body yields the steps that are
checked. `exactrec.claims.steps` describes the form.
"""
