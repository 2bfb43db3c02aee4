"""A bot of your own. Try: tilewright simulate safari --bots examples/cautious_bot.py,random --games 10"""


def choose(game, chance):
    """Of a few moves, the one that pays most at once. `game` is this player's view, and `chance` a random.Random."""

    def points_after(move):
        trial = game.copy()
        trial.play(move)
        return trial.scores[game.player - 1]

    moves = game.legal_moves()
    return max(chance.sample(moves, min(5, len(moves))), key=points_after)
