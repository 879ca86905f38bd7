"""The provider of the agents with unnamed calls, which books each effect to the action that it was for."""

from dataclasses import replace

from onceward.model.messages import Response
from tests.simulation.history import Charge
from tests.simulation.provider import Provider
from tests.simulation.routes import DECLINED


class Shop(Provider):
    def write(self, send, listed_at):
        """It never forgets a key, and answers a known one without looking at the body."""
        history, wording = self._history, send.wording
        key = send.key if wording.intent.route.key_ttl_s else None
        if key in self._keys:
            history.note("provider", "replays a key", wording.name)
            send.replays, charge = self._keys[key]
            # The operation can now truthfully say that its effect has happened.
            if charge and not wording.charges:
                wording.charges.append(replace(charge, send=send, at=history.now()))
        else:
            charge = self._act(send, listed_at)
            if key:
                self._keys[key] = send, charge
        if charge is None:
            return Response.of_json(DECLINED, {"error": "card_declined"})
        return Response.of_json(201, charge.shown)

    def _act(self, send, listed_at):
        history, wording, action = self._history, send.wording, send.meant.action
        if action.needs and not action.needs.effects:
            history.note("provider", "declines", wording.name)
            return None
        charge = Charge(f"ch_{len(self._charges) + 1}", send, history.now(), listed_at)
        for charges in (self._charges, wording.charges, action.effects):
            charges.append(charge)
        history.note("provider", "CHARGES", f"{wording.name} as {charge.id}, for {action.name}")
        return charge
