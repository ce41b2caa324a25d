"""What must hold whatever the weather, watched from outside the nodes."""

from lanplay.engine import RulesError
from lanplay.fair import group
from lanplay.fair.cards import CardKey
from lanplay.log.playback import verify
from lanplay.log.record import read_record
from lanplay.node.news import Cheated, Ended, Failed, Happened, Started
from lanplay.wire.messages import MESSAGES
from lanplay.wire.statements import STATEMENTS, Accept, Opening, Play, Signed


class Broken(AssertionError):
    pass


def require(holds, promise):
    if not holds:
        raise Broken(promise)


class Referee:
    """It hears every frame that is sent, and knows every secret."""

    def __init__(self, world):
        self.world = world
        self.seeds = {}
        self.ends = []
        self._frames = set()
        self._said = {}
        self._values = set()
        """Every 32 bytes that have been part of a play."""
        self._opened_at = set()
        self._checked_at = {}
        world.on_send = self._hear
        world.observers.append(self._observe)

    def _hear(self, laptop, frame):
        if frame in self._frames:
            return
        self._frames.add(frame)
        if not isinstance(signed := MESSAGES.decode(frame), Signed):
            return
        match STATEMENTS.decode(signed.payload):
            case Play(step, digest, body):
                said = self._said.setdefault((signed.author, step, digest), body)
                require(said == body, f"{laptop} signed two plays for step {step}")
                self._values.update(body[at : at + 32] for at in range(0, len(body), 32))
            case Accept(epoch, ballot, motion):
                said = self._said.setdefault((epoch, ballot), motion)
                require(said == motion, f"ballot {ballot} has two motions")
            case Opening(digest):
                self._opened_at.add(digest)

    def _observe(self, laptop, box):
        if (state := laptop.state) and state.me is not None:
            self.seeds[state.me] = laptop.node.phase.context.seed
            require(not state.split, f"a vote took back steps that {laptop} had played")
            self._check_hand(laptop, state.log, state.me)
        for news in box.news:
            match news:
                case Cheated(cheat):
                    raise Broken(f"{laptop} calls {cheat.player} a cheat: {cheat.reason}")
                case Failed(RulesError() as fault):
                    raise Broken(f"{laptop} broke down:\n{fault.trace}")
                case Ended():
                    self.ends.append((laptop, news, state))
                case Happened({"event": "draw" | "offer" | "pass", "card": _, "player": player}):
                    require(player == laptop.name, f"{laptop} was shown {player}'s card")

    def judge(self):
        results = {(end.digest, repr(end.outcome)) for _laptop, end, _state in self.ends}
        require(len(results) <= 1, f"peers ended with different results: {results}")
        require(len(self._opened_at) <= 1, "seeds were opened at different ends")
        if not self.ends:
            return
        laptop, end, state = self.world.rng.choice(self.ends)
        require(self._opened_at <= {state.log.digest}, "a seed was opened before the end")
        require(not any(end.false_seeds for _, end, _ in self.ends), "a true seed was called false")
        stories = {repr(_public_story(each)) for _laptop, _end, each in self.ends}
        require(len(stories) == 1, "peers saw different events")
        require(laptop.heard(Started), f"{laptop} ended a game that never started")
        if laptop.record:
            verdict = verify(read_record(laptop.record), self.world.rules)
            require(verdict.digest == end.digest, f"the record of {laptop} has another digest")
        self._check_stocks(state.log)

    def _check_hand(self, laptop, log, me):
        """Whenever somebody is to move. Between moves, a card may be on its way to being shown."""
        if not (log.dealer.has_cards and log.awaited and log.awaited.questions):
            return
        if self._checked_at.get(laptop) != log.step:
            self._checked_at[laptop], decks = log.step, log.dealer.decks
            for card, seat in log.table._ledger.held.items():
                if card in decks._held and log.circle.peer_of(seat) == me:
                    share = group.times(decks._proofs.keys[me].secret, decks._held[card].lock)
                    require(
                        share not in self._values, f"a card in the hand of {seat} can be opened"
                    )

    def _check_stocks(self, log):
        """No card that was never dealt can be opened with all the shares that were ever sent."""
        if not log.dealer.has_cards:
            return
        decks = log.dealer.decks
        keys = {peer: CardKey.from_seed(seed) for peer, seed in self.seeds.items()}

        def is_shared(cipher, peer):
            return group.times(keys[peer].secret, cipher.lock) in self._values

        for deck, stock in decks._stocks.items():
            for cipher in () if deck.locked else stock:
                bare = all(is_shared(cipher, peer) for peer in log.circle.active)
                require(not bare, "a card in the stock can be opened")


def _public_story(state):
    return [getattr(item, "public", item) for item in state.log.story]
