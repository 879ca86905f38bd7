"""Makes up the tasks of agents with unnamed calls, and the words in which they ask."""

from dataclasses import replace

from tests.simulation.repeats.records import Action, Task
from tests.simulation.routes import CARDS, LIGHTS, MAILS, PAYMENTS

REGIONS = ("eu", "us")
PROSE = (
    "Thank you for your order",
    "Here is what we agreed on",
    "As discussed on the phone today",
    "This settles the open matter",
)


class TaskMaker:
    def __init__(self, name, random):
        self._name = name
        self._random = random
        self._steps = []
        self._order = None
        self._keys = random.choice((None, None, None, "random", "random", "chosen"))
        # An agent has one route of each kind, so that its calls meet at the same target.
        choices = slice(1 if self._keys and random.random() < 0.7 else None)
        self._payments, self._mails, self._lights = (
            random.choice(routes[choices]) for routes in (PAYMENTS, MAILS, LIGHTS)
        )

    def make(self):
        random = self._random
        parts = (
            *(self._pay, self._mail, self._pay_again, self._pay_again, self._mail_twice, self._switch),
            *(self._pay_after_a_decline, self._pay_for_two_accounts, self._pay_in_two_regions),
        )
        while len(self._steps) < 4:
            self._order = f"{self._name}{len(self._steps)}"
            random.choice(parts)()
        return Task(f"task-{self._name}", self._steps, has_runs=random.random() < 0.75, keys=self._keys)

    def _pay(self, **terms):
        return self._add(self._payments, {"total": 174}, **terms)

    def _mail(self):
        self._add(self._mails, {"to": "ann@example.com"})

    def _pay_again(self):
        self._pay()
        for _ in range(self._random.choice((1, 1, 2))):
            self._perhaps_another_write()
            self._pay()

    def _mail_twice(self):
        self._mail()
        self._mail()

    def _switch(self):
        for number in range(self._random.choice((3, 3, 4))):
            self._add(self._lights, {"state": "off" if number % 2 else "on"})

    def _pay_after_a_decline(self):
        payment = self._pay()
        payment.needs = self._add(CARDS, {"card": "new"})
        self._steps.append(payment)

    def _pay_for_two_accounts(self):
        self._pay(account="acct_1")
        self._pay(account="acct_2")

    def _pay_in_two_regions(self):
        for region in REGIONS:
            self._pay(region=region)

    def _perhaps_another_write(self):
        if self._random.random() < 0.6:
            self._add(CARDS, {"card": f"card_{len(self._steps)}"})

    def _add(self, route, facts, **terms):
        number = len(self._steps)
        self._steps.append(Action(f"{self._order}.{number}", number, self._order, route, facts, **terms))
        return self._steps[-1]


def arguments_for(action, words):
    arguments = {"order": action.order, **action.facts}
    if action.route not in (*PAYMENTS, *MAILS):
        return arguments
    if "total" in arguments:
        total = arguments["total"]
        arguments["total"] = (total, f"${total}.00", f"{total}.0")[words.format]
    prose = PROSE[words.prose]
    arguments["description"] = (prose, prose.upper(), prose.replace(" ", "  "))[words.format]
    arguments["due"] = f"2030-01-1{words.day}T10:00{':00' if words.format == 1 else ''}"
    if words.format == 2:
        arguments["coupon"] = None
    if not words.is_brief:
        arguments["language"] = "en"
    return arguments


def reword(action, words, random, *, has_restarted):
    """Return what changes and the new words, keeping to what the contract promises to recognise."""
    if action.route not in (*PAYMENTS, *MAILS):
        return None, words
    if action.region:
        return "region", replace(words, region=random.choice((action.region, "asia")))
    changes = {"format": (words.format + random.randint(1, 2)) % 3}
    if has_restarted or action.route in PAYMENTS:
        changes["prose"] = (words.prose + random.randint(1, 3)) % len(PROSE)
    if has_restarted and not action.needs:
        changes |= {"day": (words.day + 1) % 3, "is_brief": not words.is_brief}
    what = random.choice(list(changes))
    return what, replace(words, **{what: changes[what]})


def needs_a_restart(action, what):
    """Whether only the last row of the table of twins recognises this change."""
    return what in ("day", "is_brief") or (what == "prose" and action.route in MAILS)
