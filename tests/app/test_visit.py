"""The app on ports in memory, driven as a page drives it: JSON in and JSON out."""

import asyncio
from dataclasses import replace

import pytest

from lanplay.app.app import NoSeat
from lanplay.app.plans import Join, Resume, Search, Solo
from lanplay.games.chouffe import Chouffe
from lanplay.games.rougaille import Rougaille
from lanplay.node import make_setup
from lanplay.text import Problem
from tests.app.guests import HighCard, names, texts
from tests.support.memory import MemoryStorage


def pressable(seen):
    items = [item for zone in seen["board"]["zones"] for item in zone.get("items", [])]
    items += [part for item in items for part in item.get("parts", [])]
    return [item["id"] for item in items if "action" in item]


async def alone(room, rules=HighCard, **plan):
    return await room.guest("kiwi").sit(Solo(rules, make_setup(rules, table="t", seats=1), **plan))


async def test_the_waiting_room_says_who_can_do_what(room):
    kiwi = await room.guest("kiwi").host(Rougaille)
    assert set(kiwi.sees["can"]) == {"say", "leave", "add_bot"}
    dodo = await room.guest("dodo").join(Rougaille)
    assert set((await dodo.can("say"))["can"]) == {"say", "mute", "leave"}
    assert {"start", "remove"} <= set((await kiwi.can("start"))["can"])
    assert texts(kiwi.sees) == ["dodo sits down."]


@pytest.mark.parametrize("rules", [Chouffe, Rougaille])
async def test_a_game_ends_on_one_digest_and_every_snapshot_is_json(room, rules):
    kiwi = await room.guest("kiwi").host(rules, auto="plain", seats=2)
    dodo = await room.guest("dodo").join(rules, auto="plain")
    one, other = await asyncio.gather(kiwi.finished(), dodo.finished())
    assert one["ending"]["digest"] == other["ending"]["digest"]
    assert one["wins"] == dict.fromkeys(one["outcome"]["winners"], 1)
    assert await kiwi.storage.journals() == [] and await kiwi.storage.load_record(one["record"])


async def test_a_snapshot_stays_as_it_was(room):
    kiwi = await alone(room)
    seen, first = await kiwi.can("move"), kiwi.visit.snapshot()
    assert kiwi.visit.snapshot() is first
    await kiwi.do("move", move={"n": 2})
    await kiwi.finished()
    assert list(first.moves) == seen["moves"] and len(first.feed) == len(seen["feed"])


async def test_a_press_makes_a_move_unless_it_was_for_an_earlier_question(room):
    kiwi = await alone(room)
    seen = await kiwi.can("press")
    await kiwi.do("press", item=pressable(seen)[0], question=seen["question"] - 1)
    assert kiwi.sees["moves"] == seen["moves"]
    await kiwi.do("press", item=pressable(seen)[1], question=seen["question"])
    assert (await kiwi.finished())["outcome"]["scores"] == {"kiwi": 2}


async def test_a_hint_is_a_question_whose_answers_are_moves(room):
    kiwi = await alone(room)
    await kiwi.can("hint")
    await kiwi.do("hint")
    await kiwi.visit.act(kiwi.sees["follow_up"]["choices"][0][1])
    seen = await kiwi.finished()
    assert seen["outcome"]["scores"] == {"kiwi": 3} and seen["follow_up"] is None


@pytest.mark.parametrize(("hints", "score"), [(False, 1), (True, 3)])
async def test_hints_and_the_best_bot_are_for_tables_that_allow_hints(room, hints, score):
    kiwi, dodo = await room.pair(hints=hints)
    await dodo.do("autopilot", bot="Plain")
    assert ("hint" in (await kiwi.can("move"))["can"]) == hints
    if not hints:
        with pytest.raises(Problem):
            await kiwi.do("hint")
    await kiwi.do("autopilot")
    assert (await kiwi.finished())["outcome"]["scores"]["kiwi"] == score


@pytest.mark.parametrize(
    "action",
    [
        {},
        {"do": ["say"]},
        {"do": "say"},
        {"do": "say", "text": 7},
        {"do": "press", "item": None},
        {"do": "move", "move": {"n": 9}},
        {"do": "autopilot", "bot": "nobody"},
        {"do": "rematch"},
        {"do": "review"},
        {"do": "watch"},
    ],
)
async def test_a_bad_action_gets_a_sentence_and_changes_nothing(room, action):
    kiwi = await alone(room)
    before = await kiwi.can("move")
    with pytest.raises(Problem):
        await kiwi.visit.act(action)
    assert kiwi.sees["moves"] == before["moves"]


async def test_muting_hides_talk_until_it_is_undone(room):
    kiwi, dodo = await room.pair()
    await dodo.do("say", text="blah")
    await kiwi.until(lambda seen: "blah" in texts(seen))
    await kiwi.do("mute", player="dodo")
    assert "blah" not in texts(kiwi.sees)
    await kiwi.do("mute", player="dodo")
    assert "blah" in texts(kiwi.sees)


async def test_a_wrong_code_can_be_put_right(room):
    code = (await room.guest("kiwi").host(private=True)).sees["code"]
    dodo = await room.guest("dodo").join(code="yoga-yoga-" + ("taxi", "kilo")["taxi" in code])
    await dodo.can("code")
    await dodo.do("code", code=code.upper())
    assert names(await dodo.can("say")) == ["kiwi", "dodo"]


async def test_a_table_that_has_started_can_be_watched(room):
    await room.pair()
    gnome = room.guest("gnome")
    way = await gnome.app.find(Search("Lunch", rules=HighCard), print)
    assert isinstance(way, NoSeat) and way.reason == "Lunch has started."
    await gnome.sit(replace(way.plan, watching=False))
    await gnome.can("watch")
    await gnome.do("watch")
    assert (await gnome.until(lambda seen: seen["board"]))["you"] is None


