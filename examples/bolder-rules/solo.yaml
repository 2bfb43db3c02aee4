rulebook: Solo Safari
says: You lead three crews, which take turns. Your score is that of the crew that is last.
extends: safari
parameters:
  target: {value: 25, says: Points that you need to win}
  meeples: 0
  crew_size: {value: 3, says: Pieces in each crew}
game:
  players: 1
  winners: {value: "players if score(player) >= target else []", says: "You win with {target} points."}
pieces:
  ranger: remove
  guide: {each: crew_size, strength: 1}
  painter: {each: crew_size, strength: 1}
  scout: {each: crew_size, strength: 1}
groups:
  new crew: [guide, painter, scout]
  follower: [guide, painter, scout]
counters:
  earned(kind): {start: 0, says: ""}
define:
  on_duty: {value: "crew[(turn_number - 1) % len(crew)]", says: "The guides, painters and scouts take turns, in that order."}
  lowest: {value: min(earned(c) for c in crew), says: ""}
actions:
  move-ranger: remove
  return-ranger: remove
  dig: remove
  extend: remove
  claim:
    says: Stand a piece of this turn's crew on a trail, bush or baobab of the new tile.
    previews: "With a {on_duty}. Guides have {earned(guide)}, painters {earned(painter)} and scouts {earned(scout)}."
    tells: "{player} put a {on_duty} on the {terrain(feature)}."
    require: {the player has a meeple left: on_duty in player}
    do: move on_duty from player to feature
rules:
  place-rangers: remove
  meet-ranger: remove
  pay-tokens: remove
  pay-trail: {says: "It is worth what the table gives for its species, to a crew that it pays. You may boost it first."}
  pay-bush: {says: "It is worth what a trail would be, and {bird_points} more for each bird."}
  pay-hole: {says: ""}
procedures:
  pay(p, f, amount, why):
    says: Of the crews with the most pieces in a feature, only those that are last, or tied for last, are paid.
    do: |
      let before = lowest
      for c in crew if earned(c) == before and count(c, f) == max(count(other, f) for other in crew): earned(c) += amount
      p scores lowest - before for "the last crew moves on"
  pay_unfinished(f, amount, why): {do: nothing, says: Unfinished features pay nothing.}
reachable:
  two players share a feature: remove
  a meeple is outvoted: remove
  a hole is full: remove
