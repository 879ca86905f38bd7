# What a recorded ledger holds, and what must follow when a later release opens it. stage.py explains the steps.
#
# Each entry is one run of the proxy, under its `secret_keys`, and `then` is a command that follows it.
# A scene has a workflow and a part of the shop to itself, both of its name:
#
#   recorded    Steps taken while recording.
#   under_way   It is left in mid-course, for the next proxy to carry on. Any other scene's calls are replayed.
#   last        Steps taken just before the proxy is killed.
#   later       Steps taken on the opened ledger.
#   effects     All that the shop does from the opening on, in order.
#   lapsed      Takes the place of those two once the policy's longest durations have run out.

- then: [ledger, prune, --keys, 1ms]
  scenes:
    forgotten:
      under_way: true
      recorded: [{send: orders, item: lamp}]
      later: [{send: orders, item: lamp}]
      effects: [POST orders lamp]

- then: [ledger, prune, --bodies, 1ms]
  scenes:
    expired-bodies:
      recorded: [{send: orders, item: lamp}]
      later: [{send: orders, item: lamp, gets: result_unavailable}]

- scenes:
    in-the-clear:
      recorded:
        - {send: stock, item: lamp}
        - {send: orders, item: desk, json: {price: 1.10, note: "é ' \\ \" ☃", count: 18446744073709551617}}
        - {send: orders, item: chair, form: {"tags[0]": oak}}
        - {send: orders, item: shelf, files: {plan: "\0\r\n"}}
        - {send: orders, item: rug, step: null}
        - {send: orders, item: vase, workflow: null, step: null, headers: {Idempotency-Key: vase-1}}
        - {send: keyed, item: stool}
      later:
        - {send: orders, item: desk, json: {price: 2}, gets: arguments_changed}
        - {ask: commit}
    plan-in-the-clear: &plan
      recorded:
        - define:
            constraints: [{that: args.item != "gun"}]
            steps:
              - {step: stock, upstream: shop, method: POST, path: /SCENE/stock, json: {item: lamp}}
              - {step: ship, upstream: shop, method: POST, path: /SCENE/parcels, json: {item: "{{ steps.stock.body.id }}"}}
      later: [{ask: run}]
      effects: [POST stock lamp, POST parcels lamp-1]

- secret_keys: [first]
  scenes:
    under-an-earlier-key:
      recorded: [{send: stock, item: lamp}]
      later: [{ask: abort}]
      effects: [DELETE stock/lamp-1]

