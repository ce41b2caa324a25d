"""What one verifier refuses, so does the other."""

from dataclasses import replace
from random import Random

import pytest

from examples.cheats.gallery import CHEATS
from examples.verifier.charter import Table
from examples.verifier.messages import ENTRIES as KINDS
from examples.verifier.messages import Invalid, decode
from examples.verifier.record import verify
from lanplay.games.chouffe import Chouffe
from lanplay.games.rougaille import Rougaille
from lanplay.log.record import read_record
from lanplay.log.roster import sign_charter
from lanplay.wire.messages import Chartered, Decree, Exhibit
from lanplay.wire.statements import (
    STATEMENTS,
    Accept,
    Close,
    Farewell,
    Halt,
    Motion,
    Opening,
    Play,
    Rest,
    Signed,
)
from lanplay.wire.stored import ENTRIES, Paid
from tests.cheats import simulated
from tests.node.tables import reach_step, signed_by
from tests.simulator.world import World
from tests.verifier.records import (
    accepted_by,
    as_it_stands,
    claiming,
    entries_of,
    just_after,
    record_of,
    resealed,
)

BOTH = ["lanplay", "example"]
RESTS = ("unfinished: rests and a leaver", 2)
PROOFS = [
    *((game, 1) for game in ("box-twice", "two-stories", "two-lobbies", "out-of-turn")),
    *((game, 2) for game in ("two-stories", "two-lobbies", "unfinished: accused")),
    *((f"unfinished: {game}", 2) for game in ("false-reveal", "out-of-turn")),
]
SHORT = [*PROOFS, ("unfinished: taken-along", 2), ("unfinished: stranded", 1)]
both_versions = pytest.mark.parametrize("protocol", [1, 2])


def each_of(games):
    return pytest.mark.parametrize(("game", "protocol"), games)


def kind_of(entry):
    decoded = ENTRIES.decode(entry)
    return type(STATEMENTS.decode(decoded.payload) if isinstance(decoded, Signed) else decoded)


def places_of(kind, entries):
    return [at for at, entry in enumerate(entries) if kind_of(entry) is kind]


def without(game, protocol, kind):
    entries = entries_of(record_of(game, protocol))
    assert places_of(kind, entries)
    return resealed([each for each in entries if kind_of(each) is not kind])


@each_of([("plain", 1), ("plain", 2), ("a leaver", 1), RESTS, *SHORT])
def test_a_new_seal_alone_spoils_nothing(game, protocol):
    assert accepted_by(resealed(entries_of(record_of(game, protocol)))) == BOTH


def test_any_byte_changed_is_refused():
    data = record_of("two-lobbies", 2)
    for at, byte in enumerate(data):
        assert accepted_by(b"%b%c%b" % (data[:at], byte ^ 1 << at % 8, data[at + 1 :])) == []


def test_a_record_that_is_cut_off_is_incomplete_and_one_that_goes_on_is_refused():
    data = record_of("false-reveal", 1)
    for size in range(1, len(data)):
        with pytest.raises(Invalid, match="incomplete"):
            verify(data[:size])
    assert accepted_by(data + b"\0") == []


@each_of([RESTS, *SHORT])
def test_a_byte_changed_under_a_new_seal_is_refused(game, protocol):
    entries, rng = entries_of(record_of(game, protocol)), Random(game)
    for _try in range(40):
        index = rng.randrange(len(entries))
        spoiled = bytearray(entries[index])
        spoiled[rng.randrange(len(spoiled))] ^= 1 << rng.randrange(8)
        assert (
            accepted_by(resealed([*entries[:index], bytes(spoiled), *entries[index + 1 :]])) == []
        )


@each_of([("a leaver", 1), RESTS, *SHORT])
def test_both_refuse_a_repeated_entry_and_judge_a_dropped_or_swapped_one_alike(game, protocol):
    entries = entries_of(record_of(game, protocol))
    rare = [at for kind in (Decree, Exhibit, Rest, Paid) for at in places_of(kind, entries)[:3]]
    for at in sorted({*range(len(entries))[:6], *range(len(entries))[-6:], *rare}):
        before, (entry, *after) = entries[:at], entries[at:]
        is_proof = protocol == 2 and at > 1 and kind_of(entry) in (Exhibit, Chartered)
        assert accepted_by(resealed([*before, entry, entry, *after])) == (BOTH if is_proof else [])
        # A writer may truly lack a close, a seed, or a play of the step that a cheat cut short.
        assert accepted_by(resealed([*before, *after])) in ([], BOTH)
        # A verifier need not refuse a proof that is out of place.
        lenient = [["lanplay"]] if is_proof else []
        swapped = resealed([*before, *after[:1], entry, *after[1:]])
        assert accepted_by(swapped) in ([], BOTH, *lenient)


