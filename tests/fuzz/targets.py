"""Each of our parsers, fed one spoiled input. It may refuse, in its own way, and do nothing else.

A target takes a `Random` and returns what became of the input.
"""

import json
import tempfile
from collections import defaultdict
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path
from random import Random

from lanplay.cli.jsonl import orders
from lanplay.log.playback import Playback
from lanplay.log.record import read_record, seal
from lanplay.net.discovery import announcements
from lanplay.net.discovery.responder import Responder
from lanplay.net.link.greetings import GREETINGS, Hello, Proof
from lanplay.node import Node, Profile
from lanplay.node.commands import BeginRest, Leave, Say
from lanplay.node.news import Cause, Cheated, Gone
from lanplay.store.home import Home
from lanplay.store.journal import Journal, journals
from lanplay.store.settings import load_settings, settings_path
from lanplay.text import Problem
from lanplay.text.decoding import LineReader
from lanplay.wire import Malformed, limits
from lanplay.wire.frames import FrameReader, framed
from lanplay.wire.keys import Signer
from lanplay.wire.messages import MESSAGES, Chartered, Decree, Exhibit
from lanplay.wire.statements import STATEMENTS, Play, Signed
from lanplay.wire.stored import ENTRIES, Rewound
from tests.fuzz.mutation import spoil_bytes, spoil_list, spoil_message, spoil_value
from tests.fuzz.party import survives
from tests.node.tables import GAMES, entries_of, mover, reach_step, signed_by, table
from tests.simulator.stand_ins import stand_ins
from tests.simulator.storm import ShortChouffe
from tests.simulator.world import World
from tests.verifier.records import accepted_by, as_it_stands, just_after

REST = {"lanplay": "rest"}
TAKEN, REFUSED = "taken", "refused"


@cache
def played(game, protocol):
    """A guest that saw a game through, and every frame sent.

    The game has talk and a leaver. By version 2 it also has a rest, a spectator who talks, and a
    cheat who is expelled.
    """
    world, (ann, bob, cat, *cheats) = table(2 + protocol, game, protocol=protocol)
    frames = []
    world.on_send = lambda laptop, frame: frames.append(frame)
    if protocol > 1:
        world.command(ann, BeginRest())
        spectator = world.watch("owl")
        world.run(lambda: spectator.state)
        world.command(spectator, Say("boo"))
    reach_step(world, ann, 12)
    world.command(bob, Say("so close"))
    for cheat in cheats:
        world.inject(cheat, signed_by(cheat, Play(0, cheat.state.roster.table, b"a second story")))
        world.run(lambda: ann.heard(Gone))
    world.command(cat, Leave())
    world.finish([ann, bob])
    return bob, list(dict.fromkeys(frames))


@cache
def by_kind(game, protocol):
    """The frames of that game. Plays and statuses would crowd out the rare kinds."""
    kinds = defaultdict(list)
    for frame in played(game, protocol)[1]:
        kinds[kind_of(frame, MESSAGES)].append(frame)
    return kinds


def kind_of(raw, codec=ENTRIES):
    message = codec.decode(raw)
    return type(STATEMENTS.decode(message.payload) if isinstance(message, Signed) else message)


def any_protocol(rng):
    return rng.choice([1, 2, 2])


def spoil_entries(rng, entries, spoil=spoil_message):
    """Near an entry of any kind, however rare."""
    kind = rng.choice(list(dict.fromkeys(map(kind_of, entries))))
    at = rng.choice([at for at, entry in enumerate(entries) if kind_of(entry) is kind])
    return [*entries[:at], *spoil_list(rng, entries[at : at + 2], spoil), *entries[at + 2 :]]


def frames(rng):
    protocol = any_protocol(rng)
    sent = [*map(rng.choice, rng.sample(list(by_kind("chouffe", protocol).values()), 5))]
    stream, reader = spoil_bytes(rng, b"".join(map(framed, sent))), FrameReader()
    try:
        for at in range(0, len(stream), 97):
            reader.feed(stream[at : at + 97])
            for frame in iter(reader.take, None):
                if isinstance(message := MESSAGES.decode(frame, protocol), Signed):
                    STATEMENTS.decode(message.payload, protocol)
    except Malformed:
        return REFUSED
    return TAKEN