- secret_keys: [second, first]
  scenes:
    # Operations at rest
    failed:
      recorded: [{shop: orders, does: [402]}, {send: orders, item: lamp, gets: 402}]
    not-executed:
      recorded: [{shop: orders, does: [429]}, {send: orders, item: lamp, gets: 429}]
      later: [{send: orders, item: lamp}]
      effects: [POST orders lamp]
    unknown:
      recorded: [{shop: orders, does: [lose]}, {send: orders, item: lamp, step: null, gets: outcome_unknown}]
      later:
        - {send: orders, item: a lamp, step: null, gets: outcome_unknown}
        - {operator: resolve, of: null, json: {outcome: succeeded, response: {status: 200, json: {}}}}
        - {send: orders, item: lamp, step: null, gets: replay}
    runs-and-twins:
      under_way: true
      recorded:
        - {send: orders, item: lamp, step: null, json: {note: one}, headers: &first {Onceward-Run: "1"}}
        - {send: stock, item: lamp, step: null, headers: *first}
        - {send: orders, item: lamp, step: null, json: {note: one}, headers: *first, confirm: true}
        - {send: keyed, item: stool, step: null, headers: {Idempotency-Key: stool-1, X-Tenant: a, X-Region: b}}
      later:
        - {send: orders, item: lamp, step: null, json: {note: other words}, headers: {Onceward-Run: "2"}, gets: already_done}
        - {send: orders, item: Lamp, step: null, json: {note: One}, gets: already_done}
        - {send: orders, item: lamp, step: null, json: {note: one}, headers: &third {Onceward-Run: "3"}, gets: replay}
        - {send: orders, item: lamp, step: null, json: {note: one}, headers: *third, gets: replay}
        - {send: stock, item: lamp, step: null, headers: *first, gets: already_done}
        - {send: keyed, item: stool, step: null, headers: {X-Tenant: a, X-Region: c}, gets: already_done}
        - send: keyed
          item: stool
          step: null
          workflow: another
          headers: {Idempotency-Key: stool-1, X-Tenant: a, X-Region: b}
          gets: replay
        - {send: stock, item: lamp, step: null, headers: *first, confirm: true}
      effects: [POST stock lamp]
    cancelled:
      recorded: [{send: payouts, item: rent, gets: approval_required}, {operator: deny, of: rent}]
    approval:
      recorded: [{send: payouts, item: rent, gets: approval_required}]
      later: [{operator: approve, of: rent}, {until: succeeded, of: rent}, {send: payouts, item: rent, gets: replay}]
      effects: [POST payouts rent]
      lapsed:
        later: [{send: payouts, item: rent, gets: cancelled}]
    stream:
      recorded: [{send: stream, item: question}]
    tool-calls:
      recorded: [{tool: order, item: lamp}, {tool: announce, item: sale}]
      later: [{ask: commit}]
      effects: [POST announce sale]
    tool-error:
      recorded: [{tool: fumble, item: lamp}]
      later: [{tool: fumble, item: lamp, gets: replay}, {ask: commit}]

    # Which calls are the same
    secrets-in-a-query:
      recorded: [{send: orders, upstream: own, item: lamp, step: null, query: {api_key: mine, session_id: a}}]
      later:
        - {send: orders, upstream: own, item: lamp, step: null, query: {api_key: other, session_id: a}, gets: credential_changed}
        - {send: orders, upstream: own, item: lamp, step: null, query: {api_key: mine, session_id: b}}
      effects: [POST orders lamp]
    interim:
      under_way: true # Its call would not be a replay.
      recorded: [{send: check-ins, item: guest}]
      later: [{send: check-ins, item: guest}]
      effects: [POST check-ins guest]
    corrected-verdict:
      under_way: true # Its call would be sent.
      recorded:
        - {shop: orders, does: [lose]}
        - {send: orders, item: lamp, gets: outcome_unknown}
        - {operator: resolve, of: lamp, json: {outcome: not_executed}}
      later: [{operator: resolve, of: lamp, json: {outcome: succeeded}}, {send: orders, item: lamp, gets: replay}]
    global-intent:
      recorded: [{send: invoices, item: march, json: {amount: "$1,250.00"}, headers: {X-Account: a}}]
      later:
        - {send: invoices, item: march, workflow: b, json: {amount: 1250, note: x}, headers: {X-Account: a}, gets: replay}
        - {send: invoices, item: march, workflow: b, json: {amount: 9}, headers: {X-Account: a}, gets: arguments_changed}
        - {send: invoices, item: march, workflow: b, json: {amount: 1250}, headers: {X-Account: b}}
      effects: [POST invoices march]
    consecutive:
      under_way: true # Its calls would not be replays, in their first order.
      recorded:
        - {send: switch, item: light, step: null}
        - {send: switch, item: dark, step: null}
        - {send: switch, item: light, step: null}
      later: [{send: switch, item: light, step: null, gets: replay}, {send: switch, item: dark, step: null}]
      effects: [POST switch dark]
    own-credential:
      recorded: [{send: orders, upstream: own, item: lamp, headers: {Authorization: Bearer mine}}]
      later: [{send: orders, upstream: own, item: lamp, headers: {Authorization: Bearer other}, gets: credential_changed}]

    # Gates
    budget:
      recorded: [{send: tips, item: a, json: {amount: 60.5}}]
      later:
        - {send: tips, item: b, json: {amount: 39.6}, gets: budget_exceeded}
        - {send: tips, item: b, json: {amount: 39.5}}
      effects: [POST tips b]
    budget-over-time:
      recorded: [{send: gifts, item: a, json: {amount: 60}}]
      later: [{send: gifts, item: b, workflow: b, json: {amount: 50}, gets: budget_exceeded}]
      lapsed:
        later: [{send: gifts, item: b, workflow: b, json: {amount: 50}}]
        effects: [POST gifts b]
    order:
      recorded:
        - {send: stock, item: lamp, headers: {Onceward-Sequence: "1"}}
        - {send: parcels, item: box, json: {address: 1 High Street}, headers: {Onceward-Sequence: "2"}}
      later: [{send: parcels, item: crate, headers: {Onceward-Sequence: "3"}}]
      effects: [POST parcels crate]
    repeated-read:
      recorded: [{send: search, method: GET}]
      later: [{send: search, method: GET, gets: loop_detected}]
    breaker:
      recorded: [{shop: orders, does: [500]}, {send: orders, upstream: fragile, item: a, gets: outcome_unknown}]
      later: [{send: orders, upstream: fragile, item: b, gets: circuit_open}]
      lapsed:
        later: [{send: orders, upstream: fragile, item: b}]
        effects: [POST orders b]

    # Workflows at rest
    plan: *plan
    open:
      recorded:
        - {define: {deadline: "9000-01-01T00:00:00Z"}}
        - {send: cards, item: visa}
        - {send: receipts, item: thanks, gets: 202}
      later: [{ask: commit}]
      effects: [POST cards/visa-1/capture, POST receipts thanks]
    reservation:
      recorded: [{send: seats, item: aisle}]
      later: [{ask: commit}]
      effects: [PUT seats/aisle-1]
      lapsed:
        later: [{ask: commit, gets: wrong_state}, {until: compensated}]
        effects: [DELETE seats/aisle-1]
    old-value:
      recorded: [{send: stock, item: blue}, {send: setting, method: PUT, item: red}]
      later: [{ask: abort}]
      effects: [POST restored blue, DELETE stock/blue-1]
    children:
      recorded:
        - {send: stock, item: lamp}
        - {send: cards, item: visa, workflow: child, headers: {Onceward-Parent: SCENE}}
        - {ask: commit, workflow: child}
        - {send: stock, item: desk}
      later: [{ask: abort}, {until: compensated, workflow: child}]
      effects: [DELETE stock/desk-1, POST cards/visa-1/void, DELETE stock/lamp-1]
    restrictions:
      recorded:
        - {define: {reversible_only: true, constraints: [{that: args.item != "gun", message: No guns.}]}}
        - {send: stock, item: lamp, headers: {Onceward-Subject: user-1}}
      later:
        - {send: stock, item: gun, headers: {Onceward-Subject: user-1}, gets: denied}
        - {send: orders, item: desk, headers: {Onceward-Subject: user-1}, gets: denied}
        - {send: stock, item: desk, headers: {Onceward-Subject: user-2}, gets: denied}
        - {send: stock, item: desk, headers: {Onceward-Subject: user-1}}
        - {ask: commit}
      effects: [POST stock desk]
    pause:
      recorded: [{send: orders, item: lamp}, {ask: pause}]
      later: [{send: orders, item: desk, gets: workflow_paused}, {operator: resume}, {send: orders, item: desk}]
      effects: [POST orders desk]
    commit-approval:
      recorded: [{send: cards, item: visa}, {ask: commit, wait: 0, gets: 202}]
      later: [{operator: approve}, {until: committed}]
      effects: [POST cards/visa-1/capture]
    committed:
      recorded: [{send: cards, item: visa}, {send: receipts, item: thanks, gets: 202}, {ask: commit}]
      later: [{send: orders, item: desk, gets: workflow_closed}]
    compensated:
      recorded: [{send: stock, item: lamp}, {ask: abort}]
      later: [{send: stock, item: lamp, gets: undone}]
    failed-commit:
      recorded:
        - {shop: receipts, does: [422]}
        - {send: cards, item: visa}
        - {send: receipts, item: thanks, gets: 202}
        - {ask: commit, gets: wrong_state}
        - {until: failed}
      later: [{operator: abort}, {until: compensated}]
      effects: [POST refunds capture-1]
    webhook:
      recorded: [{send: orders, item: lamp}, {ask: abort, gets: wrong_state}, {until: failed}]
      later:
        - {operator: retry}
        - {until: failed}
        - {operator: resolve, of: lamp, json: {outcome: undone}}
        - {operator: retry}
        - {until: compensated}
      effects: [POST hooks workflow.failed]

    named-caller:
      caller: agent
      recorded: [{send: stock, item: lamp}]
      later: [{ask: abort}]
      effects: [DELETE stock/lamp-1]

