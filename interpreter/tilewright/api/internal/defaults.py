"""The defaults that a front end shows or passes on. Importing them loads nothing heavy."""

from tilewright.verification import budget, counterexamples

SEARCH_GAMES = budget.GAMES
SEARCH_SECONDS = budget.SECONDS
SAVED_FAILURES = counterexamples.USUAL_FOLDER
