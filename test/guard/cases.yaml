# What a guard promises, in any language. The TypeScript and the Python client each run these cases against a real server.
#
# In every text, $DIR is an empty folder and $ID is a name, both new for each case. The client connects once for a case,
# with an admin's key, the subject $ID and a deadline of 1s. `files` (name: text) and `links` (name: target) are made in $DIR.
#
# A step is one of:
#   apply: DOCUMENT    Through the client.
#   grant: DOCUMENT    Through the client. A card's defaults are { id: $ID, subject: $ID, ttl: 1h, limit: { calls: 100 } }.
#   verdict: approve   Or `reject`. A person rules on the subject's open review.
#   used: QUANTITIES   What card $ID has used so far.
#   call: TOOL         A catalog tool's name, or { name, operation, resource }. It is guarded, and called with `args`.
#     options          For this call: id, task, session, card, cwd, wait.
#     returns          What the tool returns. Default: "ok".
#     does             In place of that it throws an `error`, a `timeout` or `no_effect`, or returns a `stream`.
#     meanwhile        Once the call is under review: { verdict }, after making `links` anew if there are any.
#     network          `lossy`: the first request to each route arrives, and its answer is lost.
#                      `down`: nothing arrives. `down_after_run`: nothing arrives once the tool has run.
#     It ends in one of these, and otherwise must give what the tool returned:
#     refused: REASON, problem: CODE     The tool did not run.
#     withheld: true                     The tool ran once.
#     rethrown: true                     The tool ran once, and its own error reached the caller.
#     And it may also check:
#     ran_with         The arguments that the tool got. Default: `args`.
#     state            The state of the call whose id the tool was given.