async def test_the_lobby_leads_back_to_a_kept_seat(room):
    kiwi = await room.guest("kiwi").host(Chouffe, seats=2)
    dodo = await room.guest("dodo").join(Chouffe)
    await dodo.until(lambda seen: seen["board"])
    await dodo.visit.close()
    shown = asyncio.Queue()
    browsing = asyncio.create_task(dodo.app.browse(shown.put_nowait))
    while not (lobby := await shown.get()).tables:
        pass
    browsing.cancel()
    [table], [unfinished] = lobby.tables, lobby.unfinished
    assert (table.verb, unfinished.players) == ("resume", ("kiwi",))
    plan = await dodo.app.pick(table.id)
    assert isinstance(plan, Resume) and plan.journal == unfinished.id
    await dodo.sit(replace(plan, auto="plain"))
    await kiwi.do("autopilot", bot="plain")
    assert (await kiwi.finished())["ending"] == (await dodo.finished())["ending"]


async def test_a_known_name_with_a_new_key_is_marked(room):
    storage = MemoryStorage()
    storage.remember("dodo", b"k" * 32)
    kiwi, _dodo = await room.pair(storage)
    assert kiwi.sees["new_keys"] == ["dodo"]


async def test_a_rematch_keeps_the_wins_and_the_talk_and_may_change_the_game(room):
    kiwi, dodo = await room.finished_pair()
    await kiwi.do("say", text="again?")
    await dodo.do("rematch", game="rougaille")
    await kiwi.until(lambda seen: seen["rematch"])
    await kiwi.do("rematch")
    seen = await kiwi.until(lambda seen: seen["stage"] == "room")
    assert (seen["game"]["name"], names(seen)) == ("rougaille", ["dodo", "kiwi"])
    assert seen["wins"] == {"kiwi": 1} and texts(seen) == ["again?"]


async def test_two_who_open_a_rematch_at_once_end_up_in_one_room(room):
    kiwi, dodo = await room.finished_pair()
    await kiwi.do("rematch")
    await dodo.do("rematch")
    assert kiwi.sees["opener"] and dodo.sees["opener"]
    rooms = [await guest.until(lambda seen: len(seen["players"]) == 2) for guest in (kiwi, dodo)]
    assert rooms[0]["room"] == rooms[1]["room"]


async def test_a_finished_game_can_be_stepped_through(room):
    kiwi, _dodo = await room.finished_pair()
    replay = await kiwi.visit.replay()
    assert not replay.snapshot().feed
    await replay.act({"do": "go", "step": 10**6})
    seen = replay.snapshot()
    assert seen.step == seen.last_step and len(seen.feed) == 2
    assert seen.outcome.winners == ["kiwi"]


class Database:
    """Commits at the next turn of the loop, or not until it is let go."""

    def __init__(self):
        self.is_free, self.is_waited_for, self.is_full = asyncio.Event(), asyncio.Event(), False
        self.is_free.set()

    async def commit(self):
        await asyncio.sleep(0)
        if not self.is_free.is_set():
            self.is_waited_for.set()
        await self.is_free.wait()
        if self.is_full:
            raise Problem("There is no room.")


async def held_at_its_move(room, database):
    """Kiwi has moved and is waiting for its database. Returns how far dodo had seen the game."""
    kiwi, dodo = await room.pair(MemoryStorage(database.commit))
    await dodo.do("autopilot", bot="plain")
    steps = (await kiwi.can("move"))["fairness"]["steps"]
    database.is_free.clear()
    await kiwi.do("move", move={"n": 3})
    await database.is_waited_for.wait()
    for _turn in range(50):
        await asyncio.sleep(0)
    return kiwi, dodo, steps


async def test_nothing_is_sent_until_a_slow_journal_has_it(room):
    kiwi, dodo, steps = await held_at_its_move(room, database := Database())
    assert dodo.sees["fairness"]["steps"] == steps
    database.is_free.set()
    digests = {(await guest.finished())["ending"]["digest"] for guest in (kiwi, dodo)}
    assert len(digests) == 1


async def test_nothing_is_sent_that_a_slow_journal_refused(room):
    kiwi, dodo, steps = await held_at_its_move(room, database := Database())
    database.is_full = True
    database.is_free.set()
    assert (await kiwi.finished())["failure"] == "There is no room."
    await asyncio.sleep(0)
    assert dodo.sees["fairness"]["steps"] == steps


class Crooked(HighCard):
    """The same game by its fingerprint, with a move that the others do not have."""

    revision = 1
    numbers = (9, 1, 2, 3)


async def test_a_cheat_gets_no_seat_at_the_rematch(room):
    kiwi = await room.guest("kiwi").host(auto="plain", seats=3)
    await room.guest("dodo").join(auto="plain")
    fox = await room.guest("fox").join(Crooked)
    await fox.name_a(9)
    assert [cheat["player"] for cheat in (await kiwi.finished())["cheats"]] == ["fox"]
    assert any(text.startswith("fox is expelled") for text in texts(kiwi.sees))
    await fox.visit.close()
    await kiwi.do("rematch")
    await fox.sit(Join(HighCard, bytes.fromhex(kiwi.sees["room"]), kiwi.visit.session.addresses))
    assert (await fox.finished())["failure"] and names(kiwi.sees) == ["kiwi"]


async def test_resting_is_on_offer_in_play_and_seen_by_the_others(room):
    kiwi, dodo = await room.pair()
    await kiwi.can("rest")
    await kiwi.do("rest")
    assert kiwi.sees["resting"] and "wake" in kiwi.sees["can"]
    await dodo.until(lambda seen: "resting" in [each["presence"] for each in seen["players"]])
