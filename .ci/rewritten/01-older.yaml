rulebook: Older tiles only
extends: safari
counters:
  old_corners(point): 0
actions:
  claim:
    choose: {feature: f for f in features if terrain(f) != hole and not completed(f) and any(s != new_tile for s in squares(f))}
  dig:
    require: {new an older tile has a savanna corner there: point not in points(new_tile) or old_corners(point) > 0}
rules:
  new note-corners: {when: before place, do: "for pt in points(square): old_corners(pt) = corners(savanna, pt)"}
