"""Rule sheets, cards and kits. docs/cards.md says what they hold.

`teller` makes a `Sheet` of a program, `card` keeps what differs from another's, and `formats` and `pdf` write one out.
A rule with no sentence is simplified by `terms`, and put into words by `effect_words` and `formula_words`.
Every word of our own is in `phrases`, and every noun of the game comes from `words.Nouns`.
"""
