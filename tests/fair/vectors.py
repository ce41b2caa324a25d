"""Writes protocol/vectors/{dice,deck,resting,questions}.json: python -m tests.fair.vectors

A change in any of them is a change of protocol.
"""

import json
from dataclasses import replace
from pathlib import Path

from lanplay import Text
from lanplay.fair import among, cards, dice, one_of, pedersen, shuffle
from lanplay.fair.hashing import hash_parts
from lanplay.fair.seed import Seed
from lanplay.fair.transcript import scalars
from tests.fair.bad_points import BAD_POINTS
from tests.fair.bench import Bench
from tests.support.games import game_of

FOLDER = Path(__file__).parents[2] / "protocol" / "vectors"
SEEDS = [Seed(bytes(range(start, start + 32))) for start in (0, 32)]


def dice_vectors():
    seed = SEEDS[0]
    values = [each.derive("example") for each in SEEDS]
    source = dice.pool(values)
    return {
        "hash": [
            {"label": label, "parts": parts, "hash": hash_parts(label, *parts)}
            for label, parts in [("", []), ("é", [b""]), ("example", [b"ab", b"c"])]
        ],
        "seed": [{"seed": seed.secret, "commitment": seed.commitment}],
        "derive": [
            {
                "seed": seed.secret,
                "purpose": "example",
                "context": context,
                "secret": seed.derive("example", *context),
            }
            for context in ([], [b"table", b"\x00\x01"])
        ],
        "commit": [
            {"context": b"table", "value": value, "commitment": dice.commit(b"table", value)}
            for value in values
        ],
        "pool": [{"values": values, "source": source}],
        "faces": [
            {"source": source, "sides": sides, "faces": dice.faces(source, count, sides)}
            # The last die rejects about half of the words.
            for count, sides in [(5, 6), (20, 6), (2, 1), (3, 2**32), (8, 2**31 + 1)]
        ],
        "order": [{"source": source, "order": dice.order(source, count)} for count in (1, 4, 20)],
    }


def deck_vectors():
    """Two peers shuffle four cards. The first draws two, passes one, and the second flips it."""
    ann, bob = keys = [cards.CardKey.from_seed(seed) for seed in SEEDS]
    joint = cards.joint_key(key.public for key in keys)
    proofs = []

    def say(kind, key, make, check, **statement):
        ctx = f"step {len(proofs)}".encode()
        own = {name: value for name, value in statement.items() if name != "public"}
        payload = make(key=key, ctx=ctx, **(statement if kind == "shuffle" else own))
        result = check(payload=payload, ctx=ctx, **statement)
        made = {"kind": kind, "seed": key.seed.secret, "ctx": ctx, **statement}
        proofs.append(made | {"payload": payload, "result": result})
        return result

    def strip(key, held):
        shares = say("share", key, cards.share, cards.check_shares, cards=held, public=key.public)
        return [cards.strip(card, [share]) for card, share in zip(held, shares, strict=True)]

    def mix(key, held, public):
        return say(
            "shuffle", key, shuffle.shuffle, shuffle.check_shuffle, cards=held, public=public
        )

    def hand_over(held, to):
        make, check = cards.hand_over, cards.check_hand_over
        return say("hand_over", ann, make, check, cards=held, public=ann.public, to=to)

    for key in keys:
        say("key", key, cards.announce_key, cards.check_key)
    deck = [cards.face_up(id_) for id_ in range(4)]
    for key in keys:
        deck = mix(key, deck, joint)
    hand = mix(ann, strip(bob, deck[:2]), ann.public)
    mix(ann, hand[1:], ann.public)
    hand_over(hand, joint)
    say("blind", ann, cards.blind, cards.check_blind, cards=deck[2:])
    [flipped] = strip(bob, hand_over(hand[:1], bob.public))
    return {
        "scalars": {
            "source": b"source",
            "scalars": [each.to_bytes(32, "little") for each in scalars(b"source", 3)],
        },
        "faces": [cards.face_up(id_).body for id_ in range(4)],
        "generators": [pedersen.generator(index) for index in range(4)],
        "not_points": BAD_POINTS,
        "proofs": proofs,
        "flipped": cards.identify(flipped, 4),
    }


