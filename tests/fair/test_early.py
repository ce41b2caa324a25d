"""Values given early: what a rest pays for, and what it never gives away."""

from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest

from lanplay import Left
from lanplay.fair import cards, chains, group
from lanplay.games.chouffe import Chouffe
from lanplay.games.rougaille import Rougaille
from lanplay.log.dealer.early import MOST_SHARES, Early, read_early
from lanplay.log.dealer.links import LINKS_AHEAD
from lanplay.log.dealer.steps import Act, Illegal
from lanplay.wire import limits
from tests.fair import planted
from tests.fair.bench import Bench
from tests.support.games import game_of
from tests.support.toy_group import toy_group

GO = [{"go": True}]


@pytest.fixture(autouse=True)
def _quick_cryptography():
    with toy_group():
        yield


async def medley(table):
    """Every act of the dealer, in an order that the players choose."""
    deck, discards = await table.shuffle(range(24)), []
    await table.deal_all(deck, 1)
    acts = ["roll"] * 3 + ["draw", "turn up"] * 2 + ["give", "seal", "cup", "reshuffle", "retire"]
    for _, seat in zip(range(30), table.turns(), strict=False):
        with suppress(Left):
            match (await table.ask(seat, [{"do": act} for act in acts]))["do"]:
                case "roll":
                    await table.roll()
                case "draw":
                    await table.deal(deck, seat)
                case "turn up":
                    discards += await table.turn_up(deck)
                case "give":
                    await table.deal(deck, table.after(seat), 3)
                case "seal":
                    await table.ask_all(dict.fromkeys(table.playing, GO))
                    await table.roll()
                    discards += await table.turn_up(deck)
                case "cup":
                    await table.roll_hidden({seat: 1})
                case "reshuffle":
                    await table.reshuffle(deck, discards)
                case "retire" if len(table.playing) > 2:
                    await table.retire(table.after(seat))


class Eavesdropper:
    """Has every peer rest at every step, and keeps all that those rests give away."""

    def __init__(self, bench):
        self.bench, self.given, self.rests, self.payments = bench, set(), {}, 0

    def listen(self):
        for peer in self.bench.circle.roster.peers:
            rest = self.bench.dealer.advance(peer)
            self.rests.setdefault(peer, {})[rest] = None
            self.given.update(share[:32] for share in read_early(rest).shares.values())
        for row in self.bench.dealer.throws._chains.values():
            for peer, chain in row.items():
                if link := read_early(self.bench.dealer.advance(peer)).links.get(chain.commitment):
                    self.given.update(chain.links[: chain.links.index(link) + 1])

    def check(self):
        bench = self.bench
        if bench.step.prepaid:
            parts = bench.parts()
            for peer, part in parts.items():
                paid = [part for rest in self.rests[peer] if (part := bench.paid(peer, rest))]
                assert all(each == part for each in paid), "a rest changed a value"
                self.payments += bool(paid)
            if bench.step.act is Act.DICE:
                fresh = {peer for peer, (link, _) in parts.items() if link not in self.given}
                assert fresh >= self._mover_and_next(), "a throw was known early"
        if bench.dealer.has_cards and bench.step.questions:
            self._check_cards(bench.dealer.decks)

    def _mover_and_next(self):
        table, circle, mover = self.bench.table, self.bench.circle, self.bench.mover
        if table is None or mover not in table.playing:
            return set(circle.active)
        peers = [circle.peer_of(s) for _, s in zip(table.seats, table.turns(mover), strict=False)]
        return set(list(dict.fromkeys(peers))[:2])

    def _check_cards(self, decks):
        circle = self.bench.circle

        def kept_by(cipher):
            keys = [(peer, decks._proofs.keys[peer].secret) for peer in circle.active]
            return {peer for peer, x in keys if group.times(x, cipher.lock) not in self.given}

        for cipher in (cipher for stock in decks._open_stocks() for cipher in stock):
            assert len(kept_by(cipher)) >= min(2, len(circle.active)), "one peer can read the stock"
        for card, seat in self.bench.table._ledger.held.items():
            if card in decks._held:
                assert circle.peer_of(seat) in kept_by(decks._held[card]), "a hand can be read"


def eavesdrop(seed):
    bench, rng = Bench(game_of(medley), 3 + seed % 3, seed % 2, seed), Random(seed)
    spy = Eavesdropper(bench)
    while bench.step:
        spy.listen()
        spy.check()
        if rng.random() < 0.01 and len(bench.circle.active) > 2:
            bench.drop(rng.choice(bench.circle.active))
        else:
            bench.play_step()
    return spy.payments


def test_whenever_peers_rest_no_value_changes_and_two_of_them_keep_each_secret():
    assert sum(map(eavesdrop, range(12))) > 100


@pytest.mark.parametrize(
    ("fault", "harm"),
    [
        (planted.only_the_mover_keeps, "a throw was known early|one peer can read the stock"),
        (planted.chains_outlast_a_retirement, "a throw was known early"),
        (planted.a_heap_is_released_unshuffled, "one peer can read the stock"),
    ],
)
def test_the_eavesdropper_finds_a_planted_fault(fault, harm):
    with fault(), pytest.raises(AssertionError, match=harm):
        for seed in range(12):
            eavesdrop(seed)


