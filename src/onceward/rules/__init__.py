"""The rules decide what may be sent and what each caller is told. They do no I/O and read no clock.

Most decisions are commands. A command is an object whose `needs` lists the ledger rows that it expects to
read, and whose `decide` reads and changes those rows in a `Snapshot` and returns an answer. The ledger loads
the rows and commits the changes. It may call `decide` several times, so a command touches nothing but its
snapshot. `model.snapshot` has the details.

These are the main parts, roughly from the lowest to the highest:

- `arguments` parses a call's query and body.
- `protocols` decides what a reply says about the effect, and `signatures` signs outgoing requests.
- `active_policy` looks things up in the policy, `wording` has the texts of refusals, and `payloads` stores
  requests and responses.
- `holds` and `heartbeats` read whether the ledger is on hold and which processes are alive.
- `trees` changes workflows, and finds their ancestors and descendants.
- `identity` decides which calls are the same.
- `repeats` tells a retry from a new action, where the ledger has a call like the new one.
- `display` builds what people are shown, with secrets hidden.
- `evaluation` supplies the values that the policy's expressions read.
- `gates` has the checks that may stop a call.
- `delegation` gives a workflow a parent.
- `operations` takes a call from its admission to its outcome.
- `launches` chooses the workflow of a launch of `onceward run`.
- `upkeep` has the decisions behind background work.
- `workflows` commits and aborts workflows, and runs plans.
"""