- name: a tool runs on the real path, and is charged the size of its result
  files: { in/file: "" }
  links: { in/near: $DIR/in/file }
  steps:
    - grant:
        &reader {
          tools: [fs.read],
          operations: [read],
          scope: { paths: [$DIR/in/**] },
          limit: { calls: 100, bytes: 20 },
        }
    - call: &read { name: fs.read, operation: read, resource: path }
      args: { path: $DIR/in/near }
      returns: né
      ran_with: { path: $DIR/in/file }
      state: succeeded
    - { call: *read, args: { path: $DIR/in/file }, returns: { a: [1, é] } }
    - used: { calls: 2, bytes: 17 }

- name: no way of writing a path leads out of the scope
  files: { in/file: "", out/deep/secret: "" }
  links:
    in/far: $DIR/out/deep/secret
    in/folder: ../out/deep
    in/dangling: $DIR/out/new
    "in/caf\u00e9": $DIR/out/deep/secret
  steps:
    - grant: *reader
    - { call: *read, args: { path: $DIR/in/far }, refused: scope_mismatch }
    - { call: *read, args: { path: $DIR/in/folder/missing }, refused: scope_mismatch }
    - { call: *read, args: { path: $DIR/in/folder/../file }, refused: scope_mismatch }
    - { call: *read, args: { path: $DIR/in/missing/../far }, refused: scope_mismatch }
    - { call: *read, args: { path: $DIR/in/dangling }, refused: scope_mismatch }
    - { call: *read, args: { path: "$DIR/in/cafe\u0301" }, refused: scope_mismatch }
    - { call: *read, args: { path: [$DIR/in/file, $DIR/in/far] }, refused: scope_mismatch }
    - used: { calls: 0, bytes: 0 }

- name: a relative path starts at cwd, and what cannot be resolved is refused
  links: { in/loop: loop }
  steps:
    - grant: *reader
    - { call: *read, args: { path: in/./new }, options: { cwd: $DIR }, ran_with: { path: $DIR/in/new } }
    - { call: *read, args: { path: in/new }, refused: invalid_arguments }
    - { call: *read, args: { path: ~/new }, options: { cwd: $DIR/in }, refused: invalid_arguments }
    - { call: *read, args: { path: "$DIR/in/a\0" }, refused: invalid_arguments }
    - { call: *read, args: { path: $DIR/in/loop }, problem: invalid_request }
    - { call: *read, args: { path: 7 }, problem: invalid_request }

- name: a grant through a link covers the real folder
  files: { real/file: "" }
  links: { in: real }
  steps:
    - grant: *reader
    - { call: *read, args: { path: $DIR/in/file }, ran_with: { path: $DIR/real/file } }

- name: to delete a folder is to delete what is in it
  files: { in/folder/keep: "", in/file: "" }
  steps:
    - grant: { tools: [rm], operations: [delete], scope: { paths: [$DIR/in/**], except: [$DIR/in/folder/keep] } }
    - {
        call: &rm { name: rm, operation: delete, resource: path },
        args: { path: $DIR/in/folder },
        refused: scope_mismatch,
      }
    - { call: *rm, args: { path: $DIR/in/file } }

- name: a URL, an address and an id are not taken for paths
  steps:
    - grant:
        tools: [use]
        operations: [network, send, update]
        scope: { domains: [example.com], emails: [ann@example.com], resources: ["ticket:7"] }
    - { call: { name: use, operation: network, resource: it }, args: { it: example.com/a }, options: { cwd: $DIR } }
    - { call: { name: use, operation: send, resource: it }, args: { it: ann@example.com }, options: { cwd: $DIR } }
    - { call: { name: use, operation: update, resource: it }, args: { it: "ticket:7" }, options: { cwd: $DIR } }

- name: a catalog tool's paths are resolved, also when the catalog changed after it was read
  files: { in/file: "", out/secret: "" }
  links: { in/far: $DIR/out/secret, in/near: file }
  steps:
    - { call: cat-$ID, args: {}, refused: no_card }
    - apply:
        tools:
          - name: cat-$ID
            effect: read
            input:
              type: object
              properties:
                files: { type: array, items: { type: object, properties: { path: { type: string } } } }
                index: { type: string, default: near }
            facts: { files.path: path, index: path }
    - grant: { tools: [cat-$ID], operations: [read], scope: { paths: [$DIR/in/**] } }
    - { call: cat-$ID, args: { files: [{ path: far }] }, options: { cwd: $DIR/in }, refused: scope_mismatch }
    - call: cat-$ID
      args: { files: [{ path: near }] }
      options: { cwd: $DIR/in }
      ran_with: { files: [{ path: $DIR/in/file }], index: $DIR/in/file }

- name: a read that is too large, or cannot be measured or recorded, is withheld
  steps:
    - grant: *reader
    - { call: *read, args: &file { path: $DIR/in/file }, returns: twenty-one characters, withheld: true }
    - { call: *read, args: *file, does: stream, withheld: true, state: errored }
    - used: { calls: 2, bytes: 0 }
    - { call: *read, args: *file, network: down_after_run, withheld: true }

- name: what a tool throws reaches the caller, and decides the outcome
  steps:
    - grant: { tools: [job], operations: [read, execute, send], scope: { resources: ["job:*"] } }
    - {
        call: { name: job, operation: read, resource: job },
        args: { job: "job:1" },
        does: timeout,
        rethrown: true,
        state: errored,
      }
    - {
        call: &build { name: job, operation: execute, resource: job },
        args: { job: "job:2" },
        does: error,
        rethrown: true,
        state: errored,
      }
    - { call: *build, args: { job: "job:3" }, does: timeout, rethrown: true, state: unknown }
    - {
        call: &send { name: job, operation: send, resource: job },
        args: { job: "job:4" },
        does: error,
        rethrown: true,
        state: unknown,
      }
    - { call: *send, args: { job: "job:4" }, refused: outcome_pending }
    - { call: *send, args: { job: "job:5" }, does: no_effect, rethrown: true, state: failed }
    - { call: *send, args: { job: "job:5" }, state: succeeded }

- name: an id runs once
  steps:
    - grant: &sender { tools: [job], operations: [send], scope: { resources: ["job:*"] } }
    - { call: *send, args: &job { job: "job:1" }, options: { id: $ID } }
    - { call: *send, args: *job, options: { id: $ID }, refused: duplicate_call }

- name: an answer that is lost is asked for again, and the tool runs once
  steps:
    - grant: *reader
    - { call: *read, args: *file, network: lossy, state: succeeded }
    - used: { calls: 1, bytes: 2 }

- name: with no ledger nothing runs, but an effect that has happened is still returned
  steps:
    - grant: *sender
    - { call: *send, args: *job, network: down, problem: unavailable }
    - { call: *send, args: *job, network: down_after_run, state: started }

- name: an approval lets the action run once
  steps:
    - grant: &reviewed { tools: [job], operations: [send], scope: { resources: ["job:*"] }, requires_human_for: [send] }
    - { call: *send, args: *job, refused: approval_required }
    - verdict: approve
    - { call: *send, args: *job, state: succeeded }
    - { call: *send, args: *job, refused: approval_required }
    - verdict: reject
    - { call: *send, args: *job, refused: approval_rejected }

- name: a call can wait for a person
  steps:
    - grant: *reviewed
    - { call: *send, args: { job: "job:1" }, options: { wait: 1m }, meanwhile: { verdict: approve }, state: succeeded }
    - {
        call: *send,
        args: { job: "job:2" },
        options: { wait: 1m },
        meanwhile: { verdict: reject },
        refused: approval_rejected,
      }
    - { call: *send, args: { job: "job:3" }, options: { wait: 50ms }, refused: approval_required }
    - { call: *send, args: { job: "job:4" }, options: { wait: soon }, problem: invalid_request }

- name: an approval does not follow a link that changed during the wait
  links: { in/link: first }
  steps:
    - grant: { tools: [rm], operations: [delete], scope: { paths: [$DIR/in/**] }, requires_human_for: [delete] }
    - call: *rm
      args: { path: $DIR/in/link }
      options: { wait: 1m }
      meanwhile: { links: { in/link: second }, verdict: approve }
      refused: approval_mismatch

- name: a task's card holds only for calls that name the task
  steps:
    - apply:
        tools:
          - name: show-$ID
            effect: $ID.read
            input: { type: object, required: [ticket], properties: { ticket: { type: integer } } }
            facts: { ticket: "id:ticket" }
    - grant: { id: $ID, actor: $ID, purpose: help, resource: "ticket:7", allow: [$ID.read], ttl: 1h }
    - { call: show-$ID, args: { ticket: 7 }, refused: task_unknown }
    - { call: show-$ID, args: { ticket: 7 }, options: { task: $ID } }
    - { call: show-$ID, args: { ticket: 8 }, options: { task: $ID }, refused: scope_mismatch }
