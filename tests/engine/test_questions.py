"""`which`, `peek`, `choose`, `pool` and places, under the seeded dealer."""

from collections import Counter
from dataclasses import dataclass

import pytest

from lanplay import Game, Left, Outcome, Script, play
from lanplay.engine.fingerprint import fingerprint
from lanplay.engine.places import finishing_order
from tests.support.questions import Quiz

SEATS = ("ann", "bob", "cat")


def run(body, *, seed=0, outcome=None, **script):
    """Plays `body(table, deck, hands)`. Ann has a and d, Bob b and e, and Cat c and f."""

    @dataclass
    class Trial(Game):
        name = "trial"
        found: object = None

        async def play(self, table):
            deck = await table.shuffle("abcdefgh")
            self.found = await body(table, deck, await table.deal_all(deck, 2))
            return outcome or Outcome([])

    bots = dict.fromkeys(SEATS, "random")
    return play(Trial, bots, seed=seed, script=Script(cards="abcdef", **script))


def test_which_names_the_cards_of_any_hands_and_shows_no_face():
    async def body(table, deck, hands):
        found = await table.which(hands["bob"] + hands["ann"], {"a", "e", "h", "zebra"})
        table.tell("found", cards=found)
        return found == [hands["bob"][1], hands["ann"][0]], await table.which([], ["a"])

    played = run(body)
    assert played.game.found == (True, []) and played.events("cat") == [{"event": "found"}]


def test_a_peek_shows_one_seat_and_moves_nothing():
    async def body(table, deck, hands):
        await table.peek(hands["ann"], "bob")
        for seat in SEATS:
            table.tell("sees", player=seat, cards=hands["ann"])
        return table.hand("ann") == hands["ann"]

    played = run(body)
    seen = [played.events(seat)[at].get("cards") for at, seat in enumerate(SEATS)]
    assert played.game.found and seen == [["a", "d"], ["a", "d"], None]


def test_a_chosen_card_is_held_like_any_other():
    async def body(table, deck, hands):
        chosen = await table.choose({"bob": [1, "1"], "ann": ["x", "y"], "cat": []})
        await table.show(chosen["ann"], "bob")
        mixed = await table.mix("bob")
        return list(chosen), await table.flip(*await table.which(mixed, ["y", "1"])), len(deck)

    seats, faces, stock = run(body, moves=[{"choose": "y"}, {"choose": "1"}]).game.found
    assert (seats, sorted(faces), stock) == (["ann", "bob"], ["1", "y"], 2)


def test_a_pool_comes_in_every_order_and_can_go_back_into_the_stock():
    async def body(table, deck, hands):
        cards = [hand[0] for hand in hands.values()]
        faces = "".join(await table.pool(cards))
        assert len(deck) == 2 and len(table.hand("ann")) == 1
        await table.reshuffle(deck, cards[:1])
        assert sorted(map(table.face, await table.turn_up(deck, 9))) == list("abcgh")
        return faces

    assert len(Counter(run(body, seed=seed).game.found for seed in range(40))) == 6


@pytest.mark.parametrize(
    ("act", "result"),
    [
        (lambda table, hands: table.which(hands["bob"], ["b"]), "bob has left"),
        (lambda table, hands: table.peek(hands["bob"], "ann"), "bob has left"),
        (lambda table, hands: table.peek(hands["ann"], "bob"), "bob has left"),
        (lambda table, hands: table.which(hands["ann"], ["a"]), "[#0]"),
        (lambda table, hands: table.pool([hands["ann"][0], *hands["bob"]]), "['a']"),
        (lambda table, hands: table.choose({"ann": [1], "bob": [1]}), "{'ann': #6}"),
    ],
)
@pytest.mark.parametrize("beforehand", [False, True])
def test_a_leaver_ends_only_the_acts_that_need_it(act, result, beforehand):
    async def body(table, deck, hands):
        await table.ask("ann", [{"go": True}])
        if beforehand:
            await table.roll()
        try:
            return repr(await act(table, hands))
        except Left as left:
            return f"{left.seat} has left"

    assert run(body, leaves={"bob": 1}).game.found == result


async def _set_aside(table, deck, card):
    table.set_aside(card)


async def _reshuffled(table, deck, card):
    await table.flip(card)
    await table.reshuffle(deck, [card])


