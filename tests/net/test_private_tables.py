"""Only those who know the code get in, and guessing it is slow."""

import itertools
import time

import pytest

from lanplay.app.codes import CODE_WORDS, WORDS, new_code, read_code
from lanplay.net import limits
from lanplay.net.discovery.probes import probe
from lanplay.net.link import handshake
from lanplay.net.link.code_throttle import CodeThrottle
from lanplay.net.link.greetings import GREETINGS, Confirmation, Share, expect, say
from lanplay.net.link.handshake import CodeExchange
from lanplay.text import Problem
from lanplay.wire.messages import MESSAGES, Watch
from tests.net.bench import CODE, REACH, Someone, heard_before_the_end, outcome, until

WRONG = "taxi-panda-piano"


@pytest.fixture
def clock(monkeypatch):
    """Stands still until a test moves it."""
    seconds = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: seconds[0])
    return seconds


def granted(guesses, host):
    return sum(guesses.admits(host) for _try in range(100))


@pytest.mark.parametrize(
    "typed",
    [
        CODE,
        "TAXI Panda radio",
        "  taxi  panda\tradio\r\n",
        "taxipandaradio",
        "taxi_panda,radio.",
        "\ufefftaxi – panda — rádio",
        "ｔａｘｉ-panda-radio",
    ],
)
def test_a_code_may_be_typed_in_any_case_with_any_separators(typed):
    assert read_code(typed) == CODE


@pytest.mark.parametrize(
    "typed", ["", "taxi-panda", CODE + "-jazz", "taxi-pandas-radio", "\0", CODE + " " * 200]
)
def test_what_is_no_code_gets_one_sentence(typed):
    with pytest.raises(Problem, match="three words"):
        read_code(typed)


def test_there_are_two_million_codes_and_each_reads_one_way():
    assert len(set(WORDS)) ** CODE_WORDS == 2**21
    assert not [pair for pair in itertools.permutations(WORDS, 2) if pair[0].startswith(pair[1])]
    codes = {new_code() for _ in range(50)}
    assert len(codes) > 40
    assert {read_code(code.replace("-", "")) for code in codes} == codes


@pytest.mark.parametrize(("how", "players"), [("join", ["kiwi", "gnome"]), ("watch", ["kiwi"])])
async def test_the_right_code_lets_a_newcomer_in(bench, how, players):
    table = await bench.host(code=CODE)
    assert await outcome(await bench.enter(how, table, code=CODE)) == players


@pytest.mark.parametrize("how", ["join", "watch"])
@pytest.mark.parametrize(("code", "words"), [(WRONG, "code is wrong"), (None, "is private")])
async def test_a_wrong_code_or_none_lets_nobody_in(bench, how, code, words):
    table = await bench.host(code=CODE)
    assert words in await outcome(await bench.enter(how, table, code=code))
    assert (len(table.view().players), table.view().watchers, len(table.news)) == (1, 0, 1)


@pytest.mark.parametrize("started", [False, True])
async def test_a_guest_demands_the_code_of_spectators_as_the_opener_does(bench, started):
    table = await bench.host(code=CODE, seats=2 if started else 3)
    guest = await bench.enter("join", table, code=CODE)
    await until(lambda: guest.news)
    connection = await bench.link(guest)
    assert isinstance(GREETINGS.decode(await connection.receive()), Share)
    assert "code is wrong" in await outcome(await bench.enter("watch", guest, code=WRONG))


async def test_a_newcomer_with_a_code_will_not_sit_at_a_table_without_one(bench):
    guest = await bench.enter("join", await bench.host(), code=CODE)
    assert "not the private table" in await outcome(guest)


