"""The choices for a new table, for a game alone, or for a hot seat."""

from collections.abc import Sequence
from functools import partial

from lanplay.app.companions import bots_needed, read_names
from lanplay.app.new_table import NewPlan, plan_table, table_name_for
from lanplay.app.snapshot import about
from lanplay.engine import Game
from lanplay.engine.setup import most_seats, settle_options, title_of, usual_bot
from lanplay.text import _
from lanplay.text.names import table_name
from lanplay.tui.pages.dialogs import Prompt
from lanplay.tui.pages.form import Field, Form
from lanplay.tui.screen_stack import ScreenStack

TURN_SECONDS = (15, 30, 60, 120)


class NewTable(Form):
    """The form that makes the plan for a table."""

    def __init__(
        self,
        screens: ScreenStack,
        games: Sequence[type[Game]],
        name: str,
        *,
        alone: bool,
        may_be_private: bool = True,
    ) -> None:
        super().__init__(screens)
        self.games, self.name = games, name
        self.alone = alone
        self.names: Sequence[str] = ()
        """The people at a hot seat."""
        self.table = table_name_for(name)
        self.seats = self.turn_s = 0
        self.private = self.hints = False
        self.may_be_private = may_be_private
        """Not at a private party, whose code holds for all of its tables."""
        self.bots = 0
        self.first = ""
        self._choose(games[0])

    @property
    def people(self) -> int:
        return len(self.names) or 1

    async def ask_names(self) -> bool:
        """Whether any were given."""
        question = _("Who plays at this computer? Put commas between the names.")
        if names := await self.screens.ask(Prompt(question, read_names, ", ".join(self.names))):
            is_first, self.names = not self.names, names
            if is_first:
                self._choose(self.rules)
        return bool(names)

    def plan(self) -> NewPlan:
        return plan_table(
            self.rules,
            self.options,
            [self.bot] * self.bots,
            alone=self.alone,
            names=self.names,
            table=self.table,
            seats=self.seats,
            turn_s=self.turn_s,
            hints=self.hints,
            private=self.private,
            first=self.first,
        )

    def submit(self) -> None:
        self.plan()  # says what is wrong while it can still be changed
        super().submit()

    def caption(self) -> str:
        if self.names:
            return _("Hot seat")
        return _("Play alone") if self.alone else _("A new table")

    def button(self) -> str:
        return _("Play") if self.alone else _("Open the table")

    def remark(self) -> str:
        title = _("{name}:", name=title_of(self.rules))
        return f"{title} {_(self.rules.summary)}" if self.rules.summary else ""

    def fields(self) -> list[Field]:
        games = [(title_of(game), game) for game in self.games]
        fields = [self.pick(_("Game"), games, self.rules, self._choose)]
        if not self.alone:
            fields += self._shared_fields()
        if self.names:
            fields.append(Field(_("Players"), ", ".join(self.names), self.ask_names))
        least = bots_needed(self.rules, self.people) if self.alone else 0
        most = max((self.seats or most_seats(self.rules, self.options)) - self.people, least)
        self.bots = max(least, min(self.bots, most))
        counts = range(least, most + 1)
        fields.append(self.number(_("Bots"), self.bots, counts, self.setter("bots")))
        if self.bots:
            kinds = about(self.rules).bots
            fields.append(self.pick(_("Kind of bot"), kinds, self.bot, self.setter("bot")))
        if about(self.rules).first_seat_starts and (self.bots or self.names or not self.alone):
            starters = [(_("whoever is drawn"), ""), *((n, n) for n in self.names or [self.name])]
            later = "" if self.alone else _("In the waiting room you can name anyone who has come.")
            fields.append(
                self.pick(_("Who starts"), starters, self.first, self.setter("first"), later)
            )
        return fields + option_fields(self, self.rules, self.options)

    def _shared_fields(self) -> list[Field]:
        counts = range(self.rules.players[0], most_seats(self.rules, self.options) + 1)
        seats = [(_("when I say so"), 0)]
        seats += [(_("with {count} seated", count=count), count) for count in counts if count > 1]
        private = _("Joining or watching takes a code, which you tell the others.")
        switch = self.switch(_("Private"), self.private, self.setter("private"), private)
        hints = _("Everyone may ask for the best move, and everyone sees that it is allowed.")
        return [
            self.text(_("Name of the table"), self.table, table_name, self.setter("table")),
            self.pick(_("Start"), seats, self.seats, self.setter("seats")),
            *([switch] if self.may_be_private else []),
            timer_field(self, self.turn_s),
            self.switch(_("Hints"), self.hints, self.setter("hints"), hints),
        ]

    def _choose(self, rules: type[Game]) -> None:
        self.rules = rules
        self.options = settle_options(rules, {})
        self.bot = usual_bot(rules)
        self.bots = (1 if 1 in rules.players else 3) if self.alone and not self.names else 0
        if self.seats not in rules.players:
            self.seats = 0


def timer_field(form: Form, turn_s: int) -> Field:
    """It sets the form's `turn_s`."""
    timers = [(_("none"), 0), *((_("{seconds} s a move", seconds=s), s) for s in TURN_SECONDS)]
    help = _("When time runs out, a bot makes the move.")
    return form.pick(_("Turn timer"), timers, turn_s, form.setter("turn_s"), help)


def option_fields(form: Form, rules: type[Game], options: dict[str, int]) -> list[Field]:
    fields = []
    for option in rules.options:
        span = range(option.least, option.most + 1)
        put = partial(options.__setitem__, option.name)
        label = _(option.name).replace("_", " ").capitalize()
        fields.append(form.number(label, options[option.name], span, put, _(option.help)))
    return fields
