# The expansion The Phantom, unofficially. It has no tiles.
rulebook: "Carcassonne: The Phantom"
says: Each player has a phantom, a second piece that can be placed in the same turn.
extends: classic-expandable

parameters:
  phantoms: {value: 1, says: Phantoms for each player}

pieces:
  phantom: {each: phantoms, strength: 1, says: A phantom is a follower like a meeple. It may also be the second piece of your turn.}

groups:
  follower: [phantom]

counters:
  acted_on: 0

turn:
  follow-up:
    says: After your action, you may stand your phantom too.
    do: |
      inherited
      if acted_on == turn_number and follow_up_allowed: player may add-phantom

actions:
  new add-phantom:
    says: Stand your phantom wherever a meeple could now go.
    asks: "You may stand your phantom too."
    tells: "{player} put the phantom on the {segment}."
    choose:
      segment (within a follower's reach): reachable_by(phantom) if phantom of player in player else []
    require:
      the phantom may stand there: can_deploy(phantom, segment)
    do: stand(phantom, segment)

rules:
  new note-action: {when: after act, do: acted_on = turn_number}

invariants:
  no phantom is lost: phantom not in box
