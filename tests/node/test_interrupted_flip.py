"""A flip of two hands, of which one holder vanishes after the other has given its share."""

from contextlib import suppress

import pytest

from lanplay import Left
from lanplay.fair import cards
from lanplay.node.views import Act
from tests.node.tables import mover, table
from tests.support.games import game_of

pytestmark = pytest.mark.usefixtures("quick")

CARDS = 20
GO = [{"go": True}]


async def duel(table):
    hands = await table.deal_all(await table.shuffle(range(CARDS)), 1)
    await table.ask("ann", GO)
    with suppress(Left):
        await table.flip(*hands["ann"], *hands["dan"])
        raise AssertionError("the rules were not told that dan left")
    await table.ask("bob", GO)


def interrupt(protocol):
    """Bob's table afterwards, ann's card, and the face that bob computed from her share."""
    game = game_of(duel, players=range(4, 5))
    world, (ann, bob, _cat, dan) = table(4, game, people=True, protocol=protocol)
    mover(world, [ann])
    world.crash(dan)
    world.answer(ann)
    log = bob.state.log
    world.run(lambda: log.awaited.act is Act.CARDS and log.pages[-1].plays)
    [card], share = log.table.hand("ann"), log.pages[-1].plays[0].statement.body[:32]
    computed = cards.identify(cards.strip(log.dealer.decks._held[card], [share]), CARDS)
    assert computed == ann.state.log.table.view(log.game, "ann").face(card)
    mover(world, [bob])
    assert list(log.table.left) == ["dan"]
    return log.table, card, computed


def test_version_1_leaves_a_card_in_a_hand_that_anybody_can_read():
    after, card, _computed = interrupt(1)
    assert after.hand("ann") == [card]
    with pytest.raises(ValueError, match="hidden"):
        after.face(card)


def test_version_2_turns_that_card_up():
    after, card, computed = interrupt(2)
    assert after.hand("ann") == [] and after.face(card) == computed
