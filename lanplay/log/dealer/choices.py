"""Moves as steps: open ones, and sealed ones that are all opened together."""

from collections.abc import Sequence

from lanplay.engine import Move
from lanplay.engine.dealer import Question
from lanplay.engine.moves import from_the_wire, on_the_wire
from lanplay.fair import dice
from lanplay.log.dealer.steps import Act, Circle, Illegal, Step, Voice, hashes
from lanplay.log.dealer.throws import Pledge
from lanplay.text import Message
from lanplay.wire import Malformed, limits
from lanplay.wire.frames import FrameReader, framed
from lanplay.wire.packing import pack, unpack_move

SALT_BYTES = 32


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
    """Take several seats' moves in two steps: each commits to its move, and then all open."""
    asked = circle.sort_by_peer((question, question.seat) for question in questions)

    def context(voice: Voice, index: int) -> bytes:
        return voice.context + index.to_bytes(4)

    def salted(peer: int, context: bytes, move: Move) -> bytes:
        return circle.seeds[peer].derive("seal", context) + _encode(move)

    def seal(voice: Voice) -> bytes:
        return b"".join(
            dice.commit(context(voice, index), salted(voice.peer, context(voice, index), move))
            for index, move in enumerate(voice.moves)
        )

    def check_seals(voice: Voice, body: bytes) -> list[Pledge]:
        seals = hashes(body, len(asked[voice.peer]))
        return [Pledge(context(voice, index), each) for index, each in enumerate(seals)]

    pledges = await Step(Act.MOVE, tuple(asked), seal, check_seals, questions)

    def unseal(voice: Voice) -> bytes:
        # The move is found by trying each against the seal, so a restart cannot lose it.
        body = b""
        for question, pledge in zip(asked[voice.peer], pledges[voice.peer], strict=True):
            guesses = (salted(voice.peer, pledge.context, move) for move in question.moves)
            body += framed(next(filter(pledge.is_kept_by, guesses)))
        return body

    def check_unsealed(voice: Voice, body: bytes) -> list[Move]:
        return _unsealed(asked[voice.peer], pledges[voice.peer], body)

    opened = await Step(Act.MOVE, tuple(asked), unseal, check_unsealed)
    return [opened[circle.peer_of(question.seat)].pop(0) for question in questions]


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