@both_versions
def test_a_game_without_one_of_its_plays_is_refused(protocol):
    entries = entries_of(record_of("a leaver", protocol))
    plays = places_of(Play, entries)
    for at in (*plays[:3], plays[40], *plays[-2:]):
        before, (entry, following, *after) = entries[:at], entries[at:]
        assert accepted_by(resealed([*before, following, *after])) == []
        assert accepted_by(resealed([*before, following, entry, *after])) == []


@both_versions
@pytest.mark.parametrize(
    ("game", "claims"),
    [
        ("plain", {"winners": ("ann", "bob")}),
        ("plain", {"points": (374, 0)}),
        ("plain", {"digest": "0" * 64}),
        ("plain", {"left": ("bob",)}),
        ("plain", {"cheat": "bob", "winners": (), "points": ()}),
        ("plain", {"unfinished": True, "winners": ()}),
        ("a leaver", {"left": ()}),
        ("a leaver", {"expelled": ("bob",)}),
        ("two-stories", {"cheat": "ann"}),
        ("two-stories", {"cheat": "", "winners": ("fox",)}),
        ("loaded-dice", {"cheat": "", "expelled": ()}),
        ("unfinished: stranded", {"unfinished": False}),
        ("unfinished: stranded", {"winners": ("ann",)}),
    ],
)
def test_a_false_summary_is_refused(game, protocol, claims):
    assert accepted_by(claiming(record_of(game, protocol), **claims)) == []


@each_of(PROOFS)
def test_an_accusation_without_its_proof_is_refused(game, protocol):
    summary, charter, *entries = entries_of(record_of(game, protocol))
    rest = [each for each in entries if kind_of(each) not in (Exhibit, Chartered)]
    assert (
        accepted_by(resealed([summary, charter, *(rest if protocol > 1 else entries[:-1])])) == []
    )


def test_two_stories_end_no_game_without_a_halt():
    assert accepted_by(without("two-stories", 2, Halt)) == []


@both_versions
def test_a_record_that_frames_an_honest_player_is_refused(protocol):
    table = simulated.play(CHEATS["forged-record"], protocol=protocol)
    assert read_record(table.crook.record).summary.cheat == "ann"
    assert accepted_by(table.crook.record) == []


@both_versions
def test_an_end_that_nobody_agreed_to_is_incomplete(protocol):
    assert accepted_by(without("plain", protocol, Close)) == []
    with pytest.raises(Invalid, match="incomplete"):
        verify(without("plain", protocol, Close))


@pytest.mark.parametrize(("protocol", "verifiers"), [(1, BOTH), (2, [])])
def test_one_of_two_makes_a_result_only_by_version_1(protocol, verifiers):
    entries = entries_of(record_of("plain", protocol))
    del entries[places_of(Close, entries)[0]]
    assert accepted_by(resealed(entries)) == verifiers


@both_versions
def test_missing_seeds_are_reported_and_spoil_nothing(protocol):
    assert accepted_by(without("plain", protocol, Opening)) == BOTH
    assert verify(without("plain", protocol, Opening)).missing_seeds == ("ann", "bob")


@each_of([("withheld-reveal", 1), ("unfinished: false-rest", 2)])
def test_a_drop_needs_its_vote_and_the_vote_its_majority(game, protocol):
    assert accepted_by(without(game, protocol, Decree)) == []
    entries = entries_of(record_of(game, protocol))
    [at] = places_of(Decree, entries)
    decree = ENTRIES.decode(entries[at])
    first, forged = decree.accepts[0], replace(decree.accepts[0], signature=bytes(64))
    for accepts in (decree.accepts[:2], (first,) * 3, (*decree.accepts, forged)):
        entries[at] = ENTRIES.encode(replace(decree, accepts=accepts))
        assert accepted_by(resealed(entries)) == []


def resigned(table, note, **changes):
    laptop = table.world.laptops[note.author]
    statement = replace(STATEMENTS.decode(note.payload), **changes)
    return laptop.state.roster.swear(laptop.node.signer, note.author, statement).signed


def with_each(field, **changes):
    """Every note in this field of a motion is changed, and truly signed again."""
    return lambda table, motion: {
        field: tuple(resigned(table, note, **changes) for note in getattr(motion, field))
    }


MOTIONS = {
    "as it was": ("false-rest", with_each("reports"), BOTH),
    "closed reports": ("false-rest", with_each("reports", closed=True), BOTH),
    "nobody wished": ("false-rest", with_each("reports", wish=()), []),
    "all wished": ("false-rest", with_each("reports", wish=(0, 1, 2, 3)), []),
    "reports of another epoch": ("false-rest", with_each("reports", epoch=1), []),
    "reports of another log": ("false-rest", with_each("reports", digest=b"x" * 32), []),
    "a report short": ("out-of-turn", lambda _, motion: {"reports": motion.reports[1:]}, []),
    "a report twice": ("out-of-turn", lambda _, motion: {"reports": motion.reports * 2}, []),
    "another digest": ("out-of-turn", lambda *_: {"digest": b"x" * 32}, []),
    "expelled twice": ("out-of-turn", lambda _, motion: {"expelled": motion.expelled * 2}, []),
    "expelled without proof": ("taken-along", lambda *_: {"farewells": (), "expelled": (0,)}, []),
    "a later farewell": ("taken-along", with_each("farewells", epoch=1), []),
    "a farewell of another log": ("taken-along", with_each("farewells", digest=b"x" * 32), []),
}