@pytest.mark.parametrize(
    ("before", "where"),
    [
        (lambda table, deck, card: table.flip(card), "lies face up"),
        (lambda table, deck, card: table.mix("ann"), "mix has replaced"),
        (lambda table, deck, card: table.pool([card]), "opened by pool"),
        (_set_aside, "set aside"),
        (_reshuffled, "back in the stock"),
    ],
)
def test_rules_that_ask_about_a_card_that_nobody_holds_are_told_where_it_is(before, where):
    async def body(table, deck, hands):
        await before(table, deck, hands["ann"][0])
        await table.which(hands["ann"], ["a"])

    with pytest.raises(ValueError, match=f"nobody holds card #0: .*{where}"):
        run(body)


async def _of_a_die(table, deck, hands):
    await table.which((await table.roll_hidden({"ann": 1}))["ann"], [6])


async def _of_too_many_faces(table, deck, hands):
    for start in range(0, 5000, 1000):
        await table.choose({"ann": range(start, start + 1000)})


async def _of_two_decks(table, deck, hands):
    await table.pool([*hands["ann"], *(await table.choose({"bob": [1]})).values()])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (lambda table, deck, hands: table.which(hands["ann"], "ab"), r"write \['ab'\]"),
        (lambda table, deck, hands: table.peek(hands["ann"][0], "bob"), "come in a list"),
        (lambda table, deck, hands: table.choose({"ann": [None]}), "a str or an int"),
        (lambda table, deck, hands: table.choose({"ann": range(1025)}), "at most 1024"),
        (lambda table, deck, hands: table.choose({"dan": []}), "not a seat"),
        (_of_too_many_faces, "at most 4096"),
        (_of_a_die, "is a die"),
        (_of_two_decks, "one deck"),
    ],
)
def test_a_slip_of_the_author_is_named(body, words):
    with pytest.raises((TypeError, ValueError), match=words):
        run(body)


def test_a_face_up_card_can_be_taken_and_a_seat_without_moves_is_passed_over():
    async def body(table, deck, hands):
        [card] = await table.turn_up(deck)
        await table.deal(deck, "ann")
        await table.show(card, "ann")
        return card == table.hand("ann")[2], await table.ask_all({"ann": [], "bob": [{"go": 1}]})

    assert run(body).game.found == (True, {"bob": {"go": 1}})


def test_a_script_plays_such_a_game_again():
    bots = dict.fromkeys(SEATS, "random")
    first = play(Quiz, bots, seed=3, script=Script(leaves={"bob": 4}))
    assert play(Quiz, bots, seed=3, script=first.script).told == first.told


def test_closed_hands_are_part_of_the_fingerprint():
    def variant(opens):
        return type("Variant", (Quiz,), {"revision": 1, "opens_hands": opens})

    assert fingerprint(variant(True)) == fingerprint(variant(True)) != fingerprint(variant(False))


async def _nothing(table, deck, hands):
    pass


@pytest.mark.parametrize(
    ("outcome", "left", "order"),
    [
        (Outcome(["cat"], {"ann": 5, "bob": 9, "cat": 1}), [], [["cat"], ["bob"], ["ann"]]),
        (Outcome([], {"ann": 5, "bob": 9, "cat": 5}), ["bob"], [["ann", "cat"], ["bob"]]),
        (Outcome([], places=[{"cat", "bob"}, "ann"]), ["bob"], [["bob", "cat"], ["ann"]]),
        (Outcome(["ann"], places=["cat"]), [], [["cat"], ["ann"], ["bob"]]),
    ],
)
def test_the_finishing_order_with_and_without_places(outcome, left, order):
    assert finishing_order(run(_nothing, outcome=outcome).outcome, left) == order


@pytest.mark.parametrize(
    ("places", "words"),
    [(["ann", ["ann"]], "two places"), (["dan"], "not a seat"), ("ann", "a list"), ([1], "a list")],
)
def test_wrong_places_are_a_fault_of_the_rules(places, words):
    with pytest.raises((TypeError, ValueError), match=words):
        run(_nothing, outcome=Outcome([], places=places))


@pytest.mark.parametrize(("faces", "left"), [(["b", "c"], []), (["d", "h"], ["ann"])])
def test_a_seat_that_holds_what_is_ruled_out_leaves(faces, left):
    async def body(table, deck, hands):
        try:
            await table.rule_out(hands["ann"], faces)
        except Left as leaver:
            return [leaver.seat], list(table.left)
        return [], list(table.left)

    assert run(body).game.found == (left, left)
