"""What a spectator and an eliminated player are told, and what a finished game leaves behind."""

from functools import cache
from itertools import dropwhile

import pytest

from lanplay.games.chouffe import Chouffe
from lanplay.games.rougaille import Rougaille
from lanplay.log.playback import Playback
from lanplay.log.record import read_record
from lanplay.node.commands import Leave
from lanplay.node.news import Away, Ended, Gone, Happened
from lanplay.wire.keys import Signer
from lanplay.wire.statements import Opening, Play, Report
from tests.secrecy.scribe import Scribe
from tests.simulator.stand_ins import stand_ins
from tests.simulator.world import World

PRIVATE = ("draw", "offer", "pass")


@pytest.fixture(autouse=True)
def _quick_cryptography():
    with stand_ins():
        yield


def events(laptop):
    return [news.event for news in laptop.heard(Happened)]


def faces_held(laptop):
    """Of the cards in hands, all that its process knows, whatever its screen would show."""
    log = laptop.state.log
    view = log.table.view(log.game, None, laid_open=True)
    return {view.face(card) for seat in view.seats for card in view.hand(seat)}


def seeds_of(laptops):
    return {laptop.name: laptop.node.phase.context.seed.secret for laptop in laptops}


def first_elimination():
    """A table and a spectator, just as a player has given up its key and vote."""
    world = World(Rougaille, seed_with_an_early_elimination())
    scribe, seated, owl = Scribe(world), world.seat(4), world.watch("owl")

    def retired():
        return [each for each in seated if each.state.me not in each.state.log.circle.active]

    world.run(retired)
    [out] = retired()
    return world, scribe, out, owl


@cache
def seed_with_an_early_elimination():
    for seed in range(50):
        world = World(Rougaille, seed)
        (ann, *_others), _owl = world.seat(4), world.watch("owl")
        world.finish()
        kinds = [event["event"] for event in events(ann)]
        later = list(dropwhile(lambda kind: kind != "eliminated", kinds))
        if all(later.count(kind) > 1 for kind in PRIVATE):
            return seed
    raise AssertionError("nobody was ever eliminated")


def test_a_spectator_is_told_all_that_is_public_and_its_process_knows_no_hidden_card():
    world = World(Rougaille)
    ann, *_others = world.seat(3)
    owl, known = world.watch("owl"), {"ann": set(), "owl": set()}

    def look(laptop, _box):
        if laptop.name in known and laptop.state and laptop.state.log.table:
            known[laptop.name] |= faces_held(laptop)

    world.observers.append(look)
    world.finish()
    assert known["owl"] == {None} < known["ann"]
    public = [
        {key: event[key] for key in event if key != "card" or event["event"] not in PRIVATE}
        for event in events(ann)
    ]
    assert events(owl) == public != events(ann)
    assert owl.journal == []


def test_an_eliminated_player_who_stays_learns_just_what_a_spectator_does():
    world, scribe, out, owl = first_elimination()
    told, step, known = len(events(out)), out.state.log.step, set()
    world.observers.append(lambda _laptop, _box: known.update(faces_held(out)))
    world.finish()
    assert known == {None}
    assert events(out)[told:] == events(owl)[told:]
    assert set(PRIVATE) <= {event["event"] for event in events(out)[told:]}
    assert max(p.step for author, p in scribe.statements(Play) if author == out.state.me) < step


def test_an_eliminated_player_can_switch_off_and_nobody_waits_or_votes():
    def rest_of_the_game(switch_off):
        world, scribe, out, owl = first_elimination()
        others = [each for each in world.laptops if each not in (out, owl)]
        world.run_for(0.05)
        if switch_off:
            world.crash(out, power_cut=True)
        since_s = world.now_s
        world.run(lambda: others[0].state.final)
        took_s = world.now_s - since_s
        world.finish(others)
        assert scribe.statements(Report) == []
        assert [news for each in others for news in each.heard(Away | Gone)] == []
        assert all(each.last_word.missing_seeds == [out.name] * switch_off for each in others)
        return took_s, others[0].last_word.digest

    (off_s, off_digest), (on_s, on_digest) = rest_of_the_game(True), rest_of_the_game(False)
    assert off_digest == on_digest
    assert off_s < on_s + 0.2


@pytest.mark.parametrize("rules", [Chouffe, Rougaille])
@pytest.mark.parametrize("how", ["leaves", "vanishes"])
def test_a_record_holds_no_signing_key_and_only_the_seeds_that_were_opened(rules, how):
    world, identity = World(rules), Signer(b"a lasting identity of 32 bytes..")
    scribe = Scribe(world)
    world.open("ann", seats=4)
    seated = [*world.laptops, world.join("bob", identity=identity), *map(world.join, ("cy", "dan"))]
    world.run(lambda: all(len(events(each)) > 12 for each in seated))
    *stayers, dan = seated
    seeds, keys = seeds_of(seated), [each.node.signer.secret for each in seated]
    assert seeds["dan"] in dan.journal[0] and keys[-1] in dan.journal[0]
    if how == "leaves":
        world.command(dan, Leave())
    else:
        world.crash(dan)
    world.run(lambda: any(each.state.log.outcome for each in stayers))
    assert not any(seed in scribe.traffic() for seed in seeds.values())
    world.finish(stayers)
    for data in (scribe.traffic(), *(each.record for each in stayers)):
        assert not any(key in data for key in [*keys, identity.secret])
        assert [name for name in seeds if seeds[name] in data] == ["ann", "bob", "cy"]


def test_a_replay_lays_open_only_the_cards_of_those_who_opened_their_seeds():
    world = World(Rougaille)
    *stayers, dan = world.seat(4)
    world.run(lambda: len(events(dan)) > 12)
    world.command(dan, Leave())
    world.finish(stayers)
    replay = Playback(read_record(stayers[0].record), Rougaille)
    draws = {(e["player"], "card" in e) for e in replay.events if e["event"] == "draw"}
    assert draws == {("dan", False), *((each.name, True) for each in stayers)}


def test_no_seed_is_opened_when_a_game_is_abandoned():
    world = World(Rougaille)
    scribe, (ann, bob) = Scribe(world), world.seat(2)
    world.run(lambda: events(ann))
    world.crash(bob)
    world.run_for(60)
    world.command(ann, Leave())
    assert ann.finished and not ann.heard(Ended)
    assert read_record(ann.record).summary.unfinished and scribe.statements(Opening) == []
    assert seeds_of([ann])["ann"] not in ann.record
