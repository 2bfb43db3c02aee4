"""The operations that only the studio needs. They know nothing of its requests, routes or folder."""
