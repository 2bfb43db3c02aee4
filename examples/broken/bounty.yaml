# The mistake: a bounty that nobody collects doubles without end.
# `verify` finds: no-rule-fails
rulebook: Bounty
says: Each move of a ranger doubles the bounty, until someone meets a ranger and collects it.
extends: safari

counters:
  bounty: 1
rules:
  new raise-bounty: {when: after move-ranger, do: bounty = 2 * bounty}
  new collect-bounty:
    when: before return-ranger
    do: |
      player scores bounty for "the bounty"
      bounty = 1
