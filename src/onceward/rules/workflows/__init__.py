"""The rules that end a workflow: aborts, commits and plans. Users read docs/how-to/workflows.md.

None of the three fits in one ledger command, because each waits for upstreams. They move on in steps:

1. The caller API or the operator API submits an `Abort`, a `Commit` or a `Run` (`actions`). That changes the
   workflow's state and wakes it, which means that it becomes due.
2. The workflow worker submits an `AdvanceWorkflow` (`progress`) for each workflow that is due. That reads
   what it needs afresh and takes the next step, so any replica can carry on after a crash.
   - An abort queues undos (`aborts`). A commit queues a confirm or releases an `on_commit` write (`commits`).
     Undos and confirms are operations (`follow_ups`), which the dispatcher sends like any queued write.
   - A plan returns its next step (`plans`). The worker makes that call as a caller would, and then submits a
     `RecordStepResult`.
3. When such an operation settles or is flagged, saving it wakes the workflow again. Step 2 repeats until the
   workflow is `committed`, `compensated` or `failed`.

No command reads more than a page of operations (`rules.scans`). `surveys` takes a commit or an abort through
more pages than one, and `sweeps` does so for an operator's actions.

`define` handles a `PUT` of a workflow, `after_restore` stops the trees that a backup brought back, and
`overview` and `brief` show a workflow. `rules.trees` and `rules.delegation` are outside this package because
the rules for operations and gates use them too.
"""
