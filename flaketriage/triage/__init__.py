"""From a stored history to verdicts, ranks and blame.

Pure: no network, database, clock or terminal. It imports only `model` and the loose modules. It judges by a finding's
typed fields, and reads a message only for a project's own rules and for `show`'s search.

Each module builds on those before it:

    policy                              every threshold, with its reason
    changes, runset, timeline           whose change each run was, and in which runs a job passed
    rules, sightings, bursts, record    one cause's occurrences, by run, and what follows from them
    breakage, opportunities             streaks on a trunk; the chances that it had
    reasons, verdicts, onset, status    the judgement of one cause
    causes                              every cause of a window, counted and ranked
    summary, by_test, grid, quarantine  how CI is doing; the causes by test, by job and run, and in quarantine
    report, news, lookup                what `report`, `show` and `post` say
    landings, suspect                   for `check`: which runs are the change under test, and which are evidence
    excuses, values, doubts             why a failure may be a flake, and why not
    blame, objections                   the answer, and what else in a run speaks against excusing it
"""
