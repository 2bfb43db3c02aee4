record: The bag holds 50 tokens
rules: safari
players: 2
set: {starting_tokens: 30}
turns: []
expect:
  final: [30, 20]
