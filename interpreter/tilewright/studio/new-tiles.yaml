
# To play with these tiles, write `tiles:` and this file's name in a house rule.
# Each line below is `ID: COUNT x FACE`. A number alone changes an inherited tile's count.
tiles:
