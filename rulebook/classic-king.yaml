# The expansion King & Robber, unofficially.
rulebook: "Carcassonne: King & Robber"
says: Titles go to those who complete the largest city and the longest road.
extends: classic-expandable
tiles: classic-king

parameters:
  kings: {value: 1, says: Kings}
  robbers: {value: 1, says: Robbers}
  title_points: {value: 1, says: "Points for a title at the end, for each completed city or road"}
  # The usual variants pay in one of these ways instead.
  card_points: {value: 0, says: Points for each title at the end}
  both_cards_points: {value: 0, says: Further points for holding both titles}
  running_points: {value: 0, says: Points for a title whenever a city or road is completed}

pieces:
  king: {shared: kings, says: Whoever completes the largest city so far takes the king.}
  robber: {shared: robbers, says: Whoever completes the longest road so far takes the robber.}

counters:
  largest(terrain): 0
  size_to_beat(terrain): 0

define:
  title(t): king if t == city else robber
  subjects(t): count(completed(f) and pays(f) for f in features(t))

rules:
  new measure-up:
    when: city or road completed
    if: pays(it)
    do: |
      largest(terrain(it)) = max(largest(terrain(it)), size(it))
      for p in players if title(terrain(it)) in p: p scores running_points for "the {title(terrain(it))}"
  new hand-over-titles:
    says: You take a title if you completed a city or road with more tiles than any before. It need not be yours.
    when: turn ends
    do: |
      for t in [city, road] if largest(t) > size_to_beat(t):
        size_to_beat(t) = largest(t)
        move every title(t) from box to active
        for p in players if p != active: move every title(t) from p to active
  new pay-titles:
    says: The king scores {title_points} for each completed city, and the robber {title_points} for each completed road.
    when: game ends
    do: |
      for t in [city, road]:
        for p in players if title(t) in p: p scores card_points + title_points * subjects(t) for "the {title(t)}"
      for p in players if king in p and robber in p: p scores both_cards_points for "both the king and the robber"

invariants:
  a title goes with the first city or road: {after turn: "all(subjects(t) == 0 for t in [city, road] if title(t) in box)"}
