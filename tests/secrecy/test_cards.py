"""All that the conspirators have fits other hidden cards just as well. `twins` has the method."""

from contextlib import suppress
from functools import cache
from itertools import count
from unittest.mock import patch

import pytest

from lanplay.games.rougaille import Rougaille
from lanplay.games.rougaille.state import HAND
from lanplay.log.dealer.stock import Stock
from lanplay.node.commands import Leave
from lanplay.node.views import Act
from tests.fair.planted import a_heap_is_released_unshuffled
from tests.secrecy.twins import PLAYERS, Over, Twin
from tests.support.games import game_of

STAGES = ("deal", "pass", "mix", "elimination", "rebuild")
COPIES = 12
BOB = ("bob",)


def story(twin):
    """It stops at each of the `STAGES`. Cat is eliminated, and then dan leaves."""
    twin.play_until(lambda: twin.doers("draw"))
    yield
    twin.play_until(lambda: twin.doers("pass"))
    yield
    twin.play_until(lambda: twin.doers("draw").count("bob") > 2)
    yield
    twin.play_until(lambda: twin.doers("eliminated"))
    if twin.doers("eliminated") != ["cat"]:
        raise Over
    yield
    twin.world.command(twin.laptops["dan"], Leave())
    twin.play_until(lambda: "dan" in twin.log.table.left)
    drawn = twin.doers("draw").count("bob")
    twin.play_until(lambda: twin.doers("draw").count("bob") > drawn)
    yield


def up_to(stage):
    return lambda twin: next(at for at, _ in zip(STAGES, story(twin), strict=True) if at == stage)


def first_game(script, honest, **how):
    """With its seed: the first in which all that the script waits for comes about."""
    for seed in range(100):
        try:
            return Twin(Rougaille, script, honest, seed, **how), seed
        except Over:
            continue
    raise AssertionError("no game went that way")


@cache
def whole_story(protocol=2):
    return first_game(up_to(STAGES[-1]), BOB, protocol=protocol)[1]


def in_the_stock(swaps):
    return lambda twin: swaps if twin.log.awaited.act in (Act.SHUFFLE, Act.REBUILD) else {}


def with_other_cards(script, honest, seed, leak=None, *, but_foreseen=False, **how):
    """The game, and its twin with another ingredient on every card that no conspirator has seen."""
    game = Twin(Rougaille, script, honest, seed, leak=leak, **how)
    unseen = [card for card in game.unseen() if not (but_foreseen and card in game.foreseen)]
    faces = game.log.game.stock.faces
    unseen.sort(key=faces.__getitem__)
    swaps = dict(zip(unseen, unseen[COPIES:] + unseen[:COPIES], strict=True))
    assert all(faces[old] != faces[new] for old, new in swaps.items())
    twin = Twin(Rougaille, script, honest, seed, in_the_stock(swaps), leak, **how)
    assert twin.hand(honest[0]) == [swaps.get(card, card) for card in game.hand(honest[0])]
    return game, twin


def check_undetermined(game, twin):
    assert any(game.hand(name) != twin.hand(name) for name in game.honest)
    assert game.shape == twin.shape
    assert game.knowledge == twin.knowledge
    told = [[each.events(laptop.name) for laptop in game.conspirators] for each in (game, twin)]
    assert told[0] == told[1] and any(told[0])
    assert game.secrets_given_away() == game.stored_but_never_sent() == []


@pytest.mark.parametrize("stage", STAGES)
def test_all_the_others_together_cannot_tell_one_players_hand_or_the_stock(stage):
    check_undetermined(*with_other_cards(up_to(stage), BOB, whole_story()))


def test_nor_can_they_under_version_1():
    check_undetermined(*with_other_cards(up_to("rebuild"), BOB, whole_story(1), protocol=1))


@pytest.mark.parametrize(
    "honest",
    [("bob", "cat"), ("bob", "dan"), ("bob", "ann", "dan"), ("bob", "ann", "cat", "dan")],
    ids=["the eliminated is honest", "the leaver is honest", "the eliminated alone", "a spectator"],
)
def test_nor_can_fewer_of_them(honest):
    check_undetermined(*with_other_cards(up_to("rebuild"), honest, whole_story()))


def test_a_card_that_is_passed_stays_between_those_who_looked_at_it():
    def script(twin):
        twin.play_until(lambda: twin.log.game.rounds[-1].seen_by == ["cat", "bob"])

    honest = ("bob", "cat")
    game, twin = with_other_cards(script, honest, first_game(script, honest)[1])
    check_undetermined(game, twin)
    looked_at = [each.events("bob")[-1] for each in (game, twin)]
    assert [event["event"] for event in looked_at] == ["pass", "pass"]
    assert looked_at[0]["card"] != looked_at[1]["card"]


def test_after_a_mix_nobody_can_tell_whether_the_card_played_is_the_one_just_drawn():
    def script(twin):
        twin.play_until(lambda: twin.doers("draw").count("bob") == 3)
        twin.pair = twin.hand("bob")
        twin.play_until(lambda: twin.doers("draw").count("bob") == 4)

    game, seed = first_game(script, BOB)
    swaps, shuffles = dict(zip(game.pair, reversed(game.pair), strict=True)), count()
    # Changed over in the stock, and changed back in the first mix.
    twin = Twin(Rougaille, script, BOB, seed, lambda _: swaps if next(shuffles) < 2 else {})
    assert not set(game.pair) <= set(game.unseen())
    assert game.looks_like(twin)
    with suppress(Over):  # a game that ends sooner does not look alike either
        assert not game.looks_like(Twin(Rougaille, script, BOB, seed, in_the_stock(swaps)))


