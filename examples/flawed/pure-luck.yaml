rulebook: Duck race
says: Ponds pay nothing, and each turn scores a roll of the die. The flaw is that the game is pure luck.
extends: ../ponds/rules.yaml

waive: unused-word
parameters:
  die: {value: [1, 2, 3, 4, 5, 6], says: Faces of the die}
rules:
  pay-pond: remove
  new race:
    when: turn ends
    do: |
      roll die as pips
      player scores pips for "the race"
