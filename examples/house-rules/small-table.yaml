rulebook: Small table
says: The map stays within {table_size} by {table_size} squares.
extends: safari or classic

parameters:
  table_size: {value: 9, says: Squares along each side of the table}
actions:
  place:
    require:
      new the map stays on the table: |
        all(abs(x(s) - x(square)) < table_size and abs(y(s) - y(square)) < table_size for s in laid)
