"""The kinds of test. `kind: NAME` is found in the module of that name."""