def turn_of(bench):
    game = bench.game
    return game.turn if isinstance(game, Chouffe) else game.rounds[-1].premier


@pytest.mark.parametrize("rules", [Chouffe, Rougaille])
@pytest.mark.parametrize(("peers", "bots"), [(8, 0), (4, 0), (4, 3)])
def test_a_rest_at_any_step_lasts_until_the_turn_before_its_own(rules, peers, bots):
    bench, rests, paid = Bench(rules, peers, bots), {}, 0
    bench.play_until(lambda: bench.step.questions)
    while bench.step and bench.number < 150 and not bench.circle.retired_seats:
        for peer in bench.circle.active:
            rests.setdefault(peer, []).append(bench.dealer.advance(peer))
        for peer in bench.step.speakers:
            if bench.step.prepaid and peer not in bench.circle.keepers()[turn_of(bench)]:
                assert all(bench.paid(peer, rest) for rest in rests[peer])
                paid += 1
            else:
                assert not any(bench.paid(peer, rest) for rest in rests[peer])
                rests[peer] = []
        bench.play_step()
    assert paid > 10


def test_a_seat_is_kept_by_its_peer_and_the_next_other_peer():
    circle = Bench(Chouffe, 4, bots=2).circle
    circle.order = ["ann", "bot0", "bob", "bot1", "cat", "dan"]
    assert list(map(sorted, circle.keepers().values())) == [
        *([0, 1], [0, 1], [0, 1]),
        *([0, 2], [2, 3], [0, 3]),
    ]
    circle.retired_seats.add("bot1")
    assert circle.keepers()["bob"] == {1, 2}
    circle.active.remove(2)
    assert circle.keepers()["bob"] == {1, 3}
    circle.active.remove(3)
    assert circle.keepers() == {}


def at_a_step_to_pay(rules):
    """The bench, and a peer whose rest pays for the step that it is at."""
    bench = Bench(rules)
    bench.play_until(lambda: bench.mover and bench.step.prepaid)
    return bench, next(p for p in range(4) if bench.paid(p, bench.dealer.advance(p)))


@pytest.mark.parametrize("rules", [Chouffe, Rougaille])
def test_a_damaged_rest_pays_the_true_value_or_nothing(rules):
    bench, peer = at_a_step_to_pay(rules)
    rest, truth, rng = bench.dealer.advance(peer), bench.parts()[peer], Random(0)
    flipped = [rest[:at] + bytes([rest[at] ^ 1]) + rest[at + 1 :] for at in range(len(rest))]
    refused = [each for each in flipped if bench.paid(peer, each) != truth]
    assert len(refused) == (65 if rules is Chouffe else 129)
    junk = [b"", b"\xff", rest[:-1], rest + b"\0", bytes(1 + 128 * 65), rng.randbytes(len(rest))]
    others = [bench.dealer.advance(other) for other in range(4) if other != peer]
    assert not any(bench.paid(peer, each) for each in [*refused, *junk, *others])


@pytest.mark.parametrize("rules", [Chouffe, Rougaille])
def test_a_true_value_is_not_taken_early_from_a_keeper(rules):
    bench, _peer = at_a_step_to_pay(rules)
    keeper = max(bench.circle.keepers()[turn_of(bench)] - {bench.circle.peer_of(turn_of(bench))})
    if rules is Chouffe:
        chain = bench.dealer.throws._chains[bench.mover][keeper]
        rest = Early(links={chain.commitment: chain.links[1]})
    else:
        card = bench.stock.piles[turn_of(bench)].cards[0]
        rest = Early(shares={card.lock: bench.dealer.decks._proofs.share_early(keeper, card)})
    assert bench.paid(keeper, rest.encode()) is None


@pytest.mark.parametrize(("peers", "protocol"), [(2, 2), (4, 1)])
@pytest.mark.parametrize("rules", [Chouffe, Rougaille])
def test_nothing_is_given_early_at_a_table_of_two_or_of_version_1(rules, peers, protocol):
    bench = Bench(rules, peers, bots=1, protocol=protocol)
    bench.play_until(lambda: bench.mover)
    assert {bench.dealer.advance(peer) for peer in range(peers)} == {b"\0"}


def test_a_rest_stays_small_however_many_decks_there_are():
    async def many_decks(table):
        for _ in range(7):
            await table.shuffle(range(16))
        await table.ask("ann", GO)

    bench = Bench(game_of(many_decks), 8)
    bench.play_until(lambda: bench.step.questions)
    rest = bench.dealer.advance(3)
    assert len(read_early(rest).shares) == MOST_SHARES and len(rest) < limits.REST_BYTES / 3


