
# Each line under `tiles` is `ID: COUNT x FACE`. A number alone changes how many there are of an inherited tile.
tiles:
