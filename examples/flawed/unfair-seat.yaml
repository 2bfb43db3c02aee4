rulebook: Home advantage
says: The first seat starts with {home_points} points. The flaw is an unfair seat.
extends: ../ponds/rules.yaml

parameters:
  home_points: {value: 5, says: Points that the first player starts with}
rules:
  new home-advantage:
    when: game starts
    do: first(players) scores home_points for "playing at home"
