"""Small games in which the worth of each move can be worked out by hand."""

import statistics
from pathlib import Path

import pytest

import tilewright
from support import PONDS, house_rule, run, run_json, write
from tilewright.native import jit

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("brief_training")]

# Eight turns, with no tiles. In each the player may bet: a roll of `least` or more wins `prize`, or else loses `stake`.
BETS = """
    parameters: {die: "range(1, 6)", least: 6, prize: 30, stake: 1}
    game: {over: turn_number == 8}
    turn: {draw: remove, lay: player may bet}
    actions:
      new bet:
        do: |
          roll die as pips
          player scores prize if pips >= least else -stake
"""
# Of 200 guesses, one pays 40, and only in turn 3. In any turn the player can take 2 instead.
JACKPOT = """
    parameters: {points: 40}
    game: {over: turn_number == 6}
    turn: {draw: remove, lay: player may act}
    actions:
      new guess:
        menu: act
        choose: {figure: "range(1, 200)"}
        do: player scores points if figure == 137 and turn_number == 3 else 0
      new take: {menu: act, do: player scores 2}
"""
# Each player holds a card, unseen by the other. A dare wins 10 if the rival holds a goose, and else loses 20.
DARES = """
    game: {over: turn_number == 2}
    bags: {cards: "copies(6, duck) + copies(2, goose)"}
    hands: {card: {holds: tokens, seen by: owner}}
    turn: {draw: remove, lay: player may dare}
    actions:
      new dare: {do: player scores 10 if goose in card(after(player)) else -20}
    rules:
      new deal:
        when: game starts
        do: |
          for p in players: draw 1 from cards to card(p)
"""
POND_TURNS = ["place bank 0,1 180", "place duck-bank 1,0 0", "place duck-bank 1,-1 180"]


def game(body, turns, more="", players="[Anna, Boris]", name="game.yaml"):
    rules = house_rule(body, PONDS) if body else PONDS
    return write(name, f"record: Test\nrules: {rules}\nplayers: {players}\n{more}\nturns: {turns!r}\n")


def reviewed(*arguments, **options):
    return tilewright.review(game(*arguments, **options), workers=1)


def losses(result):
    return [verdict.loss for verdict in result.turns]


def test_a_missed_40_is_named_first():
    result = reviewed(JACKPOT, ["pass", "take", "pass", "take", "take", "pass"])
    assert losses(result) == pytest.approx([2, 0, 40, 0, 0, 2], abs=0.5)
    assert [(each.turn, each.player, each.played, each.best) for each in result.mistakes[:1]] == [
        (3, 1, "pass", "guess 137")
    ]
    assert sorted(each.turn for each in result.mistakes) == [1, 3, 6]
    assert "The costliest clear mistake: Anna gave up about 40 points in turn 3." in str(result)


def test_the_chances_follow_the_game():
    """Once Anna has missed the 40 points, she is 2 behind for good."""
    result = reviewed(JACKPOT, ["take", "take", "pass", "take", "take", "take"])
    assert [result.chances[turn] for turn in (3, 4, 5, 6)] == [(0, 1)] * 4
    assert (result.winners, result.points_by_rule, result.luck) == ((2,), {"take": [4, 6]}, ())


def test_where_the_lowest_score_wins_points_are_the_mistake():
    lowest = "winners: p for p in players if score(p) == min(score(q) for q in players)"
    result = reviewed(JACKPOT.replace("6}", f"6, {lowest}}}"), ["take", "pass", "guess 137", "pass"])
    assert losses(result) == pytest.approx([2, 0, 40, 0], abs=0.5)


def test_a_good_bet_is_not_blamed_for_losing_and_a_missed_one_is():
    """A bet is worth (30 - 1) / 2, whatever the die then showed."""
    path = game(BETS, ["bet"] * 4 + ["pass"] * 4, "set: {least: 4}\ndraws: {die: [1, 1, 1, 1, 1]}")
    by_turn = zip(*(losses(tilewright.review(path, seed=seed, workers=1)) for seed in range(8)), strict=True)
    means = list(map(statistics.mean, by_turn))
    assert means[:4] == [0] * 4
    assert means[4:] == pytest.approx([14.5] * 4, abs=3)


def test_luck_is_the_roll_less_an_average_one():
    """A 6 is worth 31 - 31/6 more than the average, and any other roll 31/6 less."""
    result = reviewed(BETS, ["bet"] * 4, "draws: {die: [6, 1, 6, 2]}")
    assert result.luck == pytest.approx((2 * 31 * 5 / 6, -2 * 31 / 6), abs=8)
    assert "Anna: very lucky" in str(result)


def test_no_move_is_named_for_noise():
    """A bet is fair, so betting and passing are worth just the same."""
    path = game(BETS, ["bet", "pass"] * 4, "set: {prize: 50, stake: 10}")
    assert [each for seed in range(4) for each in tilewright.review(path, seed=seed, workers=1).mistakes] == []


def test_the_draws_to_come_do_not_sway_a_verdict():
    futures = ["bay, channel, bank", "bank, duck-bank, bay"]
    first, second = (
        reviewed("", POND_TURNS, f"seed: {seed}\ndraws: {{tiles: [bank, duck-bank, duck-bank, {future}]}}")
        for seed, future in enumerate(futures)
    )
    assert first.turns[0].loss > 0  # it could have closed the pond
    assert (first.turns, first.chances, first.luck) == (second.turns, second.chances, second.luck)
    assert reviewed("", POND_TURNS[:1]).turns == first.turns[:1]


