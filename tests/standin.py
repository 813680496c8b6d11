"""A small GitHub on loopback: one repository's API on one port, and its signed storage on another.

Its replies hold only the fields that matter. `tests/openapi.py` holds them against GitHub's description of its API.
"""

import io
import itertools
import re
import threading
import time
import zipfile
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from urllib.parse import urlencode

from flaketriage.times import iso
from tests.loopback import Reply, Server

REPO = "acme/shop"
TOKEN = "token-of-the-stand-in"
WEB = f"https://github.com/{REPO}"
BOT = {"login": "github-actions[bot]", "type": "Bot"}
GREEN = "##[group]Run pytest\npytest\n##[endgroup]\n==== 3 passed in 0.10s ====\nPost job cleanup.\n"
OWN, FORK = {"id": 7, "full_name": REPO}, {"id": 8, "full_name": "visitor/shop"}
MOST_FILTERED = 1000


def refusal(status, message, **headers):
    return Reply(status, {"message": message}, {name.replace("_", "-"): str(value) for name, value in headers.items()})


def untroubled(method, path, reply):
    return reply


@dataclass
class Work:
    """How a job goes. `log` is its text, or the status that asking for it gets."""

    log: object = GREEN
    conclusion: str = ""
    annotation: str = ""
    xml: str = ""  # uploaded in an artifact
    delay: int = 0
    seconds: int = 200
    fields: dict = field(default_factory=dict)  # of the job's JSON, in place of the usual ones

    @property
    def ending(self):
        if self.conclusion:
            return self.conclusion
        if not isinstance(self.log, str) or "##[error]" in self.log:
            return "failure"
        return "success"


def reporter(conclusion, annotation=""):
    """A check run that a test reporter has added."""
    return Work(404, conclusion, annotation, delay=190, seconds=0, fields={"labels": [], "runner_id": None})


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


