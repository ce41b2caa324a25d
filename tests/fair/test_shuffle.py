from itertools import permutations

import pytest

from lanplay.fair import Unfair, group, known_shuffle, pedersen
from lanplay.fair import shuffle as shuffling
from lanplay.fair.cards import Cipher, face_up, identify, joint_key, pack, unlock
from lanplay.fair.payload import PayloadReader
from lanplay.fair.shuffle import MAX_CARDS, check_shuffle, shuffle
from lanplay.fair.transcript import Transcript
from tests.fair.proofs import CTX, encrypted, fields_of, key_of
from tests.fair.uniformity import is_uniform
from tests.support.toy_group import toy_group

ANN, BOB = key_of(1), key_of(2)
JOINT = joint_key([ANN.public, BOB.public])


def shuffled(cards, public, key, ctx=CTX):
    return check_shuffle(cards, public, shuffle(cards, public, key, ctx), ctx)


def ids_of(cards, *keys):
    for key in keys:
        cards = [unlock(card, key) for card in cards]
    return [identify(card, len(cards)) for card in cards]


@pytest.mark.parametrize("count", [1, 2, 3, 52])
def test_a_deck_that_each_peer_shuffled_holds_every_card_and_needs_every_key(count):
    first = shuffled([face_up(id_) for id_ in range(count)], JOINT, ANN)
    second = shuffled(first, JOINT, BOB)
    assert sorted(ids_of(second, ANN, BOB)) == list(range(count))
    assert ids_of(second, ANN) == ids_of(second, BOB) == [None] * count
    assert not set(fields_of(pack(first))) & set(fields_of(pack(second)))


def test_a_holder_mixes_hidden_and_face_up_cards_under_its_own_key():
    hand = [*encrypted([0, 1], ANN.public), face_up(2)]
    assert sorted(ids_of(shuffled(hand, ANN.public, ANN), ANN)) == [0, 1, 2]


def test_the_largest_deck():
    with toy_group():
        key = key_of(1)
        deck = shuffled([face_up(id_) for id_ in range(MAX_CARDS)], key.public, key)
        assert sorted(ids_of(deck, key)) == list(range(MAX_CARDS))


@pytest.mark.parametrize("count", [0, MAX_CARDS + 1])
def test_a_deck_of_an_impossible_size_is_the_callers_fault_not_a_peers(count):
    with pytest.raises(ValueError, match="1 to 1024"):
        shuffle([face_up(0)] * count, JOINT, ANN, CTX)
    with pytest.raises(ValueError, match="1 to 1024"):
        check_shuffle([face_up(0)] * count, JOINT, b"", CTX)


@pytest.mark.parametrize("varying", ["seed", "step"])
def test_every_order_is_equally_likely(varying):
    with toy_group():
        deck = [face_up(id_) for id_ in range(4)]
        orders = []
        for number in range(2400):
            key, ctx = (key_of(number), CTX) if varying == "seed" else (key_of(1), b"%d" % number)
            orders.append(tuple(ids_of(shuffled(deck, key.public, key, ctx), key)))
    assert is_uniform(orders, list(permutations(range(4))))


def test_no_field_of_a_proof_leans_towards_an_order():
    with toy_group():
        key = key_of(1)
        deck = [face_up(0), face_up(1)]
        samples = []
        for number in range(1000):
            ctx = b"%d" % number
            payload = shuffle(deck, key.public, key, ctx)
            [top, _] = ids_of(check_shuffle(deck, key.public, payload, ctx), key)
            samples.append([(top, sum(field) % 4) for field in fields_of(payload)])
    outcomes = [(top, digest) for top in range(2) for digest in range(4)]
    assert all(is_uniform(field, outcomes) for field in zip(*samples, strict=True))


DECK = encrypted(range(4), JOINT)


def check_stacked(edit=list, permutation=(2, 0, 3, 1), randomness=(5, 6, 7, 8), cards=DECK):
    """Bob shuffles, edits the result, and then proves as best he can."""
    result = edit(
        [
            shuffling._encrypt_afresh(cards[source], JOINT, each, BOB)
            for source, each in zip(permutation, randomness, strict=True)
        ]
    )
    transcript = Transcript("cards.shuffle", CTX, JOINT, pack(cards))
    transcript.absorb(pack(result))
    proof = shuffling._prove(transcript, cards, JOINT, permutation, randomness, BOB)
    return check_shuffle(cards, JOINT, pack(result) + proof, CTX)


def moving(half, amount):
    """Take from one card and give to another, so that the deck's sum stays the same."""

    def edit(deck):
        first = deck[0]._replace(**{half: group.add(getattr(deck[0], half), amount)})
        second = deck[1]._replace(**{half: group.subtract(getattr(deck[1], half), amount)})
        return [first, second, *deck[2:]]

    return edit


def test_the_cheat_passes_when_it_edits_nothing():
    assert ids_of(check_stacked(), ANN, BOB) == [2, 0, 3, 1]


@pytest.mark.parametrize(
    "edit",
    [
        lambda deck: [deck[1], *deck[1:]],
        lambda deck: [*encrypted([9], JOINT), *deck[1:]],
        lambda deck: encrypted(range(4), JOINT),
        lambda deck: [Cipher(*(group.times(2, half) for half in card)) for card in deck],
        lambda deck: deck[::-1],
        moving("body", group.subtract(face_up(0).body, face_up(2).body)),
        moving("body", group.BASE),
        moving("lock", group.BASE),
    ],
    ids=["duplicate", "foreign", "own deck", "doubled", "reordered", "swap", "bodies", "locks"],
)
def test_a_stacked_deck_is_refused(edit):
    with pytest.raises(Unfair, match="proof of the shuffle"):
        check_stacked(edit)


@pytest.mark.parametrize("sources", [(0, 0, 2, 3), (0, 0, 3, 3), (1, 1, 1, 1)])
def test_a_duplicate_is_refused_when_the_whole_proof_is_made_for_it(sources, monkeypatch):
    monkeypatch.setattr(pedersen, "commit_to_permutation", pedersen.commit)
    with pytest.raises(Unfair, match="proof of the shuffle"):
        check_stacked(permutation=sources)


def test_a_card_left_face_up_is_refused():
    with pytest.raises(Unfair, match="identity"):
        check_stacked(randomness=(5, 0, 7, 8), cards=[face_up(id_) for id_ in range(4)])


def known_shuffle_holds(committed, claimed):
    """Whether a commitment to `committed`, proved as `claimed`, passes for 2, 3 and 12."""
    commitment = known_shuffle.Commitment([1], [pedersen.commit(committed, 99)], [0, 0, 0])
    [x] = Transcript("x", CTX).challenges(1)
    proof = known_shuffle.prove(Transcript("test", CTX), x, claimed, 99, BOB.seed)
    reader = PayloadReader(proof, known_shuffle.fields(3))
    return known_shuffle.holds(Transcript("test", CTX), x, [2, 3, 12], commitment, reader)


def test_a_commitment_passes_only_for_the_list_that_it_holds():
    assert all(known_shuffle_holds(each, each) for each in permutations([2, 3, 12]))
    assert not known_shuffle_holds([3, 2, 12], [2, 3, 12])


@pytest.mark.parametrize("other", [[2, 2, 12], [1, 4, 12], [2, 6, 6]])
def test_a_list_with_a_duplicate_or_the_same_sum_or_product_is_no_permutation(other):
    assert not known_shuffle_holds(other, other)
