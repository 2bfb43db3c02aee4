rulebook: No hint
extends: safari
game:
  hint: 0