# The last run is killed, with this work in hand.
- secret_keys: [second]
  scenes:
    provider-key:
      under_way: true
      recorded:
        - {shop: keyed, does: [hang]}
        - {shop: keyed-in-body, does: [hang]}
        - {send: keyed, item: lamp, gets: nothing}
        - {send: keyed-in-body, item: desk, gets: nothing}
      later:
        - {until: succeeded, of: lamp}
        - {until: succeeded, of: desk}
        - {send: keyed, item: lamp, gets: replay}
      lapsed:
        later: [{until: needs_review, of: lamp}, {send: keyed, item: lamp, gets: outcome_unknown}]
    lapsed-provider-key:
      under_way: true
      recorded: [{shop: briefly-keyed, does: [stall]}, {send: briefly-keyed, item: lamp, gets: nothing}]
      later: [{until: needs_review, of: lamp}, {send: briefly-keyed, item: lamp, gets: outcome_unknown}]
    probe-finds:
      under_way: true
      recorded: [{shop: probed, does: [hang]}, {send: probed, item: lamp, gets: nothing}]
      later: [{until: succeeded, of: lamp}, {send: probed, item: lamp, gets: replay}]
    probe-finds-nothing:
      under_way: true
      recorded:
        - {shop: probed, does: [500]}
        - {shop: found, does: [stall]}
        - {send: probed, item: lamp, wait: 0, gets: outcome_unknown}
      later: [{until: not_executed, of: lamp}, {send: probed, item: lamp}]
      effects: [POST probed lamp] # At any date: the recording ends with a hold, which starts `give_up_after` again.
    line:
      under_way: true
      recorded:
        - {shop: mails, does: [stall]}
        - {send: mails, item: a, gets: 202}
        - {send: mails, item: b, gets: 202}
        - {send: mails, item: c, gets: 202}
      later: [{until: succeeded, of: c}, {send: mails, item: a, gets: replay}]
      effects: [POST mails a, POST mails b, POST mails c]
    committing:
      under_way: true
      recorded:
        - {shop: cards/amex-1/capture, does: [stall]}
        - {send: cards, item: visa}
        - {send: cards, item: amex}
        - {send: receipts, item: thanks, gets: 202}
        - {ask: commit, wait: 0, gets: 202}
      later: [{until: committed}]
      effects: [POST cards/amex-1/capture, POST receipts thanks]
    compensating:
      under_way: true
      recorded:
        - {shop: stock/desk-1, does: [stall]}
        - {send: stock, item: lamp}
        - {send: stock, item: desk}
        - {send: stock, item: chair}
        - {ask: abort, wait: 0, gets: 202}
      later: [{until: compensated}]
      effects: [DELETE stock/desk-1, DELETE stock/lamp-1]
    running-plan:
      under_way: true
      recorded:
        - {shop: probed, does: [hang]}
        - define:
            steps:
              - {step: pay, upstream: shop, method: POST, path: /SCENE/probed, json: {item: lamp}}
              - {step: order, upstream: shop, method: POST, path: /SCENE/orders, json: {item: "{{ steps.pay.body.id }}"}}
        - {ask: run, wait: 0, gets: 202}
      later: [{until: committed}]
      effects: [POST orders lamp-1]
    deadline:
      under_way: true
      recorded: [{send: stock, item: lamp}]
      last: [{expire_in_s: 5}]
      later: [{until: compensated}]
      effects: [DELETE stock/lamp-1]