async def throw_draw_and_retire(table):
    deck, (first, second, *_) = await table.shuffle(range(16)), table.seats
    await table.ask(first, [{}])
    await table.roll()
    await table.deal(deck, first)
    await table.ask(second, [{}])
    await table.retire(first)
    await table.ask(second, [{}])


def resting_vectors():
    """Four peers and a bot. One rests; the first seat throws, draws, and is then retired."""
    bench = Bench(game_of(throw_draw_and_retire), peers=4, bots=1)
    circle, dealer = bench.circle, bench.dealer
    while not bench.step.questions:
        shuffled = dealer.has_cards and dealer.decks.shuffles == 3 and bench.parts()[3][0]
        bench.play_step()
    places = {card.lock: place for place, card in enumerate(shuffled)}

    def stock(after):
        piles = bench.stock.piles
        return {
            "after": after,
            "keepers": {seat: sorted(keepers) for seat, keepers in circle.keepers().items()},
            "reserve": [places[card.lock] for card in bench.stock.reserve],
            "piles": {seat: [places[card.lock] for card in piles[seat].cards] for seat in piles},
            "heap": len(bench.stock.heap),
        }

    first = circle.order[0]
    peer = min(set(circle.active) - circle.keepers()[first])
    chain, body = dealer.throws._chains[first][peer], dealer.advance(peer)
    stocks, parts = [stock("the shuffle")], []
    for _throw_and_draw in range(2):
        bench.play_step()
        parts.append(bench.paid(peer, body)[1])
    for after in ("the first seat's draw", "the first seat's retirement"):
        bench.play_step()
        bench.play_until(lambda: bench.step.questions)
        stocks.append(stock(after))
    return {
        "version": 2,
        "order": [{"seat": seat, "peer": circle.peer_of(seat)} for seat in circle.order],
        "chain": {
            "seed": circle.seeds[peer].secret,
            "context": chain.context,
            "links": chain.links,
        },
        "locks": list(places),
        "stocks": stocks,
        "rest": {
            "table": circle.roster.table,
            "peer": peer,
            "public": cards.CardKey.from_seed(circle.seeds[peer]).public,
            "body": body,
            "pays_throw": parts[0],
            "pays_draw": parts[1],
        },
    }


def question_vectors():
    """One peer chooses three cards, proves twice what they are among, and seals a word."""
    key, offer = cards.CardKey.from_seed(SEEDS[0]), [5, 0, 3]
    own = {"seed": key.seed.secret, "public": key.public}
    choices, hand, answers = [], [], []
    for chosen in (3, 5, 3):
        ctx = f"step {len(choices)}".encode()
        payload = one_of.choose(offer, chosen, key, ctx)
        hand.append(one_of.check_choice(offer, key.public, payload, ctx))
        choices.append(own | {"ctx": ctx, "ids": offer, "chosen": chosen, "payload": payload})
    for count, ids in ((1, [3]), (3, [1, 3, 5])):
        ctx, lot, held = f"step {3 + len(answers)}".encode(), hand[:count], [3, 5, 3][:count]
        payload = among.prove(lot, held, ids, key, ctx)
        answers.append(
            own | {"ctx": ctx, "cards": lot, "held": held, "ids": ids, "payload": payload}
        )

    bench = Bench(game_of(lambda table: table.ask_all({"ann": [{"word": Text(9)}]})), peers=1)
    bench.play_until(lambda: bench.step.questions)
    voice = replace(bench.voice(0), moves=[{"word": "dodo"}])
    seal = bench.step.speak(voice)
    bench.voice = lambda _peer: voice
    bench.play_step()
    sealed = {"seed": bench.circle.seeds[0].secret, "ctx": voice.context, "seal": seal}
    return {
        "choices": choices,
        "among": answers,
        "sealed": sealed | {"open": bench.step.speak(voice)},
    }


VECTORS = {
    "dice.json": dice_vectors,
    "deck.json": deck_vectors,
    "resting.json": resting_vectors,
    "questions.json": question_vectors,
}


def text_of(name):
    return json.dumps({"version": 1, **VECTORS[name]()}, indent=1, default=bytes.hex) + "\n"


if __name__ == "__main__":
    for name in VECTORS:
        (FOLDER / name).write_text(text_of(name), newline="\n")
