"""The parts of the native engine that are the same for every rulebook, in the subset of Python that translate.py takes."""
