import logging

from orchard import fault

log = logging.getLogger("orchard.queue")


class Queue:
    def __init__(self):
        self.jobs = []

    def ensure_submitted(self, name):
        known = ("PENDING",) if fault("double-submit") else ("PD", "PENDING")
        if not any(job == name and state in known for job, state in self.jobs):
            self.jobs.append((name, "PD"))
        ids = [4100 + index for index, (job, _) in enumerate(self.jobs) if job == name]
        if len(ids) > 1:
            log.warning("more than one matching task for %s, using the first of %s", name, ids[-2:])