@pytest.mark.parametrize(("cheat", "change", "verifiers"), MOTIONS.values(), ids=MOTIONS)
def test_a_motion_must_be_sound_though_all_have_accepted_it(cheat, change, verifiers):
    table, entries = just_after(cheat), entries_of(record_of(f"unfinished: {cheat}", 2))
    [at] = places_of(Decree, entries)
    decree = ENTRIES.decode(entries[at])
    accept = STATEMENTS.decode(decree.accepts[0].payload)
    motion = replace(accept.motion, **change(table, accept.motion))
    accepts = tuple(resigned(table, note, motion=motion) for note in decree.accepts)
    entries[at] = ENTRIES.encode(replace(decree, accepts=accepts))
    assert accepted_by(resealed(entries)) == verifiers


@pytest.mark.parametrize(
    ("word", "verifiers"), [("farewell", BOTH), ("later farewell", []), ("foul", BOTH), (None, [])]
)
def test_a_decree_need_not_count_a_voter_that_has_since_left_or_cheated(word, verifiers):
    world = World(Chouffe)
    ann, bob, _cat, dan = world.seat(4)
    reach_step(world, ann, 4)
    step, digest = 3, ann.state.log.pages[3].digest

    def note(laptop, statement):
        return ENTRIES.decode(signed_by(laptop, statement))

    accept = Accept(0, 8, Motion((), (), step, digest))
    farewell = note(dan, Farewell(int(word == "later farewell"), True, step, digest))
    farewells = (farewell,) if word and "farewell" in word else ()
    added = [Exhibit(note(dan, Play(step, digest, b"false")))] if word == "foul" else []
    added.append(Decree((note(ann, accept), note(bob, accept)), farewells))
    entries = entries_of(as_it_stands(ann))
    at = entries.index(ann.state.log.pages[step].plays[0].frame)
    forged = resealed([*entries[:at], *map(ENTRIES.encode, added)])
    claims = {"digest": digest.hex(), "cheat": "dan" if word == "foul" else ""}
    assert accepted_by(claiming(forged, **claims)) == verifiers


def test_a_part_is_paid_only_by_a_rest():
    assert accepted_by(without(*RESTS, Rest)) == []


def test_a_rest_pays_neither_for_its_keepers_throws_nor_for_the_common_chain():
    world = World(Chouffe)
    laptops = world.seat(4)
    reach_step(world, laptops[0], 4)
    state, entries = laptops[0].state, entries_of(as_it_stands(laptops[0]))
    pages, order = state.log.pages, [state.roster.names.index(s) for s in state.log.table.seats]

    def paid_early(peer, step, chain):
        commitment = pages[0].plays[peer].statement.body[32 * chain :][:32]
        play = pages[step].plays[peer]
        rest = signed_by(laptops[peer], Rest(1, b"\1" + commitment + play.statement.body))
        at = entries.index(play.frame)
        return resealed([*entries[:at], rest, ENTRIES.encode(Paid(peer, step)), *entries[at + 1 :]])

    assert [accepted_by(paid_early(peer, 1, 0)) for peer in order] == [[]] * 4
    first_throws = [accepted_by(paid_early(peer, 3, order[0] + 1)) for peer in order]
    assert first_throws == [[], [], BOTH, BOTH]

    # The rester's own play for that step is no evidence, unless it is false.
    rester, true = laptops[order[-1]], pages[3].plays[order[-1]].statement
    paid = entries_of(paid_early(order[-1], 3, order[0] + 1))
    for body, cheat in ((true.body, ""), (bytes(32), rester.name)):
        shown = Exhibit(ENTRIES.decode(signed_by(rester, replace(true, body=body))))
        assert accepted_by(claiming(resealed([*paid, ENTRIES.encode(shown)]), cheat=cheat)) == BOTH


def test_a_charter_that_gives_a_guest_a_bot_is_refused():
    world = World(Chouffe)
    ann, _bob = world.seat(2, bots=["plain"])
    roster = ann.state.roster
    chairs = tuple(replace(c, peer=1) if c.bot else c for c in roster.charter.chairs)
    Table(decode(roster.frame, KINDS))
    chartered = sign_charter(replace(roster.charter, chairs=chairs), ann.node.signer)
    with pytest.raises(Invalid, match="a bot is not the opener's"):
        Table(decode(ENTRIES.encode(chartered), KINDS))


def test_it_says_that_it_checks_chouffe_alone():
    world = World(Rougaille)
    ann, _bob = world.seat(2, options={"ingredients": 3, "copies": 3})
    world.finish()
    with pytest.raises(Invalid, match="not revision 1 of Chouffe"):
        verify(ann.record)
