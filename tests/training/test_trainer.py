import pickle
import threading

import numpy as np
import pytest

from support import HOUSE_RULES, PONDS, house_rule, run, run_json
from tilewright.bots.builtin import built_in, native_seats
from tilewright.engine.randomness import Stream
from tilewright.engine.state import Setup
from tilewright.native.instance import NativeRules
from tilewright.native.lockstep import Lockstep
from tilewright.reading.cache import cache_folder
from tilewright.reading.problems import Span
from tilewright.records.files import open_program
from tilewright.simulation.job import Simulation
from tilewright.training import trainer as training
from tilewright.training.store import Contest
from tilewright.training.trainer import Trainer, with_model

pytestmark = pytest.mark.usefixtures("brief_training")


def numbers_of(model):
    layers = [layer for network in model.networks.values() for layer in network.layers]
    return np.concatenate([each.ravel() for each in (*layers, model.cue_weights, model.utility)]).tolist()


def trained(rules=PONDS, players=2, **settings):
    """Its weights, and how many rounds it had to train for."""
    totals = [0]
    trainer = Trainer(**{"progress": lambda _, total: totals.append(total), **settings})
    return numbers_of(trainer.models(open_program(str(rules)), players, [0])[0]), totals[-1]


def forget():
    for path in cache_folder().glob("*.model"):
        path.unlink()


@pytest.fixture
def own_models(monkeypatch, tmp_path):
    """A cache with no bots in it. Compiled code is borrowed from the shared one."""
    NativeRules(open_program(PONDS))
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(tmp_path / "cache"))


@pytest.mark.slow
def test_one_seed_gives_one_bot_on_any_number_of_workers(own_models):
    alone, _ = trained(workers=1)
    forget()
    assert trained(workers=3)[0] == alone
    assert trained(seed=1)[0] != alone


def test_many_workers_start_few_threads(own_models):
    """Each thread keeps tens of megabytes. Eight play and learn, for two trainings at once."""
    counts = [threading.active_count()]
    trainer = Trainer(workers=64, progress=lambda *_: counts.append(threading.active_count()))
    trainer.models(open_program(PONDS), 2, range(4))
    assert 2 <= max(counts) - counts[0] <= 8 + 2


def test_a_bot_is_kept_by_the_content_of_its_rules_and_the_number_of_players(own_models):
    assert trained()[1] == 6
    assert trained()[1] == 0
    assert trained(house_rule("parameters: {new bonus: 1}", PONDS))[1] == 2
    assert trained(house_rule("parameters:\n  new bonus: 1  # the same", PONDS, "elsewhere.yaml"))[1] == 0
    assert trained(house_rule("parameters: {new bonus: 2}", PONDS))[1] == 2
    assert trained(players=3)[1] == 6


def test_a_damaged_cache_costs_only_time(own_models):
    weights, _ = trained()
    files = sorted(cache_folder().glob("*.model"))
    whole = files[0].read_bytes()
    for path, content in zip(files, [whole[:-9], whole, b""], strict=True):
        path.write_bytes(content)
    assert trained() == (weights, 6)


def test_a_training_that_is_stopped_keeps_its_stages_and_ends_as_the_same_bot(own_models):
    weights, _ = trained()
    forget()

    def stop(done, _):
        if done >= 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trained(progress=stop)
    again, rounds = trained()
    assert again == weights
    assert rounds <= 4


def test_the_hint_and_the_measures_do_not_sway_it():
    body = "game: {hint: 9 * score(player)}\nmeasures: {lakes: len(features(pond))}"
    assert trained(house_rule(body, PONDS))[0] == trained()[0]


def test_a_bot_travels_with_its_games():
    program = open_program(PONDS)
    here = Simulation(program, Trainer().seated(program, [built_in("trained:8")] * 2), 5, NativeRules(program))
    assert pickle.loads(pickle.dumps(here)).play(range(5)) == here.play(range(5))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["trained", "trained:24"])
def test_what_it_cannot_see_does_not_sway_it(name):
    program = open_program(str(HOUSE_RULES / "hand-of-three.yaml"))
    bot = with_model(built_in(name), Trainer().models(program, 2, [0])[0])
    worlds = []
    for seed, other, later in [(1, "cap-M cap-G cap-Z end-Z", "lion"), (2, "baobab end-E bend-G band-L", "zebra")]:
        draws = {"tiles": f"cap-baobab-L band-G bend-baobab-M {other}", "tokens": f"lion zebra monkey giraffe {later}"}
        script = {bag: tuple((thing, Span("")) for thing in things.split()) for bag, things in draws.items()}
        worlds.append(Lockstep(NativeRules(program), Setup(program, 2, seed, script), native_seats([bot] * 2)))
    for seed in range(6):
        one, other = (bot.choose(match, Stream(seed)) for match in worlds)
        assert one == other


@pytest.mark.parametrize(("won", "plays"), [(0.4, "greedy"), (0.52, "trained")])
def test_a_bot_that_does_not_beat_greedy_is_owned_up_to(own_models, monkeypatch, won, plays):
    monkeypatch.setattr(training, "hold_contest", lambda *_: Contest(400, won, 0.5))
    told = []
    seats = Trainer(tell=told.append).seated(open_program(PONDS), [built_in("trained"), None])
    assert [seats[0].name, seats[1]] == [plays, None]
    assert "did not clearly beat greedy" in told[-1]
    assert f"it won {won:.0%}, and greedy 50%" in told[-1]


def test_without_native_code_greedy_plays_and_is_named():
    call = "simulate", PONDS, "--bots", "trained", "--games", 1, "--engine", "reference"
    assert "Trained bots need the native engine" in run(*call).stderr
    assert {each["bot"] for each in run_json(*call)["seats"]} == {"greedy"}


def test_a_rule_that_fails_is_reported_at_its_line():
    rules = house_rule("rules:\n  new odd: {when: turn ends, do: player scores 1 / (turn_number - 3)}", PONDS)
    result = run_json("simulate", rules, "--bots", "trained", "--games", 2)
    assert (result["exit"], result["problems"][0]["line"]) == (1, 4)


def test_a_definition_that_fails_where_the_rules_never_ask_it_stops_no_game():
    body = """
    define: {share(p): 12 / score(p)}
    rules:
      new tithe: {when: turn ends, if: score(player) > 0, do: player scores share(player)}
    """
    assert run_json("simulate", house_rule(body, PONDS), "--bots", "trained", "--games", 5)["games"] == 5


def test_a_person_can_play_against_it():
    assert run_json("play", PONDS, "--bots", "trained,greedy", "--seed", 1)["finished"]


@pytest.mark.slow
def test_it_does_not_count_on_a_rival_to_choose_badly():
    body = """
    turn: {new deal: player may dare}
    actions:
      new dare: {do: after(player) must give or take}
      new give: {do: active scores 20}
      new take: {do: active scores -20}
    """
    program = open_program(house_rule(body, PONDS))
    bot = with_model(built_in("trained"), Trainer().models(program, 2, [0])[0])
    tally = Simulation(program, [bot] * 2, 5, NativeRules(program)).play(range(10))
    assert (tally.offered["dare"] > 0, tally.taken["dare"]) == (True, 0)
