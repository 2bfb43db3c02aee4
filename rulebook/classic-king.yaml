# The expansion King & Robber, unofficially.
rulebook: "Carcassonne: King & Robber"
extends: classic-expandable
tiles: classic-king

parameters:
  kings: 1
  robbers: 1
  title_points: 1               # at the end, for each completed city or road
  # The usual variants pay in one of these ways instead.
  card_points: 0                # at the end, for each title
  both_cards_points: 0          # more, for holding both
  running_points: 0             # during the game, whenever a city or road is completed

pieces:
  king: {shared: kings, says: Whoever completes the largest city so far takes the king.}
  robber: {shared: robbers, says: Whoever completes the longest road so far takes the robber.}

counters:
  record_size(terrain): {start: 0, says: ""}
  record_holder(terrain): {start: nobody, says: ""}

define:
  title_for(t): {value: king if t == city else robber, says: ""}
  subjects(t): {value: count(completed(f) and pays(f) for f in features(t)), says: ""}

rules:
  new note-record:
    says: A feature takes a title only if it has more tiles than any before. It need not be yours.
    when: city or road completed
    if: pays(it)
    do: |
      for p in players if title_for(terrain(it)) in p: p scores running_points for "the {title_for(terrain(it))}"
      if size(it) > record_size(terrain(it)):
        record_size(terrain(it)) = size(it)
        record_holder(terrain(it)) = active
  new hand-over-titles:
    says: ""
    when: turn ends
    do: |
      for t in [city, road] if record_holder(t) == active:
        move every title_for(t) from box to active
        for p in players if p != active: move every title_for(t) from p to active
  new pay-titles:
    says: The king scores {title_points} for each completed city, and the robber {title_points} for each completed road.
    when: game ends
    do: |
      for p in players:
        if king in p: p scores card_points + title_points * subjects(city) for "the king"
        if robber in p: p scores card_points + title_points * subjects(road) for "the robber"
        if king in p and robber in p: p scores both_cards_points for "both the king and the robber"

invariants:
  the king goes with the first city: {after turn: kings == 0 or (king in box) == (subjects(city) == 0)}
  the robber goes with the first road: {after turn: robbers == 0 or (robber in box) == (subjects(road) == 0)}