def test_a_rivals_hand_does_not_sway_a_verdict():
    """Anna holds a duck, so the odds of a goose are 2 in 7, and a dare costs her 80/7 on average."""
    write("birds.yaml", f"tileset: Birds\nextends: {Path(PONDS).with_name('tiles.yaml')}\nsymbols: {{goose: [goose]}}")
    won, lost = (
        reviewed(f"{DARES}    tiles: ./birds.yaml\n", ["dare"], f"draws: {{cards: [duck, {card}]}}")
        for card in ("goose", "duck")
    )
    assert (won.scores, lost.scores) == ((10, 0), (-20, 0))
    assert won.turns == lost.turns
    assert (won.turns[0].best, won.turns[0].loss) == ("pass", pytest.approx(80 / 7, abs=5))


def test_a_better_move_needs_no_token_that_was_only_guessed():
    body = """
        game: {over: turn_number == 4}
        bags: {coins: "copies(9, duck)"}
        turn: {score: player may spend}
        actions:
          new spend:
            choose: {coin: tokens(player)}
            do: player scores 9
        rules:
          new tip: {when: after place, do: draw 1 from coins to player}
    """
    known = reviewed(body, POND_TURNS[1:], "draws: {tiles: [duck-bank, duck-bank]}")
    guessed = reviewed(body, POND_TURNS[1:])
    assert (losses(known), losses(guessed)) == (pytest.approx([9, 9], abs=0.5), [0, 0])
    assert "does not list the draws from the coins" in str(guessed)


def test_a_reply_is_judged_and_a_secret_is_not():
    body = """
        game: {over: turn_number == 2}
        turn:
          draw: remove
          lay: |
            player may take
            after(player) may take
            player must whisper
        actions:
          new take: {do: player scores 5}
          new whisper:
            seen by: owner
            choose: {figure: "range(1, 3)"}
            do: player scores figure
    """
    result = reviewed(body, ["take; whisper 1"])
    assert [(each.player, each.loss, each.judged) for each in (*result.turns, *result.replies)] == [
        (1, 0, False),
        (2, pytest.approx(5, abs=0.5), True),
    ]
    assert "in secret" in str(result)


def test_one_seed_gives_one_review_on_any_number_of_workers():
    tilewright.play(PONDS, bots="random", seed=1).game.save("whole.yaml")
    alone = tilewright.review("whole.yaml", workers=1)
    assert alone.finished and alone.mistakes
    assert run_json("review", "whole.yaml", "--workers", 3) == {**alone.to_dict(), "exit": 0}
    assert [sum(points) for points in zip(*alone.points_by_rule.values(), strict=True)] == list(alone.scores)
    assert min(losses(alone)) == 0


@pytest.mark.parametrize(("turns", "players"), [([], 2), (POND_TURNS[:1], 1), (POND_TURNS, 3)])
def test_a_game_that_has_barely_begun(turns, players):
    result = reviewed("", turns, players=players)
    assert (len(result.turns), len(result.chances[len(turns)]), result.finished) == (len(turns), players, False)
    assert "The game is not over" in str(result)
    assert "Turn by turn" in result._repr_html_()


def test_without_native_code_it_tells_what_it_can(monkeypatch):
    def unavailable(*_):
        raise jit.Unavailable("not here")

    monkeypatch.setattr(jit, "runtime", unavailable)
    result = reviewed("", POND_TURNS)
    assert (result.points_by_rule, result.chances) == ({"pay-pond": [6, 0]}, {})
    assert not any(verdict.judged for verdict in result.turns)
    assert "need the native engine" in str(result)
    assert "need the native engine" in result._repr_html_()


def test_it_can_be_cancelled():
    def stop(progress):
        if progress.stage == "Judging the moves":
            raise tilewright.Cancelled

    with pytest.raises(tilewright.Cancelled):
        tilewright.review(game("", POND_TURNS), progress=stop)


def test_faults_are_refused_before_any_work():
    result = run_json("review", game("", ["place bank 5,5 0"]))
    assert (result["exit"], result["problems"][0]["line"]) == (1, 5)
    write("page.html", "mine")
    assert run("review", game("", POND_TURNS), "--html", "page.html").exit_code == 1
    assert Path("page.html").read_text() == "mine"


@pytest.mark.xdist_group("browser")
def test_a_friend_steps_through_the_page_offline():
    from playwright.sync_api import expect

    from browsing import CHROMIUM, button, chromium

    if not CHROMIUM:
        pytest.skip("needs Chromium")
    name = "<script>alert(1)</script>"
    assert run("review", game("", POND_TURNS, players=f"['{name}', Boris]"), "--html", "page.html").exit_code == 0
    with chromium() as browser:
        page = browser.new_context(offline=True).new_page()
        happenings = []
        for kind in ("dialog", "pageerror", "console", "requestfailed"):
            page.on(kind, lambda happening: happenings.append(happening))
        page.goto(Path("page.html").resolve().as_uri())
        heading = page.locator("aside h3:visible")
        drawn = page.locator(".game .table [data-steps]:not(.unseen):has(use)")
        expect(heading).to_have_text(f"Turn 3: {name}")
        expect(drawn).to_have_count(4)
        button(page, "Back").click()
        expect(heading).to_have_text("Turn 2: Boris")
        button(page, "Start").click()
        expect(drawn).to_have_count(1)
        page.keyboard.press("ArrowRight")
        expect(heading).to_have_text(f"Turn 1: {name}")
        frame = page.locator(".game .table [data-steps]:not(.unseen):not(:has(use)) > g")
        assert frame.get_attribute("transform").startswith("translate(0 100)")  # the tile at 0,1
        assert (page.locator("script").count(), happenings) == (1, [])
