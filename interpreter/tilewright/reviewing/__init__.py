"""Looking back on one game: chances of winning, luck, and the moves that cost most. docs/review.md has the method."""
