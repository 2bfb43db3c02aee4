"""Load a house rule, search for a game that breaks it, compare it with Safari, and plot the scores."""

import sys
from pathlib import Path

import matplotlib.pyplot as plt

import tilewright

bots = sys.argv[1] if len(sys.argv) > 1 else "trained"  # "greedy" is the quick look
rule = tilewright.load(Path(__file__).parent / "house-rules" / "short-game.yaml")
verified = tilewright.verify(rule, games=2000)
print(verified.headline)

if verified.ok:
    compared = tilewright.compare("safari", rule, games=200, bots=bots)
    print(*compared.verdict, sep="\n")
    score = compared.metrics["mean_score"]
    plt.bar([compared.a, compared.b], [score.a, score.b])
    plt.ylabel(score.label)
    plt.savefig("scores.png")
