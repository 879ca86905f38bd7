# The hand-written part of /openapi.json. To this, openapi.py adds:
# - the version, and the operator API's paths, from api.py;
# - the operator API's request bodies and their schemas, from forms.py;
# - the schemas Code, Effect, State and WorkflowState, and the statuses of the response Readiness.
openapi: 3.1.0
info:
  title: Onceward
  description: The caller API, on the caller port, and the operator API, on the operator port.
servers:
  - {url: /, description: The operator port}
security:
  - operator: []
tags:
  - {name: caller, description: For agents. Each caller sees only its own work.}
  - {name: functions, description: The part of the caller API with which a program guards its own functions.}
  - {name: operator, description: A viewer's token may only GET.}
  - {name: health, description: These need no token.}

paths:
  # The caller API.
  /_onceward/v1/operations/{id}:
    servers: &caller_port
      - {url: "{origin}", description: The caller port, variables: {origin: {default: "http://127.0.0.1:8470"}}}
    parameters: [&operation_id {$ref: "#/components/parameters/OperationId"}]
    get:
      <<: &for_callers {tags: [caller], security: [caller: [], callerAsBearer: [], {}]}
      operationId: getOwnOperation
      summary: Show an operation, after waiting for it to settle if asked
      parameters: [&prefer {$ref: "#/components/parameters/Prefer"}]
      responses: &an_operation
        "200": {$ref: "#/components/responses/Operation"}
        default: &refusal {$ref: "#/components/responses/Refusal"}
  /_onceward/v1/operations/{id}/response:
    servers: *caller_port
    parameters: [*operation_id]
    get:
      <<: *for_callers
      operationId: getOwnResponse
      summary: Replay an operation's stored response
      parameters: [*prefer]
      responses:
        default:
          description: The upstream's status, headers and body; or, with the header Onceward-Refusal, a refusal.
          content: {"*/*": {schema: {}}}
  /_onceward/v1/operations/{id}/verify:
    servers: *caller_port
    parameters: [*operation_id]
    post:
      <<: *for_callers
      operationId: verifyOwnOperation
      summary: Run the probe now, and change nothing
      responses:
        "200":
          description: What the probe found.
          content: {application/json: {schema: {$ref: "#/components/schemas/Finding"}}}
        default: *refusal
  /_onceward/v1/workflows/{id}:
    servers: *caller_port
    parameters: [&workflow_name {$ref: "#/components/parameters/WorkflowName"}]
    get:
      <<: *for_callers
      operationId: getOwnWorkflow
      summary: Show a workflow, with a page of its operations and its brief
      parameters: [$ref: "#/components/parameters/OperationsCursor"]
      responses: &a_workflow
        "200": &workflow {$ref: "#/components/responses/Workflow"}
        default: *refusal
    put:
      <<: *for_callers
      operationId: defineOwnWorkflow
      summary: Create a workflow, or add to its settings
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Definition"}}}
      responses: *a_workflow
  /_onceward/v1/workflows/{id}/run:
    servers: *caller_port
    parameters: [*workflow_name]
    post:
      <<: &caller_action
        <<: *for_callers
        description: Answers 202 if the workflow has not finished when the wait ends, after 30 s by default.
        parameters: [*prefer]
        requestBody: &reason
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                properties: {reason: {type: string, maxLength: 2000}}
        responses: {"200": *workflow, "202": *workflow, default: *refusal}
      operationId: runOwnWorkflow
      summary: Send a plan's steps in order, and commit
  /_onceward/v1/workflows/{id}/commit:
    servers: *caller_port
    parameters: [*workflow_name]
    post: {<<: *caller_action, operationId: commitOwnWorkflow, summary: Make a workflow's effects final}
  /_onceward/v1/workflows/{id}/abort:
    servers: *caller_port
    parameters: [*workflow_name]
    post: {<<: *caller_action, operationId: abortOwnWorkflow, summary: Undo a workflow's effects}
  /_onceward/v1/workflows/{id}/pause:
    servers: *caller_port
    parameters: [*workflow_name]
    post:
      <<: *for_callers
      operationId: pauseOwnWorkflow
      summary: Stop a workflow's writes until an operator resumes it
      requestBody: *reason
      responses: *a_workflow
  /_onceward/v1/upstreams:
    servers: *caller_port
    get:
      <<: *for_callers
      operationId: listOwnUpstreams
      summary: List the upstreams that this caller may call
      responses:
        "200":
          description: Each upstream, with the state of its breaker.
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties: {data: {type: array, items: {$ref: "#/components/schemas/Upstream"}}}
        default: *refusal

  # The caller API's routes for functions.
  /_onceward/v1/functions/{name}:
    servers: *caller_port
    post:
      <<: &for_programs {<<: *for_callers, tags: [functions]}
      operationId: callFunction
      summary: Announce a function's call, and get a stored result or a job
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}, description: The function's name.}
        - name: program
          in: query
          schema: {type: string, pattern: "^[0-9A-Za-z]{8,32}$"}
          description: A random id of the calling process, the same for all its calls.
        - name: intent
          in: query
          schema: {type: string}
          description: The arguments that identify the action, separated by commas.
        - name: settle
          in: query
          schema: {type: number, minimum: 0, maximum: 86400}
          description: Says that the function has a probe, and how many seconds an effect may take to show.
        - {name: undo, in: query, schema: {type: boolean}, description: The function has an undo.}
        - {name: Onceward-Workflow, in: header, schema: {type: string}, description: The task.}
        - {name: Onceward-Step, in: header, schema: {type: string}, description: This action within the task.}
        - {name: Onceward-Run, in: header, schema: {type: string}, description: This go at the task.}
        - {name: Onceward-Within, in: header, schema: {type: string}, description: The confirmed call that makes this one.}
        - {name: Onceward-Again, in: header, schema: {type: string}, description: Confirms a second effect.}
        - *prefer
      requestBody:
        description: The arguments, by name.
        required: true
        content: {application/json: {schema: {type: object}}}
      responses:
        "200":
          description: An earlier call's result. Do not run the function.
          headers:
            Onceward-Operation: {required: true, schema: {type: string, format: uuid}}
            Onceward-Again: {schema: {type: string}, description: The token that would confirm the call.}
          content: &any_json {application/json: {schema: {}}}
        "202": &job {$ref: "#/components/responses/Job"}
        default: *refusal
  /_onceward/v1/jobs/{id}/succeeded:
    servers: *caller_port
    parameters: [&job_id {$ref: "#/components/parameters/JobId"}]
    post:
      <<: &report
        <<: *for_programs
        description: It is safe to repeat, and any replica takes it.
        requestBody: {description: What went wrong., content: *any_json}
        responses: &no_content {"204": {description: Done.}, default: *refusal}
      operationId: reportSucceeded
      summary: Report that the function or its undo returned, or that the probe found the effect
      requestBody: {description: The result. Send no body if it cannot be stored., content: *any_json}
  /_onceward/v1/jobs/{id}/not_executed:
    servers: *caller_port
    parameters: [*job_id]
    post:
      <<: *report
      operationId: reportNotExecuted
      summary: Report that nothing happened, or that the probe found no trace
  /_onceward/v1/jobs/{id}/unknown:
    servers: *caller_port
    parameters: [*job_id]
    post:
      <<: *report
      operationId: reportUnknown
      summary: Report an error that may have followed the effect, or that the probe could not tell
  /_onceward/v1/jobs/{id}/failed:
    servers: *caller_port
    parameters: [*job_id]
    post: {<<: *report, operationId: reportFailed, summary: Report that an undo cannot be carried out}
  /_onceward/v1/jobs/heartbeat:
    servers: *caller_port
    post:
      <<: *for_programs
      operationId: keepJobs
      summary: Say that these jobs are still being worked on
      description: Send it twice a second. A job that has had none for 6 s is taken for dead.
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Heartbeat"}}}
      responses: *no_content
  /_onceward/v1/jobs/take:
    servers: *caller_port
    post:
      <<: *for_programs
      operationId: takeJob
      summary: Take a probe or an undo that is due
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/WantedJobs"}}}
      responses: {"202": *job, "204": {description: None is due.}, default: *refusal}
  /_onceward/v1/operations/{id}/missed:
    servers: *caller_port
    parameters: [*operation_id]
    post:
      <<: *for_programs
      operationId: reportMissed
      summary: Say that a call's result never reached the code that made the call
      responses: *no_content

  # The routes that need no token.
  /healthz:
    get:
      <<: &open {tags: [health], security: []}
      operationId: getHealth
      summary: Whether the process is up
      responses: {"200": {$ref: "#/components/responses/Health"}}
  /readyz:
    get:
      <<: *open
      operationId: getReadiness
      summary: Whether the process can take writes
      responses: {"200": &readiness {$ref: "#/components/responses/Readiness"}, "503": *readiness}
  /metrics:
    get:
      <<: *open
      operationId: getMetrics
      summary: Metrics
      responses:
        "200": {description: In the Prometheus text format., content: {text/plain: {schema: {type: string}}}}
  /openapi.json:
    get:
      <<: *open
      operationId: getDescription
      summary: This description
      responses:
        "200": {description: OpenAPI 3.1., content: {application/json: {schema: {type: object}}}}

components:
  securitySchemes:
    operator: {type: http, scheme: bearer, description: An operator's or a viewer's token.}
    caller: {type: apiKey, in: header, name: Onceward-Token, description: Needed where the policy names callers.}
    callerAsBearer: {type: http, scheme: bearer, description: The caller's token as a bearer token.}

  parameters:
    OperationId: {name: id, in: path, required: true, schema: &id {type: string, format: uuid}}
    JobId: {name: id, in: path, required: true, schema: {type: string}, description: The job's `id`.}
    WorkflowName: {name: id, in: path, required: true, schema: {type: string}, description: The workflow's name.}
    Caller: {name: caller, in: query, schema: {type: string}, description: The caller's name in the policy.}
    OperationsCursor: {name: cursor, in: query, schema: {type: string}, description: The `next` of the previous page.}
    Prefer: {name: Prefer, in: header, schema: {type: string}, description: "`wait=SECONDS`"}

  responses:
    Operation:
      description: The operation.
      content: {application/json: {schema: {$ref: "#/components/schemas/Operation"}}}
    Workflow:
      description: The workflow in full.
      content: {application/json: {schema: {$ref: "#/components/schemas/WorkflowInFull"}}}
    OperationPage:
      description: One page of operations.
      content:
        application/json:
          schema:
            type: object
            required: [data, next]
            properties:
              data: &operations {type: array, items: {$ref: "#/components/schemas/Operation"}}
              next: &text_or_null {type: [string, "null"]}
    ChangePage:
      description: The ids of operations, and the position to ask from next.
      content:
        application/json:
          schema:
            type: object
            required: [data, next]
            properties: {data: {type: array, items: *id}, next: {type: integer}}
    DecisionResults:
      description: A result for each item, in the order given.
      content:
        application/json:
          schema:
            type: object
            required: [data]
            properties:
              data:
                type: array
                items:
                  type: object
                  required: [id, result, state, decided_by, message]
                  properties:
                    id: *id
                    result: {type: string, enum: [done, already, refused]}
                    state: *text_or_null
                    decided_by: *text_or_null
                    message: {type: string}
    WorkflowPage:
      description: One page of workflows.
      content:
        application/json:
          schema:
            type: object
            required: [data, next]
            properties:
              data: &workflows {type: array, items: {$ref: "#/components/schemas/Workflow"}}
              next: *text_or_null
    Job:
      description: Work to do now. Send heartbeats while it lasts, and then report how it ended.
      content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
    Health:
      description: The process is up.
      content:
        application/json: {schema: {type: object, required: [status], properties: {status: {type: string}}}}
    Readiness:
      description: The status `ready`, or the reason why the process cannot take writes.
      content:
        application/json: {schema: {type: object, required: [status], properties: {status: {type: string}}}}
    Refusal:
      description: An RFC 9457 problem.
      headers:
        Onceward-Refusal: {required: true, schema: &code {$ref: "#/components/schemas/Code"}}
        Retry-After: {schema: {type: integer}, description: Only where waiting helps.}
      content:
        application/problem+json: &problem {schema: {$ref: "#/components/schemas/Problem"}}
        application/json: *problem

  schemas:
    Operation:
      type: object
      required: [id, caller, workflow, step, run, upstream, route, method, path, state, effect, reason, rule,
                 repeats, observed, attempts, needs_review, undoes, confirms, args, response, created_at,
                 changed_at]
      properties:
        id: *id
        caller: *text_or_null
        workflow: *text_or_null
        step: *text_or_null
        run: *text_or_null
        upstream: &text {type: string}
        route: *text_or_null
        method: *text
        path: *text
        state: &state {$ref: "#/components/schemas/State"}
        effect: &effect {$ref: "#/components/schemas/Effect"}
        reason: *text
        rule:
          type: [string, "null"]
          description: The rule by which the call was sent although the ledger had one like it.
        observed:
          description: The call was sent as it came, whatever Onceward would have decided.
          type: boolean
        repeats:
          type: [string, "null"]
          description: The identical, earlier operation in spite of which this one was confirmed or observed.
        attempts: {type: integer}
        revision: {type: string, description: "Give it with a decision, which is refused if it has changed."}
        needs_review: &flag {type: boolean}
        undoes: *text_or_null
        confirms: *text_or_null
        args:
          type: [object, "null"]
          description: >-
            The arguments, with `redact` fields hidden. Null once they have expired, and in a list if the
            request is above 64 KiB.
        response:
          type: [object, "null"]
          required: [status, sha256]
          properties:
            status: {type: integer}
            sha256: *text_or_null
            body:
              description: >-
                The body, with secrets and `redact` fields hidden: as JSON if it is JSON of up to 64 KiB, and
                otherwise as text that is cut there. Only in the operator API's GET of a single record.
            body_withheld: {type: string, description: Why `body` is null.}
        held_by:
          type: [string, "null"]
          description: The rule by which the call needed approval. Only in the operator API's GETs of operations.
        replays: &retry_count
          type: object
          description: How many calls got the stored response. Only in the operator API's GETs of operations.
          required: [count, last_at]
          properties: {count: {type: integer}, last_at: {type: [string, "null"], format: date-time}}
        refusals:
          <<: *retry_count
          description: How many retries were refused. Only in the operator API's GETs of operations.
        created_at: &time {type: string, format: date-time}
        changed_at: *time
        key_headers:
          type: object
          description: The route's `key.headers`, as sent. Only in the operator API's GET of a single record.
        events: &events
          type: array
          items: {$ref: "#/components/schemas/Event"}
          description: Only in the operator API's GET of a single record.
    Workflow:
      type: object
      required: [id, caller, state, reason, needs_review, awaiting_approval, paused, parent, deadline,
                 on_deadline, created_at, changed_at]
      properties:
        id: *text
        caller: *text_or_null
        state: {$ref: "#/components/schemas/WorkflowState"}
        reason: *text
        needs_review: *flag
        awaiting_approval: *flag
        paused: *flag
        parent: *text_or_null
        deadline: {type: [string, "null"], format: date-time}
        on_deadline: &on_deadline {type: string, enum: [abort, review]}
        created_at: *time
        changed_at: *time
    WorkflowInFull:
      allOf: [$ref: "#/components/schemas/Workflow"]
      required: [reversible_only, constraints, children, operations, next, brief]
      properties:
        reversible_only: *flag
        constraints: &constraints
          type: array
          items: {type: object, required: [that], properties: {that: *text, message: *text}}
        children: *workflows
        operations: *operations
        next: *text_or_null
        brief: {type: string, description: What a restarted model must know.}
        events: *events
    Event:
      type: object
      description: An event's type decides what other members it has.
      required: [at, actor, type, state]
      properties: {at: *time, actor: *text, type: *text, state: *text, reason: *text, rule: *text}
    Definition:
      type: object
      additionalProperties: false
      properties:
        parent: *text
        deadline: *time
        on_deadline: *on_deadline
        reversible_only: *flag
        constraints: *constraints
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
    Step:
      type: object
      description: In its strings, `{{ … }}` is an expression over `steps` and `workflow`.
      required: [step, upstream]
      properties:
        step: *text
        upstream: *text
        method: *text
        path: *text
        query: &object {type: object}
        headers: *object
        json: {}
        form: *object
    Finding:
      type: object
      required: [operation, state, present, reason]
      properties: {operation: *id, state: *state, present: {type: [boolean, "null"]}, reason: *text}
    Upstream:
      type: object
      required: [name, state, failures, retry_after]
      properties:
        name: *text
        state: {type: string, enum: [closed, open, half_open]}
        failures: {type: integer}
        retry_after: {type: [number, "null"]}
    Job:
      type: object
      required: [id, kind, operation, wait, result_limit, confirmed]
      properties:
        id: *text
        kind: {type: string, enum: [run, probe, undo]}
        operation:
          type: string
          description: The id of the function's call. It names no operation if an observing proxy could not record the call.
        wait: {type: number, description: "After a probe, the seconds that are left of the call's wait."}
        result_limit: {type: integer, description: The most bytes that a report may have.}
        confirmed:
          type: boolean
          description: The call is a confirmed repeat. Send `operation` as `Onceward-Within` with the function's own writes.
        function: {type: string, description: The function's name. Only in a job that was taken.}
        arguments: {type: object, description: "Only in a job that was taken, and until they expire."}
        result: {description: "The call's result. Only in an undo, and if it is stored."}
    Heartbeat:
      type: object
      additionalProperties: false
      properties: {jobs: &texts {type: array, items: *text, maxItems: 10000}}
    WantedJobs:
      type: object
      description: The names of the functions that this program can probe, and of those that it can undo.
      additionalProperties: false
      properties: {probes: *texts, undos: *texts}
    Problem:
      type: object
      description: A problem's code decides what other members it has.
      required: [type, title, status, detail, code, effect, message, docs, ok, error]
      properties:
        type: *text
        title: *text
        status: {type: integer}
        detail: *text
        code: *code
        effect: *effect
        message: *text
        docs: {type: string, description: Where the manual has this code's cause and cure.}
        ok: {const: false}
        error: {type: object, properties: {type: *text, code: *code, message: *text}}
        operation: *id
        state: *state
        workflow_state: *text
        decided_by: *text
        changed: {type: array, items: *text}