@pytest.mark.parametrize("trick", ["skipping it", "zero", "no point", "reflection"])
async def test_there_is_no_way_round_the_exchange(bench, trick):
    table = await bench.host(code=CODE)
    connection = await bench.link(table)
    theirs = await expect(connection, Share)
    points = {"zero": b"\1" + bytes(31), "no point": b"\2" * 32, "reflection": theirs.element[1:]}
    if trick in points:
        say(connection, Share(b"A" + points[trick]), Confirmation(bytes(32)))
    connection.send([MESSAGES.encode(Watch())])
    assert await heard_before_the_end(connection) == []


async def test_a_confirmation_cannot_be_sent_back_to_its_author(bench):
    table = await bench.host(code=CODE)
    me, connection = Someone(table.room), await bench.dial(table.addresses[0])
    introduction = await handshake.call(connection, me, table.room)
    handshake.commit(connection, me, introduction)
    say(connection, CodeExchange(WRONG, introduction.meeting, introduction.side).share)
    await expect(connection, Share)
    say(connection, await expect(connection, Confirmation))
    connection.send([MESSAGES.encode(Watch())])
    assert await heard_before_the_end(connection) == []


async def test_the_code_is_in_no_announcement_and_no_listing(bench):
    datagrams = bench.overhear()
    table = await bench.host(code=CODE)
    await outcome(await bench.enter("join", table, code=CODE))
    await until(lambda: any(b"role=knocking" in datagram for datagram in datagrams))
    public = b"".join([*datagrams, GREETINGS.encode(await probe(table.addresses[0], REACH))])
    assert b"role=seated" in public
    assert not [word for word in CODE.split("-") if word.encode() in public]


async def use_up_guesses(bench, table):
    for _guess in range(limits.HOST_GUESS_BURST):
        assert "code is wrong" in await outcome(await bench.enter("watch", table, code=WRONG))


async def test_a_table_holds_back_its_share_from_a_guesser(bench, monkeypatch):
    monkeypatch.setattr(limits, "HOST_GUESSES_PER_S", 1e-6)
    table = await bench.host(code=CODE)
    await use_up_guesses(bench, table)
    monkeypatch.setattr(limits, "HANDSHAKE_S", 1)
    assert await heard_before_the_end(await bench.link(table)) == []


async def test_whoever_mistyped_the_code_still_gets_in_with_the_right_one(bench):
    table = await bench.host(code=CODE)
    await use_up_guesses(bench, table)
    assert await outcome(await bench.enter("join", table, code=CODE)) == ["kiwi", "gnome"]


def test_one_host_has_a_few_guesses_and_then_a_trickle(clock):
    guesses = CodeThrottle()
    assert granted(guesses, "guesser") == limits.HOST_GUESS_BURST
    clock[0] += 1 / limits.HOST_GUESSES_PER_S
    assert granted(guesses, "guesser") == 1


def test_changing_address_buys_no_more_than_everyone_s_share(clock):
    guesses, hosts = CodeThrottle(), map(str, itertools.count())
    assert sum(guesses.admits(next(hosts)) for _ in range(100)) == limits.GUESS_BURST
    clock[0] += 2
    assert sum(guesses.admits(next(hosts)) for _ in range(100)) == 2 * limits.GUESSES_PER_S


def test_known_guessers_cannot_use_up_the_newcomers_turns(clock):
    guesses = CodeThrottle()
    for _second in range(60):
        clock[0] += 1
        for host in "abcdef":
            granted(guesses, host)
    newcomers = sum(guesses.admits(str(host)) for host in range(100))
    assert newcomers == limits.GUESSES_KEPT_FOR_NEWCOMERS


def test_a_right_code_costs_nothing(clock):
    guesses = CodeThrottle()
    for _player in range(100):
        assert guesses.admits("one machine")
        guesses.forgive("one machine")


def test_only_so_many_guessers_are_remembered(clock):
    guesses = CodeThrottle()
    for host in range(2 * limits.GUESSING_HOSTS):
        clock[0] += 1
        assert guesses.admits(str(host))
    assert len(guesses._hosts) == limits.GUESSING_HOSTS
