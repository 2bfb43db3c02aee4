"""What the API's operations share, and what only our own front ends need. Any of it may change."""
