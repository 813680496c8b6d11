"""From a stored history to verdicts, ranks and blame.

Pure: no network, database, clock or terminal. It imports only `model` and the loose modules. It judges by a finding's
typed fields, and reads a message only for a project's own rules and for `show`'s search.

Each module builds on those before it:

    policy                              every threshold, with its reason
    changes, runset, timeline           whose change each run was, and in which runs a job passed
    rules, sightings, bursts, record    one cause's occurrences, by run, and what follows from them
    breakage, opportunities             streaks on a trunk; the chances that it had
    reasons, verdicts, status, onset    the judgement of one cause
    causes, report, news, lookup        what `report`, `show` and `post` say
    quarantine                          what is quarantined, and what can be released
    landings, suspect                   for `check`: which runs are the change under test, and which are evidence
    excuses, values, doubts, blame      why a failure may be a flake, why not, and the answer
"""
