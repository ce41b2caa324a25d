"""What the secret deck costs on one core: python -m tests.benchmarks.shuffle"""

import argparse
from functools import partial
from statistics import median
from time import process_time

from lanplay.fair import among, cards, group, one_of
from lanplay.fair.seed import Seed
from lanplay.fair.shuffle import check_shuffle, shuffle

CTX = b"benchmark"
ANN, BOB = (cards.CardKey.from_seed(Seed(bytes([number]) * 32)) for number in (1, 2))
JOINT = cards.joint_key([ANN.public, BOB.public])
# Windows counts CPU time in ticks of 16 ms, so quick calls are timed many at once.
SAMPLE_SECONDS = 0.1


def cpu_ms(call, samples):
    call()  # generators and faces are hashed to the curve once in a process
    times = []
    for _ in range(samples):
        start, calls = process_time(), 0
        while (elapsed := process_time() - start) < SAMPLE_SECONDS:
            call()
            calls += 1
        times.append(1000 * elapsed / calls)
    return median(times)


def face_up(count):
    return [cards.face_up(id_) for id_ in range(count)]


def under(public, count):
    return [BOB.encrypt(card.body, public, 2 + at) for at, card in enumerate(face_up(count))]


def cases():
    """Each a name, a number of cards, a prover and its verifier."""
    shuffles = [
        ("first shuffle", face_up(52), JOINT),
        *(("later shuffle", under(JOINT, count), JOINT) for count in (52, 60, 520)),
        *(("mix a hand", under(ANN.public, count), ANN.public) for count in (2, 5)),
    ]
    for name, deck, public in shuffles:
        make = partial(shuffle, deck, public, ANN)
        yield name, len(deck), make, partial(check_shuffle, deck, public)
    for deck in (under(JOINT, 1), under(JOINT, 52)):
        make = partial(cards.share, deck, ANN)
        yield "shares", len(deck), make, partial(cards.check_shares, deck, ANN.public)
    hand, deck = under(ANN.public, 1), under(JOINT, 52)
    make = partial(cards.hand_over, hand, ANN, BOB.public)
    yield "hand over", 1, make, partial(cards.check_hand_over, hand, ANN.public, BOB.public)
    yield "blind", 52, partial(cards.blind, deck, ANN), partial(cards.check_blind, deck)
    hand, others = under(ANN.public, 12), range(39)
    make = partial(among.prove, hand, range(12), others, ANN)
    yield "a void", 12, make, partial(among.check, hand, others, ANN.public)
    make = partial(one_of.choose, others, 0, ANN)
    yield "choose 1 of 39", 1, make, partial(one_of.check_choice, others, ANN.public)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=5, help="how many to take the median of")
    timed = partial(cpu_ms, samples=max(1, parser.parse_args().samples))

    print(f"{'CPU ms':14} cards    make   check    both  a card   bytes")
    for name, count, make, check in cases():
        payload = make(CTX)
        make_ms, check_ms = timed(partial(make, CTX)), timed(partial(check, payload, CTX))
        both_ms = make_ms + check_ms
        times = "".join(f"{ms:8.2f}" for ms in (make_ms, check_ms, both_ms, both_ms / count))
        print(f"{name:14} {count:5}{times}{len(payload):8}")

    multiply_ms = timed(partial(group.times, ANN.secret, JOINT))
    add_ms = timed(partial(group.add, ANN.public, JOINT))
    print(
        f"\nlibsodium takes {1000 * multiply_ms:.0f} us to multiply and {1000 * add_ms:.0f} to add."
        f" A later shuffle does both 12 times a card: {12 * 52 * (multiply_ms + add_ms):.1f} ms"
        " for 52 cards."
    )


if __name__ == "__main__":
    main()
