openapi: 3.0.3
info:
  title: Rowcall
  version: '1'
  description: Parameters of a POST may also come as a form. Later releases may add fields.
security:
- token: []
paths:
  /health:
    get:
      summary: Whether the server is up
      responses:
        '200': {description: Its status and the number of runs that are going, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /metrics:
    get:
      summary: Each job's last run, for Prometheus
      responses:
        '200': {description: Prometheus's text format}
        default: {$ref: '#/components/responses/Error'}
  /api/openapi.json:
    get:
      summary: This description
      responses:
        '200': {description: OpenAPI 3, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/places:
    get:
      summary: What a comparison may name
      responses:
        '200': {description: The lists sources and files and results, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/plan:
    post:
      summary: How a comparison's tables, columns and keys would pair
      requestBody: {$ref: '#/components/requestBodies/Draft'}
      responses:
        '200': {description: As rowcall diff --plan --format json prints it, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/jobs:
    get:
      summary: Every job
      responses:
        '200': {description: The jobs, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Job'}}}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Save a comparison, or replace the saved one of that name
      requestBody: {$ref: '#/components/requestBodies/Draft'}
      responses:
        '200': {description: The job, content: {application/json: {schema: {$ref: '#/components/schemas/Job'}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/job:
    delete:
      summary: Delete a saved comparison
      parameters:
      - $ref: '#/components/parameters/job'
      responses:
        '204': {description: Deleted}
        default: {$ref: '#/components/responses/Error'}
  /api/trends:
    get:
      summary: Each pair's differences, run by run
      parameters:
      - $ref: '#/components/parameters/job'
      - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: For each pair a list of run and verdict and differences. A pair that was not read has no differences, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/runs:
    get:
      summary: The latest runs, of one job or of all
      parameters:
      - $ref: '#/components/parameters/anyJob'
      - $ref: '#/components/parameters/limit'
      responses:
        '200': {description: The latest first, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Run'}}}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      summary: Start a run
      parameters:
      - $ref: '#/components/parameters/job'
      responses:
        '202': {description: It has started, content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/runs/{run}:
    get:
      summary: A run, and while it is going each pair's state
      parameters:
      - $ref: '#/components/parameters/runId'
      responses:
        '200': {description: The run and its steps, content: {application/json: {schema: {type: object, properties: {run: {$ref: '#/components/schemas/Run'}, steps: {type: array, items: {type: object}}}}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/runs/{run}/cancel:
    post:
      summary: Cancel a run and its queries
      parameters:
      - $ref: '#/components/parameters/runId'
      responses:
        '202': {description: It will end soon, content: {application/json: {schema: {$ref: '#/components/schemas/Run'}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/runs/{run}/tests:
    get:
      summary: The results of a run of tests
      parameters:
      - $ref: '#/components/parameters/runId'
      responses:
        '200': {description: As rowcall run --format json prints them, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/runs/{run}/mappings:
    get:
      summary: A reference check's invalid values, as the run found them
      parameters:
      - $ref: '#/components/parameters/runId'
      responses:
        '200': {description: As rowcall match --format json prints it, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/runs/{run}/mappings.csv:
    get:
      summary: The same under today's decisions, for rowcall match --mappings
      parameters:
      - $ref: '#/components/parameters/runId'
      responses:
        '200': {description: CSV}
        default: {$ref: '#/components/responses/Error'}
  /api/runs/{run}/strength:
    post:
      summary: What the run would be at another strength. Nothing is stored
      parameters:
      - $ref: '#/components/parameters/runId'
      - $ref: '#/components/parameters/strength'
      responses:
        '200': {description: As rowcall match --format json prints it, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/runs/{run}/approvals:
    post:
      summary: Approve a match, leave a value alone, or take that back
      parameters:
      - $ref: '#/components/parameters/runId'
      - $ref: '#/components/parameters/value'
      - $ref: '#/components/parameters/match'
      - $ref: '#/components/parameters/forget'
      responses:
        '200': {description: As rowcall match --format json prints it, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/runs/{run}/review:
    get:
      summary: One column's invalid values, with their candidates and today's decisions
      parameters:
      - $ref: '#/components/parameters/runId'
      - $ref: '#/components/parameters/checked'
      responses:
        '200': {description: The values, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/runs/{run}/reference:
    get:
      summary: Search a column's reference
      parameters:
      - $ref: '#/components/parameters/runId'
      - $ref: '#/components/parameters/checked'
      - {name: search, in: query, schema: {type: string}}
      - {name: context, in: query, schema: {type: array, items: {type: string}}}
      responses:
        '200': {description: Up to 12 values, content: {application/json: {schema: {type: array, items: {type: string}}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/runs/{run}/decisions:
    post:
      summary: Store decisions in the mappings file. An empty match leaves the value, and none takes a decision back
      description: "With `seen: {match: …}`, all are refused if the file holds another decision on that value."
      parameters:
      - $ref: '#/components/parameters/runId'
      - $ref: '#/components/parameters/checked'
      requestBody:
        content: {application/json: {schema: {type: object}, example: {decisions: [{value: Renewl, context: [], match: Renewal}]}}}
      responses:
        '200': {description: The same with the reference's spellings, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/corrected:
    get:
      summary: A reference check's data, corrected with today's decisions
      parameters:
      - $ref: '#/components/parameters/job'
      responses:
        '200': {description: The file}
        default: {$ref: '#/components/responses/Error'}
  /api/result:
    get:
      summary: A result's summary
      parameters:
      - $ref: '#/components/parameters/run'
      - $ref: '#/components/parameters/file'
      responses:
        '200': {description: As rowcall diff --format json prints it, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/result/changes:
    get:
      summary: What has changed since the last run
      parameters:
      - $ref: '#/components/parameters/run'
      responses:
        '200': {description: By pair number the counts new and still and healed, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/result/rows:
    get:
      summary: A page of 50 of a pair's rows
      parameters:
      - $ref: '#/components/parameters/run'
      - $ref: '#/components/parameters/file'
      - $ref: '#/components/parameters/pair'
      - $ref: '#/components/parameters/tab'
      - $ref: '#/components/parameters/column'
      - $ref: '#/components/parameters/search'
      - $ref: '#/components/parameters/where'
      - {name: contains.COLUMN, in: query, schema: {type: string}, description: Only rows that hold this text in that column}
      - {name: sort, in: query, schema: {type: string}, description: The column to sort by}
      - {name: descending, in: query, schema: {type: string, enum: ['yes']}}
      - $ref: '#/components/parameters/page'
      responses:
        '200': {description: The columns and total and pages and rows, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/result/report:
    get:
      summary: A report
      parameters:
      - $ref: '#/components/parameters/run'
      - $ref: '#/components/parameters/file'
      - $ref: '#/components/parameters/format'
      responses:
        '200': {description: The file}
        default: {$ref: '#/components/responses/Error'}
  /api/result/script:
    post:
      summary: The repair script
      parameters:
      - $ref: '#/components/parameters/run'
      - $ref: '#/components/parameters/file'
      - $ref: '#/components/parameters/pick'
      - $ref: '#/components/parameters/reverse'
      - $ref: '#/components/parameters/structure'
      responses:
        '200': {description: SQL}
        default: {$ref: '#/components/responses/Error'}
  /api/result/apply:
    post:
      summary: Apply the repair, if the server was started with --allow-apply
      parameters:
      - $ref: '#/components/parameters/run'
      - $ref: '#/components/parameters/file'
      - $ref: '#/components/parameters/pick'
      - $ref: '#/components/parameters/reverse'
      - $ref: '#/components/parameters/structure'
      - $ref: '#/components/parameters/confirm'
      - {name: allow_mass_delete, in: query, schema: {type: string, enum: ['yes']}, description: Let the repair delete most of a table of 100 rows or more}
      - {name: allow_replica, in: query, schema: {type: string, enum: ['yes']}, description: Repair a table that replication is still filling}
      - {name: allow_untested_engine, in: query, schema: {type: string, enum: ['yes']}, description: Change an engine on which no repair has been tried}
      responses:
        '200': {description: The inserts and updates and deletes that were committed, content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Error'}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    runId: {name: run, in: path, required: true, schema: {type: integer}, description: "A run's number"}
    job: {name: job, in: query, required: true, schema: {type: string}, description: "A job's name"}
    anyJob: {name: job, in: query, schema: {type: string}, description: "A job's name"}
    limit: {name: limit, in: query, schema: {type: integer}, description: "How many runs. Default: 100"}
    run: {name: run, in: query, schema: {type: integer}, description: "The run whose result is meant"}
    file: {name: file, in: query, schema: {type: string}, description: "Or a .rowcall file under the project's folder"}
    pair: {name: pair, in: query, schema: {type: integer}, description: "The pair's position in the summary, from 1"}
    tab: {name: tab, in: query, schema: {type: string}, description: "A class, or since_new, since_still or since_healed"}
    column: {name: column, in: query, schema: {type: string}, description: "Only rows that differ in this column"}
    search: {name: search, in: query, schema: {type: string}, description: "Only rows that hold this text"}
    where: {name: where, in: query, schema: {type: string}, description: "A condition, as in rowcall show"}
    page: {name: page, in: query, schema: {type: integer}, description: "From 1"}
    format: {name: format, in: query, required: true, schema: {type: string, enum: [html, xlsx, csv, json, md, xml]}, description: "The kind of report"}
    pick: {name: pick, in: query, schema: {type: array, items: {type: string}}, description: "A pair's position, or pair:number for one row. Default: everything"}
    reverse: {name: reverse, in: query, schema: {type: string}, description: "Any value repairs the source instead"}
    structure: {name: structure, in: query, schema: {type: string, enum: ['yes']}, description: "Also adds what the target's structure lacks"}
    confirm: {name: confirm, in: query, required: true, schema: {type: string}, description: "Any value"}
    checked: {name: column, in: query, schema: {type: string}, description: "A checked column. Default: the first"}
    strength: {name: strength, in: query, required: true, schema: {type: number}, description: "From 0 to 1"}
    value: {name: value, in: query, required: true, schema: {type: integer}, description: "A position among the mappings, from 1"}
    match: {name: match, in: query, schema: {type: string}, description: "A value of the reference. Without one, the value is left alone"}
    forget: {name: forget, in: query, schema: {type: string}, description: "Any value takes the decision back"}
  responses:
    Error:
      description: 400 refused, 401 no token, 403 not allowed, 404 not found, 413 too large
      content: {application/json: {schema: {type: object, properties: {error: {type: string}, error_code: {type: string, enum: [usage, data, transient, cancelled, unsupported, internal]}}}}}
  requestBodies:
    Draft:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [source, target]
            properties:
              name: {type: string}
              source: {type: string, description: A data source or a file from /api/places}
              target: {type: string}
              schedule: {type: string}
              options: {$ref: '#/components/schemas/Options'}
              tables: {type: array, items: {$ref: '#/components/schemas/Options'}}
          example: {name: nightly, source: shop, target: dwh, options: {trim: ['true']}, tables: [{table: [orders=facts], key: [id]}]}
  schemas:
    Options:
      type: object
      description: Options of rowcall diff without their hyphens
      additionalProperties: {type: array, items: {type: string}}
    Run:
      type: object
      properties:
        id: {type: integer}
        job: {type: string, description: Its name today}
        job_id: {type: integer}
        kind: {type: string, enum: [validation, tests, reference_check]}
        scheduled: {type: boolean}
        state: {type: string, enum: [running, finished, cancelled, skipped, interrupted]}
        verdict: {type: string, enum: ['', in_sync, out_of_sync, halted, passed, warned, failed, error]}
        headline: {type: string}
        started: {type: string, format: date-time}
        seconds: {type: number}
    Job:
      type: object
      properties:
        name: {type: string}
        kind: {type: string}
        description: {type: string}
        schedule: {type: string}
        due: {type: string}
        saved: {type: boolean}
        id: {type: integer, description: It stays when the job is renamed}
        last: {$ref: '#/components/schemas/Run'}
        finished: {$ref: '#/components/schemas/Run'}
        since: {type: string, description: When the last verdict first came}
        overdue_since: {type: string}
        wrong: {type: array, items: {type: object}, description: The pairs that the last finished run found wrong}
