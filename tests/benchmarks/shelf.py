"""Measures of the card games: a card of Hearts, with and without a proof, and a deal of hold'em."""

from collections import defaultdict
from statistics import median

from tests.benchmarks.driver import Bench, expect, next_ask, timed_move
from tests.benchmarks.latency import CARD_GAP_S

HANDS = 4
DEALS = 8


def hearts():
    """A player's first card off a suit comes with the proof of that void."""
    times = defaultdict(list)
    for _hand in range(HANDS):
        with Bench() as bench:
            table, trick, voids = bench.table("hearts", 4), [], set()
            for peer, (_at_s, ask) in zip(table, expect(table, "ask"), strict=True):
                peer.send(ask["moves"][0])
            for _card in range(52):
                mover, moves = next_ask(table)
                trick = [*trick[: len(trick) % 4], moves[0]["play"]]
                led = trick[0][1]
                is_new_void = trick[-1][1] != led and (mover, led) not in voids
                voids |= {(mover, led)} if is_new_void else set()
                times[is_new_void].append(timed_move(table, mover, moves[0], "play", CARD_GAP_S))
    yield "a card of Hearts at four peers, median", median(times[False]), "ms"
    yield "one with the proof of a void, median", median(times[True]), "ms"


def holdem():
    """From the fold that ends a hand until every peer has its next two cards."""
    for count in (4, 8):
        with Bench() as bench:
            table, times = bench.table("holdem", count), []
            for _deal in range(DEALS):
                for _fold in range(count - 2):
                    next_ask(table)[0].send({"fold": True})
                mover, _moves = next_ask(table)
                times.append(timed_move(table, mover, {"fold": True}, "deal", CARD_GAP_S))
        yield f"a deal of hold'em at {count} peers, median", median(times), "ms"