def test_the_generation_changes_whenever_a_new_rest_is_needed():
    for seed in range(6):
        bench, generation = Bench(game_of(medley), 5, seed=seed), None
        while bench.step:
            rest = read_early(bench.dealer.advance(1))
            kept = bench.dealer.has_cards and [s.piles for s in bench.dealer.decks._open_stocks()]
            piles = [pile for piles in kept or () for pile in piles.values()]
            if generation != bench.dealer.generation:
                generation, chains_then, piles_then = bench.dealer.generation, rest.links, piles
            assert rest.links.keys() <= chains_then.keys()
            assert set(map(id, piles)) <= set(map(id, piles_then))
            bench.play_step()


# Chains


async def long_turn(table):
    await table.ask("ann", GO)
    for _ in range(2 * chains.LENGTH + 1):
        await table.roll()


def test_chains_are_made_anew_only_when_one_runs_out():
    bench = Bench(game_of(long_turn))
    acts = bench.play_out()
    assert bench.dealer.throws.renewals == 3
    assert acts.count(Act.DICE) == 3 + 1 + bench.dealer.rolls


def test_a_rest_pays_for_so_many_throws_and_no_more():
    bench = Bench(game_of(long_turn))
    bench.play_until(lambda: bench.mover)
    peer = min({0, 1, 2, 3} - bench.circle.keepers()["ann"])
    rest, paid = bench.dealer.advance(peer), []
    while bench.step:
        paid.append(bool(bench.paid(peer, rest)))
        bench.play_step()
    assert paid.index(False) == sum(paid) == LINKS_AHEAD


def test_a_reveal_must_be_the_very_next_link():
    bench = Bench(game_of(long_turn))
    bench.play_until(lambda: bench.dealer.rolls)
    links, other = (bench.dealer.throws._chains[seat][1].links for seat in ("ann", "bob"))
    assert bench.step.check(bench.voice(1), links[2]) == links[2]
    for body in (links[1], links[3], other[2], bench.parts()[0][0], links[2] * 2, b""):
        with pytest.raises(Illegal):
            bench.step.check(bench.voice(1), body)


def test_a_throw_costs_one_hash_of_a_link_for_each_peer():
    bench = Bench(game_of(long_turn))
    bench.play_until(lambda: bench.dealer.rolls)
    with patch.object(chains, "link_before", wraps=chains.link_before) as hashed:
        bench.play_step()
    assert hashed.call_count == 4


def test_sealed_moves_and_hidden_dice_take_no_early_link():
    async def secretive(table):
        await table.ask("ann", GO)
        await table.roll_hidden({"ann": 2})
        await table.ask_all({"ann": GO})
        await table.roll()

    bench = Bench(game_of(secretive))
    bench.play_until(lambda: bench.mover)
    while bench.step:
        assert not any(bench.paid(peer, bench.dealer.advance(peer)) for peer in range(4))
        bench.play_step()
    assert bench.dealer.rolls == 2


# Piles


@pytest.mark.parametrize(("greedy", "shuffles"), [(False, 4), (True, 8)])
def test_every_card_is_dealt_once_and_only_a_short_pile_takes_a_reshuffle(greedy, shuffles):
    async def drawing(table):
        deck = await table.shuffle(range(30))
        seats = iter(["bob"] * 30) if greedy else table.turns()
        while len(deck):
            await table.ask(seat := next(seats), GO)
            await table.deal(deck, seat)

    bench = Bench(game_of(drawing))
    bench.play_out()
    assert sorted(place.face for place in bench.table._ledger.places.values()) == list(range(30))
    assert bench.dealer.decks.shuffles == shuffles


def test_a_retirement_takes_one_step_and_leaves_the_other_piles_paid_for():
    async def retiring(table):
        deck = await table.shuffle(range(20))
        first, second, *_ = table.seats
        await table.ask(first, GO)
        await table.retire(first)
        await table.deal(deck, second)
        await table.turn_up(deck, len(deck))

    bench = Bench(game_of(retiring))
    bench.play_until(lambda: bench.step.questions)
    first, *_, last = map(bench.circle.peer_of, bench.table.seats)
    rest = bench.dealer.advance(last)
    bench.play_step()
    assert bench.step.speakers == (first,)
    bench.play_step()
    assert len(bench.stock.heap) == 4 and bench.paid(last, rest)
    bench.play_out()
    assert sorted(place.face for place in bench.table._ledger.places.values()) == list(range(20))


def test_a_retiring_peer_must_prove_its_shuffle_of_the_heap():
    bench = Bench(game_of(medley))
    bench.play_until(lambda: bench.circle.retired and bench.step.act is Act.KEYS)
    voice = bench.voice(bench.circle.retired[0])
    body = bench.step.speak(voice)
    assert bench.stock.heap
    for false in (body[64:128] + body[:64] + body[128:], body[:-32], body[:100], b""):
        with pytest.raises(Illegal):
            bench.step.check(voice, false)


def test_the_digest_of_a_deal_covers_shares_and_not_proofs():
    bench, peer = at_a_step_to_pay(Rougaille)
    card, key = bench.stock.piles[turn_of(bench)].cards[0], bench.dealer.decks._proofs.keys[peer]
    bodies = [cards.share([card], key, context) for context in (b"one", b"other")]
    essences = {bench.step.essence(peer, body) for body in bodies}
    assert bodies[0] != bodies[1] and essences == {group.times(key.secret, card.lock)}
