"""Moves as steps: open ones, and sealed ones that are all opened together."""

from collections.abc import Iterable, Sequence
from operator import xor

from lanplay.engine import Move
from lanplay.engine.blanks import blanks_in
from lanplay.engine.dealer import Question
from lanplay.engine.moves import from_the_wire, on_the_wire
from lanplay.fair import dice
from lanplay.fair.seed import Seed
from lanplay.log.dealer.steps import Act, Circle, Illegal, Step, Voice, hashes
from lanplay.log.dealer.throws import Pledge
from lanplay.text import Message
from lanplay.wire import Malformed, limits
from lanplay.wire.frames import FrameReader, framed
from lanplay.wire.packing import pack, unpack_move

SALT_BYTES = 32
REMINDER_BYTES = len(framed(bytes(limits.MOVE_BYTES)))


async def ask(circle: Circle, question: Question) -> Move:
    """Take one seat's move, in one step."""
    peer = circle.peer_of(question.seat)
    moves = await Step(
        Act.MOVE,
        (peer,),
        lambda voice: _encode(voice.moves[0]),
        lambda voice, body: _decode(question, body),
        (question,),
    )
    return moves[peer]


async def ask_all(circle: Circle, questions: Sequence[Question]) -> list[Move]:
    """Take several seats' moves in two steps: each commits to its move, and then all open.

    A peer that restarts between the two finds its move again from its own seal. It tries each move
    on offer. Where blanks make those too many, its seal has a reminder that only it can read.
    """
    asked = circle.sort_by_peer((question, question.seat) for question in questions)
    reminded = {
        peer: [index for index, question in enumerate(own) if blanks_in(question.moves)]
        for peer, own in asked.items()
    }

    def context(voice: Voice, index: int) -> bytes:
        return voice.context + index.to_bytes(4)

    def salted(peer: int, context: bytes, encoded: bytes) -> bytes:
        return circle.seeds[peer].derive("seal", context) + encoded

    def seal(voice: Voice) -> bytes:
        seals, reminders = b"", b""
        for index, encoded in enumerate(map(_encode, voice.moves)):
            own = context(voice, index)
            pledge = Pledge(own, dice.commit(own, salted(voice.peer, own, encoded)))
            seals += pledge.commitment
            if index in reminded[voice.peer]:
                padded = framed(encoded).ljust(REMINDER_BYTES, b"\0")
                reminders += _masked(circle.seeds[voice.peer], pledge, padded)
        return seals + reminders

    def check_seals(voice: Voice, body: bytes) -> tuple[list[Pledge], dict[int, bytes]]:
        split = max(len(body) - REMINDER_BYTES * len(reminded[voice.peer]), 0)
        seals = hashes(body[:split], len(asked[voice.peer]))
        reminders = [
            body[at : at + REMINDER_BYTES] for at in range(split, len(body), REMINDER_BYTES)
        ]
        pledges = [Pledge(context(voice, index), each) for index, each in enumerate(seals)]
        return pledges, dict(zip(reminded[voice.peer], reminders, strict=True))

    sealed = await Step(Act.MOVE, tuple(asked), seal, check_seals, questions)

    def unseal(voice: Voice) -> bytes:
        body, (pledges, reminders) = b"", sealed[voice.peer]
        for index, (question, pledge) in enumerate(zip(asked[voice.peer], pledges, strict=True)):
            candidates: Iterable[bytes] = map(_encode, question.moves)
            if index in reminders:
                reader = FrameReader(limits.MOVE_BYTES)
                reader.feed(_masked(circle.seeds[voice.peer], pledge, reminders[index]))
                candidates = [reader.take() or b""]
            guesses = (salted(voice.peer, pledge.context, each) for each in candidates)
            body += framed(next(filter(pledge.is_kept_by, guesses)))
        return body

    def check_unsealed(voice: Voice, body: bytes) -> list[Move]:
        return _unsealed(asked[voice.peer], sealed[voice.peer][0], body)

    opened = await Step(Act.MOVE, tuple(asked), unseal, check_unsealed)
    return [opened[circle.peer_of(question.seat)].pop(0) for question in questions]


def _masked(seed: Seed, pledge: Pledge, data: bytes) -> bytes:
    """The data under a one-time pad, or out from under it. Each seal has a pad of its own."""
    blocks = (number.to_bytes(4) for number in range(len(data) // 32 + 1))
    pad = b"".join(seed.derive("reminder", pledge.commitment, block) for block in blocks)
    return bytes(map(xor, data, pad))


def _unsealed(questions: Sequence[Question], pledges: Sequence[Pledge], body: bytes) -> list[Move]:
    reader = FrameReader(SALT_BYTES + limits.MOVE_BYTES)
    reader.feed(body)
    try:
        values = [reader.take() or b"" for _question in questions]
    except Malformed:
        values = []
    if len(reader) or not all(map(Pledge.is_kept_by, pledges, values)):
        raise Illegal(Message("opened another move than the one sealed"))
    return [_decode(q, value[SALT_BYTES:]) for q, value in zip(questions, values, strict=True)]


def _encode(move: Move) -> bytes:
    body = pack(on_the_wire(move))
    if len(body) > limits.MOVE_BYTES:
        raise ValueError(f"a move may take {limits.MOVE_BYTES} bytes, not {len(body)}")
    return body


def _decode(question: Question, body: bytes) -> Move:
    try:
        move = from_the_wire(question.moves, unpack_move(body))
    except Malformed:
        move = None
    if move is None:
        raise Illegal(Message("made a move that the rules do not allow"))
    return move
