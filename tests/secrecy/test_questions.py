"""A question about hidden cards gives away its answer and no more. `twins` has the method."""

import pytest

from lanplay import Outcome
from lanplay.log.playback import Playback
from lanplay.log.record import read_record
from tests.secrecy.test_cards import BOB, check_undetermined, in_the_stock
from tests.secrecy.twins import Twin
from tests.support.games import game_of

SUITS = [range(start, start + 10) for start in range(0, 50, 10)]
HAND = 3


def rules(question, **attributes):
    async def body(table):
        hands = await table.deal_all(await table.shuffle(range(50)), HAND)
        table.tell("deal", player="ann", cards=hands["ann"])
        await question(table, hands["bob"])
        await table.ask("ann", [{"end": True}])
        return Outcome([])

    return game_of(body, players=range(2, 5), **attributes)


def to_the_last_move(twin):
    twin.play_until(lambda: "end" in twin.log.awaited.questions[0].moves[0])


async def no_question(table, hand):
    pass


@pytest.fixture(scope="module")
def deal():
    """Bob's hand, and the other cards that no conspirator has seen."""
    game = Twin(rules(no_question), to_the_last_move, BOB)
    return game.hand("bob"), [card for card in game.unseen() if card not in game.hand("bob")]


def twins(game, hand, others, script=to_the_last_move, honest=BOB, **how):
    """The game, and its twin in which Bob has these other cards."""
    swaps = dict(zip(hand, others, strict=False))
    swaps |= {new: old for old, new in swaps.items()}
    first = Twin(game, script, honest, **how)
    return first, Twin(game, script, honest, swaps=in_the_stock(swaps), **how)


def void_of(hand):
    return next(suit for suit in SUITS if not set(suit) & set(hand))


@pytest.mark.parametrize("act", ["which", "rule_out"])
def test_a_void_shows_nothing_else_of_the_hand(deal, act):
    hand, unseen = deal
    void = void_of(hand)
    game = rules(lambda table, cards: getattr(table, act)(cards, void))
    others = [card for card in unseen if card not in void]
    check_undetermined(*twins(game, hand, others))
    leaky, twin = twins(game, hand, others, leak="sigma.nonces")
    assert leaky.knowledge != twin.knowledge


def test_a_yes_does_not_show_which_of_the_faces_it_is_but_does_differ_from_a_no(deal):
    hand, (near, far, *_) = deal
    game = rules(lambda table, cards: table.which(cards, [hand[0], near]))
    check_undetermined(*twins(game, hand, [near]))
    first, twin = twins(game, hand, [far])
    assert first.knowledge != twin.knowledge


def test_a_peek_shows_the_cards_to_the_viewer_alone(deal):
    game = rules(lambda table, cards: table.peek(cards, "cat"))
    check_undetermined(*twins(game, *deal, honest=("bob", "cat")))
    first, twin = twins(game, *deal)
    assert first.knowledge != twin.knowledge


def voting(votes, *, pooled, leak=None):
    """Bob and cat vote. The first of them steers its shuffle to the same count either way."""

    class Voters(Twin):
        def _choose_blindly(self, question):
            return question.moves[votes.get(question.seat, 0) % len(question.moves)]

    async def vote(table):
        cards = await table.choose({seat: ["yes", "no"] for seat in votes})
        table.tell("count", votes=await table.pool(cards.values()) if pooled else [])
        await table.ask("ann", [{"end": True}])

    swaps = {0: 1, 1: 0} if votes["bob"] else {}
    game = game_of(vote, players=range(2, 5))
    return Voters(game, to_the_last_move, ("bob", "cat"), swaps=lambda _: swaps, leak=leak)


@pytest.mark.parametrize("pooled", [False, True])
def test_nobody_can_tell_who_voted_which_way(pooled):
    one, other = (voting({"bob": n, "cat": 1 - n}, pooled=pooled) for n in (0, 1))
    assert one.ids != other.ids and one.events("ann") == other.events("ann")
    assert one.looks_like(other)
    assert one.secrets_given_away() == []


@pytest.mark.parametrize("leak", ["cards.key", "shuffle.randomness", "one_of.0"])
def test_they_can_if_a_secret_leaks(leak):
    one, other = (voting({"bob": n, "cat": 1 - n}, pooled=True, leak=leak) for n in (0, 1))
    assert one.knowledge != other.knowledge


@pytest.mark.parametrize("opens_hands", [False, True])
def test_a_folded_hand_cannot_be_had_from_the_record_unless_hands_are_opened(deal, opens_hands):
    async def fold(table, hand):
        table.tell("fold", player="bob", cards=hand)
        table.set_aside(*hand)

    def to_the_end(twin):
        twin.world.finish(twin.world.laptops[:4])
        twin.records = [laptop.record for laptop in twin.world.laptops[:4]]
        replays = (Playback(read_record(each), game).events for each in twin.records)
        twin.folded = {str(events[-1].get("cards")) for events in replays}

    game = rules(fold, opens_hands=opens_hands)
    first, twin = twins(game, *deal, script=to_the_end)
    secrets = [*first.group.sources, *(seed.secret for seed in first.group.hidden_seeds)]
    in_a_record = any(secret in record for secret in secrets for record in first.records)
    assert first.events("bob")[-1]["cards"] == deal[0] != twin.events("bob")[-1]["cards"]
    assert in_a_record == bool(first.secrets_given_away()) == opens_hands
    assert first.folded == {str(deal[0] if opens_hands else None)}
    assert opens_hands or first.looks_like(twin)
