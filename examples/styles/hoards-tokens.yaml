style: Hoards tokens
says: A Safari player who parts with a token only for a good deal more than it is worth.
values: 4 * len(tokens(player))