def greetings(rng):
    listing = played("chouffe", 2)[0].node.listing()
    good = rng.choice([listing, Hello(*[bytes(32)] * 3), Proof(True, bytes(64))])
    try:
        greeting = GREETINGS.decode(spoil_message(rng, GREETINGS.encode(good)))
    except Malformed:
        return REFUSED
    assert GREETINGS.decode(GREETINGS.encode(greeting)) == greeting
    return TAKEN


def messages(rng):
    """One peer of a live table spoils some of what it sends, and signs it truly."""
    world = World(
        rng.choice([*GAMES.values(), ShortChouffe]), rng.random(), None, any_protocol(rng)
    )
    laptops = [world.open("ann", seats=4), *map(world.join, ("bob", "cat", "dan"))]
    spectator = world.watch("owl")
    crook, share = rng.choice([*laptops, spectator]), rng.choice([0.003, 0.03, 0.3])
    honest = [laptop for laptop in laptops if laptop is not crook]

    def meddle(laptop, box):
        for sent in box.frames.values() if laptop is crook else ():
            sent[:] = [_lie(rng, crook, f) if rng.random() < share else f for f in sent]

    world.observers.append(meddle)
    world.run_for(rng.uniform(0, 3))
    for _line in range(limits.TALK_BURST):
        with suppress(Problem):
            world.command(spectator, Say("boo"))
    for laptop in laptops:
        if rng.random() < 0.5 and laptop.state:
            with suppress(Problem):
                world.command(laptop, BeginRest())
    if rng.random() < 0.5 and not (leaver := rng.choice(honest)).finished:
        world.command(leaver, Leave())
    world.run_for(rng.uniform(2, 12), lambda: all(laptop.finished for laptop in honest))
    named = set()
    for laptop in honest:
        laptop.node.view(), laptop.node.listing()
        named |= {news.cheat.player for news in laptop.heard(Cheated)}
        named |= {news.player for news in laptop.heard(Gone) if news.cause is Cause.EXPELLED}
    assert named <= {crook.name}, f"{named} are called cheats"
    return REFUSED if named else TAKEN


def _lie(rng, crook, frame):
    signer = crook.node.signer
    match MESSAGES.decode(frame):
        case Signed(author, payload) if crook.state and author == crook.state.me:
            signed = _signed(crook, spoil_message(rng, payload))
            is_exhibit = rng.random() < 0.2
            return MESSAGES.encode(Exhibit(signed) if is_exhibit else signed)
        case Chartered(charter) if crook.name == "ann" and frame == crook.state.roster.frame:
            charter = spoil_message(rng, charter)
            return MESSAGES.encode(Chartered(charter, signer.sign("charter", charter)))
    return spoil_message(rng, frame)


def _signed(laptop, payload):
    author = laptop.state.me
    text = laptop.state.roster.table + bytes([author]) + payload
    return Signed(author, payload, laptop.node.signer.sign("statement", text))


def discovery(rng):
    ours = announcements.Announcement(
        announcements.Role.SEATED, bytes(32), 4000, bytes(32), "Friday. 🎲", (b"room",)
    )
    good = rng.choice([announcements.response(ours, ["10.0.0.1"]), announcements.question()])
    packet = announcements.read_packet(spoil_bytes(rng, good))
    if packet is None:
        return REFUSED
    responder = Responder(rng)
    responder.publish(announcements.records_of(ours, ["10.0.0.1", "fe80::1"]), 0)
    responder.hear_query(packet, "asker", 0)
    responder.hear_one_shot(packet, "asker", 0)
    announcements.known_instances(packet)
    for heard in announcements.announcements_in(packet):
        assert "\x1b" not in heard.announcement.table and len(heard.announcement.key) == 32
    return TAKEN


def journal(rng):
    """Either the file is damaged, or an entry is, under a good checksum."""
    game = rng.choice(list(GAMES))
    entries = played(game, any_protocol(rng))[0].journal[: rng.randint(3, 120)]
    if rng.random() < 0.2:  # no honest player of that game goes back
        entries.insert(rng.randint(3, 120), ENTRIES.encode(Rewound(rng.randrange(40))))
    in_the_file = rng.random() < 0.5
    with tempfile.TemporaryDirectory() as folder:
        stored = Journal.create(home := Home(Path(folder)))
        stored.append(entries if in_the_file else spoil_entries(rng, entries), False)
        stored.close()
        if in_the_file:
            stored.path.write_bytes(spoil_bytes(rng, stored.path.read_bytes()))
        journals(home)
        try:
            reopened, found = Journal.reopen(stored.path)
            reopened.close()
            assert not in_the_file or found == entries[: len(found)]
            node = Node.resume(GAMES[game], found, Profile("bob"), 0)
        except Problem:
            assert any(home.journals.iterdir()), "a refused journal is kept"
            return REFUSED
    node.drain(), node.view()
    return TAKEN