def test_a_card_that_is_shuffled_back_is_lost_to_the_player_who_held_it():
    async def reshuffling(table):
        deck = await table.shuffle(range(12))
        hands = await table.deal_all(deck, 2)
        table.tell("deal", player="ann", cards=hands["ann"])
        await table.reshuffle(deck, [*await table.turn_up(deck), *hands["ann"], hands["bob"][0]])
        await table.deal(deck, "bob")
        await table.ask("bob", [{"wait": True}])

    def play(swaps):
        shuffles = count()
        return Twin(
            game_of(reshuffling, players=range(2, 5)),
            lambda twin: twin.play_until(lambda: True),
            BOB,
            swaps=lambda _: swaps if next(shuffles) == 1 else {},
        )

    game = play({})
    places, dealt = game.log.table._ledger.places, game.hand("bob")[-1]
    anns = min({game.ids[card] for card in places if "ann" in places[card].seen_by} - {dealt})
    twin = play({anns: dealt, dealt: anns})
    assert twin.hand("bob")[-1] == anns
    check_undetermined(game, twin)


# Resting


def one_lap(twin):
    """Everybody draws once after the deal, and nobody is eliminated."""
    twin.play_until(lambda: len(twin.doers("draw")) == (HAND + 1) * len(PLAYERS))
    if twin.doers("eliminated"):
        raise Over


TO_THE_ELIMINATION = up_to("elimination")


@cache
def seed_and_order(script, first):
    """The seed of a game that follows the script, and its players from this one round."""
    game, seed = first_game(script, BOB)
    seats = game.log.table.seats
    return seed, seats[seats.index(first) :] + seats[: seats.index(first)]


def with_resters(*places, resters=None, script=one_lap, first="bob", **how):
    """The honest players sit so many places after the first. All of them rest, or the `resters`."""
    seed, order = seed_and_order(script, first)
    honest = tuple(order[place] for place in places)
    game, twin = with_other_cards(script, honest, seed, resters=resters or honest, **how)
    assert game.foreseen
    return game, twin


def test_all_the_others_together_learn_from_a_rest_only_the_cards_that_it_is_for():
    game, twin = with_resters(0, but_foreseen=True)
    check_undetermined(game, twin)
    assert not game.foreseen & set(game.hand("bob"))


def test_one_player_who_never_rests_keeps_the_stock_secret():
    check_undetermined(*with_resters(0, 1, resters=BOB))


def test_two_who_are_not_neighbours_learn_nothing_when_all_the_others_rest():
    check_undetermined(*with_resters(0, 2))


def when_a_keeper_is_eliminated():
    """Everybody rests but the one conspirator, who plays just before the eliminated."""
    return with_resters(1, 2, 0, script=TO_THE_ELIMINATION, first="cat")


def test_a_keeper_who_is_eliminated_does_not_lay_its_piles_open():
    check_undetermined(*when_a_keeper_is_eliminated())


# The same test must be able to fail.


def test_two_neighbours_do_foresee_their_cards_when_all_the_others_rest():
    game, twin = with_resters(0, 1)
    assert game.shape == twin.shape
    assert game.knowledge != twin.knowledge


def test_the_conspirators_do_tell_if_a_rest_has_shares_of_every_pile():
    def every_pile(stock, _peer):
        return [card for pile in stock.piles.values() for card in pile.cards]

    with patch.object(Stock, "cards_open_to", every_pile):
        game, twin = with_resters(0, 2)
    assert game.knowledge != twin.knowledge


def test_the_conspirator_does_tell_if_the_eliminated_releases_its_piles_unshuffled():
    with a_heap_is_released_unshuffled():
        game, twin = when_a_keeper_is_eliminated()
    assert game.knowledge != twin.knowledge


def test_the_conspirators_do_tell_when_a_card_of_their_own_is_another():
    game = Twin(Rougaille, up_to("deal"), BOB)
    anns, bobs = game.hand("ann")[0], game.hand("bob")[0]
    twin = Twin(Rougaille, up_to("deal"), BOB, swaps=lambda _: {anns: bobs, bobs: anns})
    assert game.shape == twin.shape
    assert game.knowledge != twin.knowledge


@pytest.mark.parametrize(
    ("leak", "stage"),
    [
        ("cards.key", "deal"),
        ("sigma.nonces", "deal"),
        ("shuffle.randomness", "deal"),
        ("shuffle.masks", "deal"),
        ("known_shuffle.masks", "deal"),
        ("hand_over.randomness", "rebuild"),
        ("blind.factor", "rebuild"),
    ],
)
def test_the_conspirators_do_tell_if_any_one_kind_of_secret_leaks(leak, stage):
    game, twin = with_other_cards(up_to(stage), BOB, whole_story(), leak)
    assert game.knowledge != twin.knowledge


def test_the_promise_lapses_when_the_only_honest_player_is_out():
    game, twin = with_other_cards(up_to("elimination"), ("cat",), whole_story())
    facts = zip(game.knowledge, twin.knowledge, strict=True)
    step = next(ours[0] for ours, theirs in facts if ours != theirs)
    [(speaker, release)] = game.log.pages[step].plays.items()
    assert PLAYERS[speaker] == "cat"
    assert len(release.statement.body) > 32 * COPIES, "it is cat's shares of the whole stock"
