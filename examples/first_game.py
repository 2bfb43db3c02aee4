"""Play Safari from Python, always taking the move that would leave the best lead, and look at the board's graph."""

import random

import networkx as nx

import tilewright

MOVES_TRIED = 8


def lead_after(game, move):
    trial = game.view(move.player)  # a plain copy would know the draws to come
    trial.play(move)
    scores = list(trial.final_scores())
    return scores.pop(move.player - 1) - max(scores)


game = tilewright.load("safari", parameters={"ranger_points": 5}).new_game(players=2, seed=1)
chance = random.Random(1)
while not game.finished:
    moves = game.legal_moves()
    tried = chance.sample(moves, min(MOVES_TRIED, len(moves)))
    game.play(max(tried, key=lambda move: lead_after(game, move)))

best = max(game.events, key=lambda event: event.points)
print(f"Scores {game.scores}, won by {game.winners}")
print(f"The best shot: {best.points} to player {best.player} for {best.why}")

graph = game.graph()
largest = max(nx.connected_components(graph), key=len)
print(f"The largest feature is a {graph.nodes[min(largest)]['terrain']} of {len(largest)} segments")
