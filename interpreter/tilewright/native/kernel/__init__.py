"""What is the same for every rulebook, in the subset of Python that translate.py takes."""
