
# Say only what differs from the game above. Ctrl+Space lists what can be written.
# To change a number, name it under `parameters`.
# To add a rule or an action, write `new` before its name:
#
# rules:
#   new big-finish:
#     when: feature completed
#     if: size(it) >= 5
#     do: player scores 2 for "a big one"
# actions:
#   new gift:
#     menu: act
#     choose:
#       friend: p for p in players if p != player
#     do: friend scores 1

