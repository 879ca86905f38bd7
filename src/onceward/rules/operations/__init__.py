"""The rules for an operation, from its admission to its final state.

An operation is one recorded call with every attempt to send it. These rules do no I/O: the engine submits a
command to the ledger, the command decides on a snapshot, and the engine acts on what the command returns.

To follow one write, read these files in order:

1. `admission.py` holds the first commit, which tells a new write from a retry. `retries.py` answers a retry.
2. `new_writes.py` runs a new write through the gates.
3. `create.py` copies the write into an operation.
4. `attempts.py` puts the operation in flight, and gives the engine a permit to send it.
5. `settlement.py` holds the second commit, which records the reply.

Every change to an operation goes through `lifecycle.py`. If no reply settles the operation, `recovery.py`
tries to find out what happened, and `operators.py` lets a person decide. `outbox.py` takes up the operations
for which no caller is waiting.

A claim is one task's exclusive right to send or recover an operation. The timer, steady and watched clocks
are the ledger's clock with corrections for its steps: `Snapshot` defines them. A command's `jitter` is a
random number from 0 to 1, which the engine supplies so that the decision itself is deterministic.
"""
