# The expansion Hills & Sheep, unofficially.
rulebook: "Carcassonne: Hills & Sheep"
says: Shepherds gather sheep, hills break ties, and vineyards raise a monastery's worth.
extends: classic-expandable
tiles: classic-hills

parameters:
  shepherds: {value: 1, says: Shepherds for each player}
  hills: {value: true, says: Hills break ties}
  hills_add_up: {value: false, says: "In a tie, more followers on hills beat fewer"}
  vineyard_points: {value: 3, says: Points for each vineyard around a completed monastery}
  vineyards_help_gardens: {value: false, says: Vineyards count for gardens too}

pieces:
  shepherd: {each: shepherds, says: A shepherd goes to a field that has none. He is no follower. Draw a token for him at once.}

groups:
  prey: [shepherd]

bags:
  flock:
    says: Tokens with 1, 2, 3 or 4 sheep, and two wolves. A wolf sends a field's shepherds home with nothing.
    holds: copies(4, sheep1) + copies(5, sheep2) + copies(5, sheep3) + copies(2, sheep4) + copies(2, wolf)

counters:
  buried: 0  # Nobody sees a tile under a hill. So it can stay in the bag, and never be drawn

define:
  tiles_left: {value: "inherited - min(buried, len(tiles))", says: Tiles under hills are never drawn.}
  may_stand(k, s): terrain(s) == field and shepherd not in feature(s) if k == shepherd else inherited
  folds(f): s for s in stands_of(shepherd) if feature(s) == f
  heads(f): sum(position(t, sheep) + 1 for s in folds(f) for t in tokens(square(s)))
  on_hills(p, f): sum(count(follower of p, s) for s in occupied if feature(s) == f and hill in square(s))
  height(p, f): on_hills(p, f) if hills_add_up else min(1, on_hills(p, f))
  leaders(f):
    says: In a tie for a feature, those with a follower on a hill win.
    value: p for p in inherited if not hills or all(q == p or height(p, f) >= height(q, f) for q in inherited)
  extra_worth(f):
    says: A completed monastery pays {vineyard_points} more for each vineyard around it.
    value: |
      inherited + (vineyard_points * count(vineyard in sq for sq in around(first(squares(f))))
                   if completed(f) and (terrain(f) == monastery or vineyards_help_gardens and terrain(f) == garden) else 0)

turn:
  new tend-flocks:
    says: If your tile extends your shepherd's field, grow the flock or gather it. A field that is closed is gathered.
    after: aftermath
    do: |
      for f in features(new_tile) if shepherd of player in f:
        if any(square(s) == new_tile for s in folds(f)): graze(f)
        else: player must grow-flock(f) or gather-flock(f)
      for f in claimed if shepherd in f and open_sides(f) == 0: gather(f)

actions:
  new grow-flock:
    says: Draw another token for the flock.
    asks: "Your tile extends your shepherd's field. Grow the flock and risk a wolf, or gather it. Sheep so far: {heads(feature)}."
    tells: "{player} drew a token for the flock."
    given: {feature: feature}
    do: graze(feature)
  new gather-flock:
    says: Each player with a shepherd in the field scores all its sheep, and takes him back.
    previews: "Points: {heads(feature)}"
    tells: "{player} gathered the flock."
    given: {feature: feature}
    do: gather(feature)

procedures:
  deal(pile): "if tiles_left > 0: inherited"
  graze(f): |
    let fold = square(first(s for s in folds(f) if shepherd of player in s))
    draw 1 from flock to fold
    if wolf in fold: scatter(f)
  gather(f): |
    for p in owners(f) if shepherd of p in f: p scores heads(f) for "{f}: a flock of {heads(f)}"
    scatter(f)
  scatter(f): "for s in folds(f): send_home([shepherd], s)"

rules:
  new bury-tile:
    says: The next tile goes under a hill, unseen, and stays there.
    when: after place
    if: hills and hill in tile and len(tiles) > buried
    do: buried += 1
  new return-tokens: {when: after send, if: kind(m) == shepherd, do: "move every sheep + [wolf] from square(s) to flock"}

invariants:
  the wolves go back in the bag: count(wolf, flock) == 2
  every sheep has a shepherd: len(flock) + sum(count(sheep, square(s)) for s in stands_of(shepherd)) == 18