def record(rng):
    """Whoever forges a record can seal it anew."""
    game = rng.choice(list(GAMES))
    laptop = played(game, any_protocol(rng))[0]
    if rng.random() < 0.2:
        forged = spoil_bytes(rng, laptop.record)
    else:
        entries = spoil_entries(rng, entries_of(laptop.record))
        forged = seal(entries, Signer(bytes(32)))
    try:
        verdict = Playback(read_record(forged), GAMES[game]).verdict
    except Problem:
        return REFUSED
    assert (verdict.digest, verdict.outcome) == (laptop.last_word.digest, laptop.last_word.outcome)
    return TAKEN


def verifiers(rng):
    """An entry is spoiled and truly signed again. Lanplay and the example must judge it alike."""
    table = just_after(rng.choice(["false-reveal", "out-of-turn", "false-rest", "taken-along"]))

    def resigned(signed):
        return _signed(table.world.laptops[signed.author], spoil_message(rng, signed.payload))

    def spoil(rng, raw):
        match ENTRIES.decode(raw):
            case Signed() as signed:
                return ENTRIES.encode(resigned(signed))
            case Decree(accepts, farewells) if rng.random() < 0.8:
                payload = spoil_message(rng, accepts[0].payload)
                backers = [table.world.laptops[accept.author] for accept in accepts]
                return ENTRIES.encode(Decree([_signed(b, payload) for b in backers], farewells))
        return spoil_message(rng, raw)

    entries = entries_of(as_it_stands(table.honest[0]))
    spoiled = spoil_entries(rng, entries, spoil)
    judges = accepted_by(seal(spoiled, Signer(bytes(32))))
    assert len(judges) != 1, f"only {judges} accepts it"
    return TAKEN if judges else REFUSED


def stdin(rng):
    world, laptops = table(2, rng.choice(list(GAMES)), seed=rng.random(), people=True)
    laptop, reader, fate = mover(world, laptops), LineReader(orders.LINE_BYTES), REFUSED
    for _line in range(20):
        good = rng.choice([*laptop.node.view().moves[:6], {"say": "hello"}, {"bot": None}, REST])
        typed = json.dumps(spoil_value(rng, good), default=bytes.hex).encode()
        for line in reader.feed(rng.choice([typed, spoil_bytes(rng, typed)]) + b"\n"):
            try:
                world.command(laptop, orders.read_order(line))
                fate = TAKEN
            except Problem as problem:
                assert problem.message.english.isprintable()
    world.run_for(1)
    assert not any(each.last_word for each in laptops), world.describe()
    return fate


def settings(rng):
    good = b'version = 1\nname = "kiwi"\nlanguage = "fr"\nbell = false\nguided = ["chouffe"]\n'
    with tempfile.TemporaryDirectory() as folder:
        settings_path(home := Home(Path(folder))).write_bytes(spoil_bytes(rng, good))
        loaded, problem = load_settings(home)
    assert "\x1b" not in (loaded.name or "")
    return REFUSED if problem else TAKEN


def party(rng):
    return TAKEN if survives(rng) else REFUSED


TARGETS = {
    target.__name__: target
    for target in (
        frames,
        greetings,
        messages,
        discovery,
        journal,
        record,
        verifiers,
        stdin,
        settings,
        party,
    )
}


def fuzz(name, seed):
    """Under the stand-ins for the cryptography, which are many times faster.

    The example verifier has none, and the stored party is truly signed: both need the real thing.
    """
    try:
        with nullcontext() if name in ("verifiers", "party") else stand_ins():
            return TARGETS[name](Random(f"{name}/{seed}"))
    except Exception as error:
        error.add_note(f"seed {seed}: python -m tests.fuzz {name} --first {seed} --runs 1")
        raise
