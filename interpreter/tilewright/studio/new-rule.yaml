
# Say only what differs from the game above. Ctrl+Space lists what can be written.
# To change a number, name it under `parameters`.
# To add a rule, write `new` before its name:
#
# rules:
#   new big-finish:
#     when: feature completed
#     if: size(it) >= 5
#     do: player scores 2 for "a big one"

