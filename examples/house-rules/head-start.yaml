rulebook: Head start
says: The first seat, a child's, starts with {head_start} points and an extra meeple.
extends: safari or classic

parameters:
  head_start: {value: 10, says: Points that the first player starts with}
pieces:
  meeple: inherited + 1 if seat(player) == 1 else inherited
rules:
  new give-head-start:
    says: ""
    when: game starts
    do: first(players) scores head_start for "a head start"
