"""The steps in which a holder proves something about a face without showing it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from lanplay.engine import Card, Move
from lanplay.engine.dealer import Question
from lanplay.fair import Unfair, among, one_of
from lanplay.fair.cards import Cipher
from lanplay.fair.payload import FIELD_BYTES
from lanplay.log.dealer.proofs import CardProofs
from lanplay.log.dealer.steps import Act, Voice
from lanplay.text import Message

FALSE_ANSWER = Message("gave a false answer about a hidden card")
FORBIDDEN_MOVE = Message("made a move that their hidden cards do not allow")
FALSE_CHOICE = Message("chose a card that was not on offer")


class AskedCard(NamedTuple):
    """A held card of which the rules ask whether its face is among some."""

    card: Card
    cipher: Cipher
    id: int | None
    """Known where the card can be read."""
    answers: tuple[bool, ...]
    """The true answer for each id of its deck."""


Hands = Mapping[int, Sequence[AskedCard]]
"""The cards that each peer must answer for."""


async def which(proofs: CardProofs, hands: Hands) -> list[Card]:
    """Each holder gives its proofs, and then a byte for each card: 1 for yes or 0 for no."""

    def speak(voice: Voice) -> bytes:
        said = true_answers(hands[voice.peer])
        return _prove(proofs, voice, hands[voice.peer], said) + said

    def check(voice: Voice, body: bytes) -> list[Card]:
        hand = hands[voice.peer]
        said = body[-len(hand) :]
        if len(said) != len(hand) or max(said) > 1:
            raise Unfair("an answer is neither yes nor no")
        _check(proofs, voice, hand, said, body[: -len(hand)])
        return [each.card for each, yes in zip(hand, said, strict=True) if yes]

    found = await proofs.step(Act.CARDS, tuple(hands), speak, check, FALSE_ANSWER)
    return [card for cards in found.values() for card in cards]


async def rule_out(proofs: CardProofs, hands: Hands) -> None:
    """Each holder proves a no for every card. One that cannot admits it, with an empty body."""

    def speak(voice: Voice) -> bytes:
        said = true_answers(hands[voice.peer])
        return b"" if any(said) else _prove(proofs, voice, hands[voice.peer], said)

    def check(voice: Voice, body: bytes) -> None:
        _check(proofs, voice, hands[voice.peer], bytes(len(hands[voice.peer])), body)

    step = proofs.step(Act.CARDS, tuple(hands), speak, check, FORBIDDEN_MOVE)
    await replace(step, takes_admissions=True)


def true_answers(hand: Sequence[AskedCard]) -> bytes:
    return bytes(each.answers[_known(each)] for each in hand)


async def choose(
    proofs: CardProofs, asked: Mapping[int, Sequence[Question]], id_of: Callable[[Move], int]
) -> dict[int, list[Cipher]]:
    """Each peer gives a card for each of its questions, with proof that it was on offer."""

    def offers(voice: Voice) -> Iterator[tuple[list[int], bytes]]:
        for index, question in enumerate(asked[voice.peer]):
            yield list(map(id_of, question.moves)), voice.context + index.to_bytes(4)

    def speak(voice: Voice) -> bytes:
        return b"".join(
            one_of.choose(ids, id_of(move), proofs.keys[voice.peer], context)
            for (ids, context), move in zip(offers(voice), voice.moves, strict=True)
        )

    def check(voice: Voice, body: bytes) -> list[Cipher]:
        payloads = _split(body, [one_of.fields(len(each.moves)) for each in asked[voice.peer]])
        return [
            one_of.check_choice(ids, proofs.publics[voice.peer], payload, context)
            for (ids, context), payload in zip(offers(voice), payloads, strict=True)
        ]

    step = proofs.step(Act.MOVE, tuple(asked), speak, check, FALSE_CHOICE)
    return await replace(step, questions=[each for own in asked.values() for each in own])


def _prove(proofs: CardProofs, voice: Voice, hand: Sequence[AskedCard], said: bytes) -> bytes:
    key, body = proofs.keys[voice.peer], b""
    for ids, lot in _claims(hand, said).items():
        ciphers = [each.cipher for each in lot]
        body += among.prove(ciphers, list(map(_known, lot)), ids, key, voice.context)
    return body


def _check(
    proofs: CardProofs, voice: Voice, hand: Sequence[AskedCard], said: bytes, body: bytes
) -> None:
    claims = _claims(hand, said)
    payloads = _split(body, [among.fields(len(ids)) for ids in claims])
    for (ids, lot), payload in zip(claims.items(), payloads, strict=True):
        ciphers = [each.cipher for each in lot]
        among.check(ciphers, ids, proofs.publics[voice.peer], payload, voice.context)


def _claims(hand: Sequence[AskedCard], said: bytes) -> dict[tuple[int, ...], list[AskedCard]]:
    """The cards by the ids that their answers leave possible. Each such lot takes one proof."""
    lots: dict[tuple[int, ...], list[AskedCard]] = {}
    for each, yes in zip(hand, said, strict=True):
        ids = tuple(number for number, answer in enumerate(each.answers) if answer == yes)
        lots.setdefault(ids, []).append(each)
    return lots


def _known(asked: AskedCard) -> int:
    assert asked.id is not None  # a holder can read its own cards
    return asked.id


def _split(body: bytes, fields: Sequence[int]) -> Iterator[bytes]:
    if len(body) != FIELD_BYTES * sum(fields):
        raise Unfair("the payloads have the wrong length")
    for count in fields:
        yield body[: FIELD_BYTES * count]
        body = body[FIELD_BYTES * count :]
