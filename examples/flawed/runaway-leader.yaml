rulebook: The rich get richer
says: A player who starts a turn in the lead scores {dividend}. The flaw is a runaway leader.
extends: ../ponds/rules.yaml

parameters:
  dividend: {value: 2, says: Points for starting a turn in the lead}
rules:
  new pay-dividend:
    when: turn starts
    if: all(score(player) > score(p) for p in players if p != player)
    do: player scores dividend for "leading"
