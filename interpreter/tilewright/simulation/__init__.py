"""Playing many games between bots, on threads, processes or a cluster."""
