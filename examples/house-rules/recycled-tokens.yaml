rulebook: Recycled tokens
says: When the bag of tokens runs out, the spent tokens are shuffled into a new one.
extends: safari

procedures:
  draw_tokens(p, number):
    says: ""
    do: |
      repeat number times:
        if len(tokens) == 0: move every animal from box to tokens
        inherited(p, 1)