class Hub:
    """`trouble` may replace any reply. `unindexed` are the ids of runs that filtered listings lack."""

    def __init__(self, latency=0.0, tls=None):
        self.latency, self.limit, self.trouble = latency, 5000, untroubled
        self.login, self.author = None, {"user": BOT}  # a person's token has a login; else it writes as `author`
        self.runs, self.jobs, self.work, self.blobs, self.unindexed = {}, {}, {}, {}, set()
        self.pulls, self.closed = {}, set()  # the latest run of each pull request, and those that are closed
        self.issues, self.comments = {}, {}
        self.requests, self.leaks = [], 0
        self._ids, self._lock = itertools.count(1000), threading.Lock()
        self._servers = [Server(partial(self._answer, each), tls) for each in (self._api, self._storage)]
        self.url, self.storage = (server.url for server in self._servers)

    def close(self):
        for server in self._servers:
            server.close()

    def add_run(self, hours_ago, jobs, branch="main", workflow="ci", fork=False, pull=None, **fields):
        """A run on a new commit, which becomes the latest of `pull`. `fields` replace the usual ones of its JSON."""
        number, created = next(self._ids), int(time.time() - hours_ago * 3600)
        run = self.runs[number] = {
            "id": number,
            "name": workflow.upper(),
            "path": f".github/workflows/{workflow}.yml",
            "event": "push" if branch == "main" and not fork else "pull_request",
            "head_branch": branch,
            "head_sha": f"{number:07x}".ljust(40, "a"),
            "head_repository": FORK if fork else OWN,
            "pull_requests": [{"number": pull, "base": {"ref": "main"}}] if pull and not fork else [],
            "created_at": iso(created),
            "run_attempt": 0,
            "html_url": f"{WEB}/actions/runs/{number}",
        }
        self.jobs[number] = []
        self.rerun(run, jobs, created)
        run |= fields
        if pull:
            self.pulls[pull] = run
        return run

    def rerun(self, run, jobs, at=None):
        """Jobs that are not named come back as copies, with new ids and their old times."""
        at = at or int(datetime.fromisoformat(run["created_at"]).timestamp()) + 600 * run["run_attempt"]
        before = [job for job in self.jobs[run["id"]] if job["run_attempt"] == run["run_attempt"]]
        run["run_attempt"] += 1
        fresh = {"run_attempt": run["run_attempt"], "created_at": iso(at)}
        latest = [job | fresh | {"id": next(self._ids)} for job in before if job["name"] not in jobs]
        latest += [self._job(run, name, work, at) | fresh for name, work in jobs.items()]
        self.jobs[run["id"]] += latest
        endings = {job["conclusion"] for job in latest}
        worst = next((each for each in ("failure", "cancelled") if each in endings), "success")
        run |= {"status": "completed", "conclusion": worst}

    def _job(self, run, name, work, at):
        if not isinstance(work, Work):
            work = Work(work)
        number = next(self._ids)
        self.work[number] = work
        return {
            "id": number,
            "run_id": run["id"],
            "name": name,
            "status": "completed",
            "conclusion": work.ending,
            "started_at": iso(at + work.delay),
            "completed_at": iso(at + work.delay + work.seconds),
            "html_url": f"{run['html_url']}/job/{number}",
            "steps": [],
            "labels": ["ubuntu-latest"],
            "runner_id": 5,
        } | work.fields

    def add_issue(self, body="", user=BOT, title=""):
        number = len(self.issues) + 1
        url = f"{WEB}/issues/{number}"
        self.issues[number] = {"number": number, "title": title, "body": body, "user": user, "html_url": url}
        return self.issues[number]

    def add_comment(self, issue, body, user):
        """`issue` can be a pull request's number. It is kept under a key that is not sent."""
        number = next(self._ids)
        url = f"{WEB}/issues/{issue}#issuecomment-{number}"
        self.comments[number] = {"id": number, "issue": issue, "body": body, "user": user, "html_url": url}
        return self.comments[number]

    def asked(self, pattern):
        return [request for request in self.requests if re.search(pattern, request)]

    def spoil(self, pattern, reply):
        """From now on, give this reply to requests such as `GET /path` that match."""
        self.trouble = lambda method, path, due: reply if re.search(pattern, f"{method} {path}") else due

    def _answer(self, host, request):
        time.sleep(self.latency)
        with self._lock:
            return self.trouble(request.method, request.path, host(request))

    def _storage(self, request):
        self.leaks += "Authorization" in request.headers
        if request.path in self.blobs:
            return Reply(body=self.blobs[request.path])
        return Reply(404, b"BlobNotFound")

    def _redirect(self, name, content):
        if content == 410:
            return refusal(410, "Server Error")
        if content != 404:
            self.blobs[f"/{name}"] = content.encode() if isinstance(content, str) else content
        return Reply(302, headers={"Location": f"{self.storage}/{name}?sig=only-for-a-minute"})

    def _api(self, request):
        self.requests.append(f"{request.method} {request.path}")
        left = self.limit - len(self.requests)
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            return refusal(401, "Bad credentials")
        try:
            reply = self._route(request) if left >= 0 else refusal(403, "API rate limit exceeded")
        except (KeyError, StopIteration):
            reply = refusal(404, "Not Found")
        limits = {"limit": self.limit, "remaining": max(0, left), "reset": int(time.time()) + 1800}
        reply.headers |= {f"x-ratelimit-{name}": value for name, value in limits.items()}
        return reply

    def _route(self, request):
        if request.path == "/user":
            return (
                Reply(body={"login": self.login})
                if self.login
                else refusal(403, "Resource not accessible by integration")
            )
        if moved := re.fullmatch("/repos/acme/old-shop(.*)", request.path):
            location = f"{self.url}/repositories/7{moved[1]}?{urlencode(request.query)}"
            return Reply(301 if request.method == "GET" else 307, headers={"Location": location})
        inside = re.fullmatch(f"(?:/repos/{REPO}|/repositories/7)(/.*)?", request.path)
        if not inside:
            raise KeyError(request.path)
        parts = [int(part) if part.isdigit() and len(part) < 7 else part for part in (inside[1] or "").split("/")[1:]]
        route = {"actions": self._actions, "issues": self._issues}.get(next(iter(parts), ""), self._repository)
        return route(request, [request.method, *parts])

    def _page(self, request, items, key=None):
        size, number = min(100, int(request.query.get("per_page", 30))), int(request.query.get("page", 1))
        reply = Reply(body=items[(number - 1) * size : number * size])
        if key:
            reply.body = {"total_count": len(items), key: reply.body}
        if number * size < len(items):
            path = request.path.replace(f"/repos/{REPO}", "/repositories/7")
            reply.headers["Link"] = f'<{self.url}{path}?{urlencode(request.query | {"page": number + 1})}>; rel="next"'
        return reply

    def _repository(self, request, words):
        match words:
            case ["GET"]:
                return Reply(body=OWN | {"default_branch": "main"})
            case ["GET", "check-runs", number, "annotations"]:
                said = [self.work[number].annotation] if self.work[number].annotation else []
                return self._page(request, [{"annotation_level": "failure", "message": each} for each in said])
            case ["GET", "pulls"]:
                return self._page(request, self._pulls(request.query))
            case ["GET", "pulls", number]:
                return Reply(body=self._pull(number))
            case ["GET", "commits", start]:
                commits = (run["head_sha"] for run in self.runs.values())
                return Reply(body={"sha": next(each for each in commits if each.startswith(start))})
        raise KeyError(words)

    def _pull(self, number):
        run = self.pulls[number]
        head = {"sha": run["head_sha"], "ref": run["head_branch"], "repo": run["head_repository"]}
        state = "closed" if number in self.closed else "open"
        return {"number": number, "state": state, "head": head, "base": {"ref": "main"}}

    def _pulls(self, query):
        """A `head` without its owner is ignored."""
        newest_first = map(self._pull, sorted(self.pulls, reverse=True))
        found = [each for each in newest_first if query.get("state", "open") in ("all", each["state"])]
        owner, colon, branch = query.get("head", "").partition(":")
        if not colon:
            return found
        heads = [(each, each["head"]) for each in found if each["head"]["repo"]]
        return [each for each, head in heads if (head["repo"]["full_name"], head["ref"]) == (f"{owner}/shop", branch)]

    def _listing(self, request, workflow=""):
        runs = [run for run in self.runs.values() if run["path"].endswith(workflow)]
        runs.sort(key=lambda run: run["created_at"], reverse=True)
        if request.query.keys() & {"created", "head_sha"}:
            since, _, until = request.query.get("created", "0..9").partition("..")
            runs = [run for run in runs if since <= run["created_at"] <= until and run["id"] not in self.unindexed]
            runs = [run for run in runs if request.query.get("head_sha") in (None, run["head_sha"])][:MOST_FILTERED]
        return self._page(request, runs, "workflow_runs")

    def _workflows(self):
        return sorted({run["path"] for run in self.runs.values()})

    def _log(self, number):
        work = self.work[number]
        upload = f"Artifact junit has been successfully uploaded! Final size is 900 bytes. Artifact ID is {number}\n"
        return self._redirect(
            f"log-{number}", work.log + upload if work.xml and "Artifact " not in work.log else work.log
        )

    def _artifacts(self, run_id):
        made = [job for job in self.jobs[run_id] if self.work.get(job["id"], Work()).xml]
        return [{"id": job["id"], "name": "results", "created_at": job["completed_at"]} for job in made]

    def _actions(self, request, words):  # noqa: C901 - one case for each endpoint
        match [words[0], *words[2:]]:
            case ["GET", "runs"]:
                return self._listing(request)
            case ["GET", "workflows"]:
                listed = [{"id": number, "path": path} for number, path in enumerate(self._workflows())]
                return self._page(request, listed, "workflows")
            case ["GET", "workflows", int(number), "runs"]:
                return self._listing(request, self._workflows()[number])
            case ["GET", "workflows", file, "runs"] if f".github/workflows/{file}" in self._workflows():
                return self._listing(request, f"/{file}")
            case ["GET", "runs", number]:
                return Reply(body=self.runs[number])
            case ["GET", "runs", number, "jobs"]:
                first = 1 if request.query.get("filter") == "all" else self.runs[number]["run_attempt"]
                return self._page(request, [job for job in self.jobs[number] if job["run_attempt"] >= first], "jobs")
            case ["GET", "runs", number, "artifacts"]:
                return self._page(request, self._artifacts(number), "artifacts")
            case ["GET", "jobs", number]:
                return Reply(body=next(job for jobs in self.jobs.values() for job in jobs if job["id"] == number))
            case ["GET", "jobs", number, "logs"]:
                return self._log(number)
            case ["GET", "artifacts", number, "zip"]:
                files = {"junit.xml": self.work[number].xml, "pom.xml": "<project/>"}
                return self._redirect(f"zip-{number}", zipped(files))
            case ["POST", "runs", _, "rerun-failed-jobs"]:
                return Reply(201, {})
        raise KeyError(words)

    def _issues(self, request, words):
        sent, author = request.body, self.author
        if self.login:
            author = {"user": {"login": self.login, "type": "User"}}
        if len(sent.get("body", "")) > 65536:
            return refusal(422, "Body is too long")
        match [words[0], *words[2:]]:
            case ["GET"]:
                creator, newest_first = request.query.get("creator"), reversed(self.issues.values())
                return self._page(request, [each for each in newest_first if creator in (None, each["user"]["login"])])
            case ["POST"]:
                return Reply(201, _updated(self.add_issue(), sent | author))
            case ["PATCH", number]:
                return Reply(body=_updated(self.issues[number], sent))
            case ["GET", number, "comments"] if number in self.issues or number in self.pulls:
                return self._page(request, [_sent(each) for each in self.comments.values() if each["issue"] == number])
            case ["POST", number, "comments"] if number in self.issues or number in self.pulls:
                return Reply(201, _sent(_updated(self.add_comment(number, "", None), sent | author)))
            case ["PATCH", "comments", number]:
                return Reply(body=_sent(_updated(self.comments[number], sent)))
        raise KeyError(words)


def _updated(thing, fields):
    thing.update(fields)
    return thing


def _sent(comment):
    return {key: value for key, value in comment.items() if key != "issue"}
