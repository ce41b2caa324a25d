"""The failures of a secret deck that only a whole table can show. tests/fair has the rest."""

from dataclasses import replace

import pytest

from examples.cheats.cards import CardSharp, DuplicatedCard, EarlyShare, TwoDecks
from examples.cheats.dice import LastToReveal
from examples.cheats.trial import CROOK
from lanplay.fair import cards, group
from lanplay.node.commands import Leave
from lanplay.node.news import Cheated, Gone, Happened
from lanplay.node.views import Act
from lanplay.wire.statements import Play
from tests.cheats import fates, simulated
from tests.fair.bad_points import SMALL_ORDER
from tests.simulator.stand_ins import stand_ins

KEYS_STEP = 2
"""After the two that draw the seats. One shuffle from each peer follows."""
LAST = len(simulated.HONEST)
LAST_SHUFFLE = KEYS_STEP + 1 + LAST


@pytest.fixture
def _quick_cryptography():
    with stand_ins():
        yield


def is_told(laptop):
    return laptop.heard(Gone | Cheated)


def check_named(table, reason):
    """Every honest peer says so, and then its record."""
    table.finish()
    for laptop, verdict in zip(table.honest, table.verdicts(), strict=True):
        told = is_told(laptop)[-1]
        for cheat in (told.cheat if isinstance(told, Cheated) else told, verdict.cheat):
            assert (cheat.player, cheat.reason.english) == (CROOK, reason)


def until_caught(cheat, **how):
    """Until the first honest peer goes on without it. A new deck is made after that."""
    table = simulated.seat(cheat, **how)
    table.world.run(lambda: any(map(is_told, table.honest)))
    return table


def honest_steps(table):
    """The steps at which any honest peer has sent anything."""
    return {play.step for author, play in table.scribe.statements(Play) if author != table.place}


def cards_dealt(table):
    return [news.event for laptop in table.honest for news in laptop.heard(Happened)]


def announcing(false_key):
    class Announcer(CardSharp):
        def holds_back(self):
            return self.is_at(Act.KEYS) and not (self.struck or self.is_last())

        def lie(self, truth):
            return false_key(self) if self.is_at(Act.KEYS) else None

    return Announcer


@pytest.mark.usefixtures("_quick_cryptography")
@pytest.mark.parametrize("place", range(LAST + 1))
def test_after_a_false_shuffle_no_honest_peer_shuffles_or_gives_a_share(place):
    table = until_caught(DuplicatedCard, place=place)
    false_shuffle = KEYS_STEP + 1 + place
    assert honest_steps(table) - {false_shuffle + 1} == set(range(false_shuffle))
    assert cards_dealt(table) == []
    check_named(table, fates.FALSE_SHUFFLE)
    assert all(laptop.state.log.cuts == {place: false_shuffle} for laptop in table.honest)


@pytest.mark.usefixtures("_quick_cryptography")
def test_no_share_is_given_while_the_last_shuffle_is_awaited():
    class Slow(CardSharp):
        waits = True

        def holds_back(self):
            return self.waits and self.is_at(Act.SHUFFLE)

    table = simulated.seat(Slow, place=LAST, patience_s=60)
    table.world.run_for(30)
    assert max(honest_steps(table)) == LAST_SHUFFLE - 1
    Slow.waits = False
    table.world.run(lambda: cards_dealt(table))
    assert LAST_SHUFFLE + 1 in honest_steps(table)


@pytest.mark.usefixtures("_quick_cryptography")
def test_a_share_that_comes_too_soon_draws_none_from_the_others():
    table = until_caught(EarlyShare)
    assert max(honest_steps(table)) <= LAST_SHUFFLE
    assert cards_dealt(table) == []
    check_named(table, fates.OUT_OF_TURN)


@pytest.mark.usefixtures("_quick_cryptography")
@pytest.mark.parametrize("place", range(LAST + 1))
def test_no_card_is_dealt_from_a_deck_that_the_peers_do_not_all_have(place):
    table = simulated.play(TwoDecks, place=place)
    check_named(table, fates.TWO_STORIES)
    assert cards_dealt(table) == []


@pytest.mark.usefixtures("_quick_cryptography")
@pytest.mark.parametrize(
    "at", [0, 39, 40, 72, None], ids=["table", "step", "digest", "seat", "its own"]
)
def test_a_true_proof_counts_only_at_its_own_table_step_history_and_seat(at):
    def elsewhere(crook):
        context = bytearray(crook.context)
        if at is not None:
            context[at] ^= 1
        return cards.announce_key(crook.key, bytes(context))

    table = simulated.seat(announcing(elsewhere), place=1)
    table.world.run(lambda: cards_dealt(table) or all(each.finished for each in table.honest))
    assert table.crook.node.struck is (at is not None)
    if at is not None:
        check_named(table, fates.FALSE_KEY)


@pytest.mark.usefixtures("_quick_cryptography")
def test_a_copy_of_another_peers_key_and_proof_is_refused():
    check_named(simulated.play(announcing(lambda c: c.bodies()[c.victim])), fates.FALSE_KEY)


@pytest.mark.usefixtures("_quick_cryptography")
def test_a_copy_of_another_peers_commitment_cannot_be_opened_with_its_value():
    class Parrot(LastToReveal):
        def holds_back(self):
            return self.log.step < KEYS_STEP and self.me in self.log.missing and not self.is_last()

        def say(self, truth):
            is_drawing = isinstance(truth, Play) and truth.step < KEYS_STEP
            copy = replace(truth, body=self.bodies()[self.victim]) if is_drawing else truth
            if is_drawing and truth.step:
                self.send([self.sign(copy)])
            self._say_truly(truth if self.struck else copy)

    check_named(simulated.play(Parrot), fates.FALSE_REVEAL)


@pytest.mark.parametrize("point", [group.IDENTITY, SMALL_ORDER[-1]], ids=["identity", "small"])
def test_a_key_outside_the_group_names_its_author_and_breaks_no_peer(point):
    def degenerate(crook):
        return cards.announce_key(replace(crook.key, public=point, secret=0), crook.context)

    check_named(simulated.play(announcing(degenerate)), fates.FALSE_KEY)


@pytest.mark.usefixtures("_quick_cryptography")
@pytest.mark.parametrize(
    ("prover", "reason"),
    [
        ("hand_over", fates.EXPELLED["swapped-card"]),
        ("blind", "tampered with the cards while the stock was rebuilt"),
    ],
)
def test_a_card_swapped_while_the_stock_is_rebuilt_names_its_author(prover, reason):
    class Rebuilder(CardSharp):
        def lie(self, truth):
            def swap(prove, pile, *rest):
                return prove([pile[-1], *pile[1:]], *rest)

            return self.speak_with(cards, prover, swap) if self.is_at(Act.REBUILD) else None

    table = simulated.seat(Rebuilder)
    table.world.run(lambda: any(event["event"] == "draw" for event in cards_dealt(table)))
    table.world.command(table.honest.pop(), Leave())
    check_named(table, reason)
