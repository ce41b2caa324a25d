"""The pages on dice and cards, read a second time with none of Lanplay's code, against the vectors.

It uses plain integers for the curve, and checks the shuffle's equations one by one, unbatched.
"""

import json
import math
from hashlib import sha256
from itertools import count

import pytest

from tests.fair.vectors import FOLDER, VECTORS, text_of


def unhex(value, name=""):
    if isinstance(value, dict):
        return {name: unhex(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [unhex(each) for each in value]
    is_hex = isinstance(value, str) and name not in ("label", "purpose", "kind", "seat", "after")
    return bytes.fromhex(value) if is_hex else value


DICE, DECK, RESTING, QUESTIONS = (
    unhex(json.loads((FOLDER / name).read_text())) for name in VECTORS
)

P = 2**255 - 19
Q = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P
ZERO = (0, 1, 1)


def hashed(label, *parts):
    return sha256(b"".join(len(p).to_bytes(4) + p for p in (label.encode(), *parts))).digest()


def draws(label, source, bounds):
    blocks = (hashed(label, source, block.to_bytes(4)) for block in count())
    words = (int.from_bytes(block[at : at + 4]) for block in blocks for at in range(0, 32, 4))
    return [next(w % n for w in words if w < 2**32 - 2**32 % n) for n in bounds]


def number(field):
    return int.from_bytes(field, "little")


def scalars(source, n):
    return [1 + number(hashed("scalar", source, i.to_bytes(4))) % (Q - 1) for i in range(n)]


def decode(field):
    sign, y = divmod(number(field), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    for x in (root, root * pow(2, (P - 1) // 4, P) % P):
        if x * x % P == square and y < P and (x, sign) != (0, 1):
            return (x if x % 2 == sign else P - x, y, 1)
    return None


def add(left, right):
    (x1, y1, z1), (x2, y2, z2) = left, right
    a, c, d = z1 * z2 % P, x1 * x2 % P, y1 * y2 % P
    f, g = (a * a - D * c * d) % P, (a * a + D * c * d) % P
    return a * f * (x1 * y2 + x2 * y1) % P, a * g * (d + c) % P, f * g % P


def multiply(scalar, point):
    result = ZERO
    for bit in f"{scalar:b}":
        result = add(result, result)
        result = add(result, point) if bit == "1" else result
    return result


def encode(point):
    x, y = (each * pow(point[2], -1, P) % P for each in point[:2])
    return (y + (x % 2 << 255)).to_bytes(32, "little")


def combine(factors, fields):
    result = ZERO
    for factor, field in zip(factors, fields, strict=True):
        result = add(result, multiply(factor % Q, decode(field)))
    return encode(result)


def to_point(label, index):
    tries = (decode(hashed(label, index.to_bytes(4), each.to_bytes(4))) for each in count())
    return encode(multiply(8, next(filter(None, tries))))


G, IDENTITY = (4 * pow(5, -1, P) % P).to_bytes(32, "little"), encode(ZERO)


def com(values, randomness):
    generators = [to_point("pedersen.generator", i) for i in range(len(values))]
    return combine([randomness, *values], [G, *generators])


def absorb(state, fields):
    return hashed("transcript", state, b"".join(fields))


def fold(state, fields):
    return combine([1] if len(fields) == 1 else scalars(state, len(fields)), fields)


def assert_sigma(state, equations, proof):
    challenge, *responses = map(number, proof)
    commitments = [combine([*responses, -challenge], equation) for equation in equations]
    assert scalars(hashed("transcript", state, *commitments), 1) == [challenge]


def proofs_of(kind):
    """Each proof of the kind, with its payload's fields and its cards' points."""
    cases = [
        (
            proof,
            [proof["payload"][at : at + 32] for at in range(0, len(proof["payload"]), 32)],
            [point for card in proof.get("cards", []) for point in card],
        )
        for proof in DECK["proofs"]
        if proof["kind"] == kind
    ]
    assert cases
    return pytest.mark.parametrize(("proof", "fields", "old"), cases)


@pytest.mark.parametrize("name", VECTORS)
def test_lanplay_still_makes_the_published_vectors(name):
    assert text_of(name) == (FOLDER / name).read_text()


def test_hashes_seeds_and_commitments():
    for case in DICE["hash"]:
        assert hashed(case["label"], *case["parts"]) == case["hash"]
    for case in DICE["seed"]:
        assert hashed("seed.commit", case["seed"]) == case["commitment"]
    for case in DICE["derive"]:
        parts = case["seed"], case["purpose"].encode(), *case["context"]
        assert hashed("seed.derive", *parts) == case["secret"]
    for case in DICE["commit"]:
        assert hashed("dice.commit", case["context"], case["value"]) == case["commitment"]
    for case in DICE["pool"]:
        assert hashed("dice.pool", *case["values"]) == case["source"]


def test_faces_and_orders():
    for case in DICE["faces"]:
        drawn = draws("dice.faces", case["source"], [case["sides"]] * len(case["faces"]))
        assert [1 + each for each in drawn] == case["faces"]
    for case in DICE["order"]:
        places = sorted(case["order"])
        bounds = range(len(places), 1, -1)
        for bound, j in zip(bounds, draws("dice.order", case["source"], bounds), strict=True):
            places[bound - 1], places[j] = places[j], places[bound - 1]
        assert places == case["order"]


def test_scalars_and_points():
    assert scalars(DECK["scalars"]["source"], 3) == list(map(number, DECK["scalars"]["scalars"]))
    assert [to_point("cards.face", i) for i in range(4)] == DECK["faces"]
    assert [to_point("pedersen.generator", i) for i in range(4)] == DECK["generators"]
    for point in map(decode, DECK["not_points"]):
        assert point is None or encode(multiply(Q, point)) != IDENTITY


@proofs_of("key")
def test_a_key(proof, fields, old):
    secret = scalars(hashed("seed.derive", proof["seed"], b"cards.key"), 1)
    assert fields[0] == combine(secret, [G]) == proof["result"]
    assert_sigma(hashed("cards.key", proof["ctx"], fields[0]), [[G, fields[0]]], fields[1:])


@proofs_of("share")
def test_shares(proof, fields, old):
    shares = fields[:-2]
    state = absorb(hashed("cards.share", proof["ctx"], proof["public"], b"".join(old)), shares)
    equations = [[G, proof["public"]], [fold(state, old[::2]), fold(state, shares)]]
    assert_sigma(state, equations, fields[-2:])


@proofs_of("hand_over")
def test_a_hand_over(proof, fields, old):
    new, public, to = fields[:-3], proof["public"], proof["to"]
    state = absorb(hashed("cards.hand_over", proof["ctx"], public, to, b"".join(old)), new)
    change = combine([1, -1], [fold(state, old[1::2]), fold(state, new[1::2])])
    equations = [
        [G, IDENTITY, public],
        [IDENTITY, G, combine([-1], [fold(state, new[::2])])],
        [fold(state, old[::2]), to, change],
    ]
    assert_sigma(state, equations, fields[-3:])


@proofs_of("blind")
def test_a_blinding(proof, fields, old):
    anchor, *new = fields[:-2]
    state = absorb(absorb(hashed("cards.blind", proof["ctx"], b"".join(old)), [anchor]), new)
    assert_sigma(state, [[G, anchor], [fold(state, old), fold(state, new)]], fields[-2:])


@proofs_of("shuffle")
def test_a_shuffle(proof, fields, old):
    n, rest = len(old) // 2, iter(fields)
    new, first, answer, second, last = (
        [next(rest) for _ in range(size)] for size in (2 * n, 4, n + 1, 3, 2 * n + 1)
    )
    (c, c_d, *mask), (c_b, c_delta, c_a) = first, second
    *f, z = map(number, answer)
    *g, z_g = map(number, last[: n + 1])
    *h, z_h = map(number, last[n + 1 :])

    state = hashed("cards.shuffle", proof["ctx"], proof["public"], b"".join(old))
    t = scalars(state := absorb(absorb(state, new), first), n)
    lam, x = scalars(state := absorb(state, answer), 2)
    [e] = scalars(absorb(state, second), 1)

    for half, base in enumerate([G, proof["public"]]):
        left = combine([*f, 1], [*new[half::2], mask[half]])
        assert left == combine([*t, z], [*old[half::2], base])
    assert combine([e * lam, e, e, 1], [c, c_d, com(f, 0), c_b]) == com(g, z_g)
    assert combine([e, 1], [c_a, c_delta]) == com(h, z_h)
    running = g[0] - e * x
    for i in range(1, n):
        running = (running * (g[i] - e * x) + h[i - 1]) * pow(e, -1, Q)
    assert (running - e * math.prod(lam * i + t[i] - x for i in range(n))) % Q == 0


def split(payload):
    return [payload[at : at + 32] for at in range(0, len(payload), 32)]


@pytest.mark.parametrize("proof", QUESTIONS["among"])
def test_an_among_proof(proof):
    faces = [to_point("cards.face", i) for i in proof["ids"]]
    old = [point for card in proof["cards"] for point in card]
    state = hashed("cards.among", proof["ctx"], proof["public"], b"".join(old), b"".join(faces))
    equations = [
        [G, *[IDENTITY] * len(faces), proof["public"]],
        [fold(state, old[::2]), *faces, fold(state, old[1::2])],
    ]
    assert_sigma(state, equations, split(proof["payload"]))


@pytest.mark.parametrize("proof", QUESTIONS["choices"])
def test_a_choice(proof):
    faces, public = [to_point("cards.face", i) for i in proof["ids"]], proof["public"]
    lock, body, *rest = split(proof["payload"])
    c, s = list(map(number, rest[: len(faces)])), list(map(number, rest[len(faces) :]))
    state, commitments = hashed("cards.one_of", proof["ctx"], public, b"".join(faces)), b""
    for face, c_i, s_i in zip(faces, c, s, strict=True):
        commitments += combine([s_i, -c_i], [G, lock])
        commitments += combine([s_i, -c_i, c_i], [public, body, face])
    assert scalars(hashed("transcript", state, lock + body, commitments), 1) == [sum(c) % Q]
    j = proof["ids"].index(proof["chosen"])
    [r] = scalars(hashed("seed.derive", proof["seed"], b"one_of.%d" % j, state), 1)
    assert (lock, body) == (combine([r], [G]), combine([1, r], [faces[j], public]))


def test_a_sealed_move_with_a_blank():
    seed, context, body, opened = QUESTIONS["sealed"].values()
    move = b"\x81\xa4word\xa4dodo"
    assert opened[:4] == (32 + len(move)).to_bytes(4) and opened[36:] == move
    assert body[:32] == hashed("dice.commit", context + bytes(4), opened[4:])
    blocks = (hashed("seed.derive", seed, b"reminder", body[:32], i.to_bytes(4)) for i in range(33))
    reminder = bytes(a ^ b for a, b in zip(body[32:], b"".join(blocks), strict=False))
    assert reminder == (len(move).to_bytes(4) + move).ljust(1028, b"\0")


def test_a_hash_chain():
    seed, context, links = RESTING["chain"].values()
    assert len(links) == 65 and links[64] == hashed("seed.derive", seed, b"dice", context)
    assert links[:-1] == [hashed("dice.link", context, link) for link in links[1:]]


def test_keepers_and_piles():
    order = {each["seat"]: each["peer"] for each in RESTING["order"]}
    first, reserve, piles, kept, heap = next(iter(order)), list(range(16)), {}, {}, 0
    for at, stock in enumerate(RESTING["stocks"]):
        if at == 1:
            piles[first].pop(0)
        if at == 2:
            del order[first]
        peers = list(order.values())
        keepers = {
            seat: sorted(list(dict.fromkeys(peers[i:] + peers))[:2]) for i, seat in enumerate(order)
        }
        heap += sum(len(piles.pop(seat)) for seat in kept if kept[seat] != keepers.get(seat))
        piles, kept = {seat: piles.get(seat, []) for seat in order}, keepers
        for size in (0, 1):
            for pile in piles.values():
                if reserve and len(pile) == size:
                    pile.append(reserve.pop(0))
        assert list(stock.values())[1:] == [keepers, reserve, piles, heap]
    assert heap


def test_a_rest():
    rest, links, stock = RESTING["rest"], RESTING["chain"]["links"], RESTING["stocks"][0]
    body, split = rest["body"], 1 + 64 * rest["body"][0]
    early = {body[at : at + 32]: body[at + 32 : at + 64] for at in range(1, split, 64)}
    shares = {body[at : at + 32]: body[at + 32 : at + 128] for at in range(split, len(body), 128)}
    seats = [seat for seat, keepers in stock["keepers"].items() if rest["peer"] not in keepers]
    assert len(early) == len(seats) and (early[links[0]], rest["pays_throw"]) == (
        links[6],
        links[1],
    )
    assert list(shares) == [RESTING["locks"][at] for seat in seats for at in stock["piles"][seat]]
    assert rest["pays_draw"] == shares[RESTING["locks"][0]][:32]
    context = rest["table"] + b"rest" + bytes([rest["peer"]])
    for lock, payload in shares.items():
        share, *proof = (payload[at : at + 32] for at in (0, 32, 64))
        state = absorb(hashed("cards.share", context, rest["public"], lock + encode(ZERO)), [share])
        assert_sigma(state, [[G, rest["public"]], [lock, share]], proof)
