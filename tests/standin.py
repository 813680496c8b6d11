"""A small GitHub on loopback: one repository's API on one port, and its signed storage on another."""

import io
import itertools
import json
import re
import threading
import time
import zipfile
from dataclasses import dataclass, field
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from flaketriage.times import iso

REPO = "acme/shop"
TOKEN = "token-of-the-stand-in"
WEB = f"https://github.com/{REPO}"
BOT = {"login": "github-actions[bot]", "type": "Bot"}
GREEN = "##[group]Run pytest\npytest\n##[endgroup]\n==== 3 passed in 0.10s ====\nPost job cleanup.\n"


@dataclass
class Reply:
    status: int = 200
    body: object = b""
    headers: dict = field(default_factory=dict)
    cut: bool = False


def refusal(status, message, **headers):
    return Reply(status, {"message": message}, {name.replace("_", "-"): str(value) for name, value in headers.items()})


@dataclass
class Work:
    """How a job goes. `log` is its text, or the status that asking for it gets."""

    log: object = GREEN
    conclusion: str = ""
    annotation: str = ""
    xml: str = ""
    delay: int = 0
    seconds: int = 200


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


class Hub:
    def __init__(self, latency=0.0):
        self.latency, self.limit, self.login = latency, 5000, None
        self.trouble = lambda method, path, reply: reply
        self.runs, self.jobs, self.work, self.blobs = {}, {}, {}, {}
        self.issues, self.comments = {}, {}
        self.requests, self.leaks = [], 0
        self._ids, self._lock = itertools.count(1000), threading.Lock()
        self._servers = [self._serve(self._api), self._serve(self._storage)]
        self.url, self.storage = (f"http://127.0.0.1:{server.server_port}" for server in self._servers)

    def close(self):
        for server in self._servers:
            server.shutdown()
            server.server_close()

    def add_run(self, hours_ago, jobs, branch="main", workflow="ci", fork=False, pull=None):
        number, created = next(self._ids), int(time.time() - hours_ago * 3600)
        run = self.runs[number] = {
            "id": number,
            "name": workflow.upper(),
            "path": f".github/workflows/{workflow}.yml",
            "event": "push" if branch == "main" and not fork else "pull_request",
            "head_branch": branch,
            "head_sha": f"{number:07x}".ljust(40, "a"),
            "head_repository": {"id": 8, "full_name": "visitor/shop"} if fork else {"id": 7, "full_name": REPO},
            "pull_requests": [{"number": pull}] if pull else [],
            "created_at": iso(created),
            "run_attempt": 0,
            "html_url": f"{WEB}/actions/runs/{number}",
        }
        self.jobs[number] = []
        self.rerun(run, jobs, created)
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
        run |= {
            "status": "completed",
            "conclusion": next(c for c in ("failure", "cancelled", "success") if c in endings),
        }

    def _job(self, run, name, work, at):
        work = work if isinstance(work, Work) else Work(work)
        number = next(self._ids)
        self.work[number] = work
        return {
            "id": number,
            "run_id": run["id"],
            "name": name,
            "status": "completed",
            "conclusion": work.conclusion
            or ("failure" if not isinstance(work.log, str) or "##[error]" in work.log else "success"),
            "started_at": iso(at + work.delay),
            "completed_at": iso(at + work.delay + work.seconds),
            "html_url": f"{run['html_url']}/job/{number}",
        }

    def add_issue(self, body="", user=BOT, title=""):
        number = len(self.issues) + 1
        self.issues[number] = {
            "number": number,
            "title": title,
            "body": body,
            "user": user,
            "html_url": f"{WEB}/issues/{number}",
        }
        return self.issues[number]

    def add_comment(self, issue, body, user):
        number = next(self._ids)
        url = f"{self.issues[issue]['html_url']}#issuecomment-{number}"
        self.comments[number] = {"id": number, "issue": issue, "body": body, "user": user, "html_url": url}
        return self.comments[number]

    def asked(self, pattern):
        return [request for request in self.requests if re.search(pattern, request)]

    def _serve(self, answer):
        hub = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def handle_any(self):
                url = urlsplit(self.path)
                sent = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
                time.sleep(hub.latency)
                with hub._lock:
                    reply = answer(self.command, url.path, dict(parse_qsl(url.query)), self.headers, sent)
                    reply = hub.trouble(self.command, url.path, reply)
                body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
                self.send_response(reply.status)
                for name, value in {**reply.headers, "Content-Length": len(body)}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body[: len(body) // 2] if reply.cut else body)
                self.close_connection |= reply.cut

            do_GET = do_POST = do_PATCH = handle_any

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

            def handle_error(self, *_):
                """Clients are killed on purpose."""

        server = Server(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server

    def _storage(self, method, path, query, headers, sent):
        self.leaks += "Authorization" in headers
        return Reply(body=self.blobs[path]) if path in self.blobs else Reply(404, b"BlobNotFound")

    def _redirect(self, name, content):
        if content == 410:
            return refusal(410, "Server Error")
        if content != 404:
            self.blobs[f"/{name}"] = content.encode() if isinstance(content, str) else content
        return Reply(302, headers={"Location": f"{self.storage}/{name}?sig=only-for-a-minute"})

    def _api(self, method, path, query, headers, sent):
        self.requests.append(f"{method} {path}")
        left = self.limit - len(self.requests)
        limits = {
            "x_ratelimit_limit": self.limit,
            "x_ratelimit_remaining": max(0, left),
            "x_ratelimit_reset": int(time.time()) + 1800,
        }
        if headers.get("Authorization") != f"Bearer {TOKEN}":
            return refusal(401, "Bad credentials")
        if left < 0:
            return refusal(403, "API rate limit exceeded", **limits)
        if path == "/user":
            return (
                Reply(body={"login": self.login})
                if self.login
                else refusal(403, "Resource not accessible by integration")
            )
        if path == "/repos/acme/old-shop":
            return Reply(301, headers={"Location": f"{self.url}/repos/{REPO}"})
        parts = path.removeprefix(f"/repos/{REPO}").split("/")[1:]
        try:
            route = self._issues if parts[:1] == ["issues"] else self._actions
            reply = route(
                method,
                [int(part) if part.isdigit() and len(part) < 7 else part for part in parts],
                query | {"": path},
                sent,
            )
        except (KeyError, StopIteration):
            reply = refusal(404, "Not Found")
        reply.headers |= refusal(0, "", **limits).headers
        return reply

    def _page(self, items, query, key=None):
        size, number, path = int(query.get("per_page", 30)), int(query.get("page", 1)), query.pop("")
        link = {"Link": f'<{self.url}{path}?{urlencode(query | {"page": number + 1})}>; rel="next"'}
        shown = items[(number - 1) * size : number * size]
        return Reply(body={key: shown} if key else shown, headers=link if number * size < len(items) else {})

    def _listing(self, query, workflow=""):
        since, _, until = query.get("created", "0..9").partition("..")
        runs = [
            run for run in self.runs.values() if since <= run["created_at"] <= until and run["path"].endswith(workflow)
        ]
        runs = [run for run in runs if query.get("head_sha", run["head_sha"]) == run["head_sha"]]
        return self._page(sorted(runs, key=lambda run: run["created_at"], reverse=True)[:1000], query, "workflow_runs")

    def _log(self, number):
        work = self.work[number]
        upload = f"Artifact junit has been successfully uploaded! Final size is 900 bytes. Artifact ID is {number}\n"
        return self._redirect(f"log-{number}", work.log + upload if work.xml else work.log)

    def _actions(self, method, parts, query, sent):  # noqa: C901 - one case for each endpoint
        workflows = sorted({run["path"] for run in self.runs.values()}) if parts[1:2] == ["workflows"] else []
        match [method, *parts]:
            case ["GET"]:
                return Reply(body={"id": 7, "full_name": REPO, "default_branch": "main"})
            case ["GET", "actions", "runs"]:
                return self._listing(query)
            case ["GET", "actions", "workflows"]:
                return self._page(
                    [{"id": number, "path": path} for number, path in enumerate(workflows)], query, "workflows"
                )
            case ["GET", "actions", "workflows", key, "runs"]:
                return self._listing(query, workflows[key] if isinstance(key, int) else key)
            case ["GET", "actions", "runs", number]:
                return Reply(body=self.runs[number])
            case ["GET", "actions", "runs", number, "jobs"]:
                return self._page(self.jobs[number], query, "jobs")
            case ["GET", "actions", "runs", number, "artifacts"]:
                made = [job for job in self.jobs[number] if self.work.get(job["id"], Work()).xml]
                return self._page(
                    [{"id": job["id"], "name": "results", "created_at": job["completed_at"]} for job in made],
                    query,
                    "artifacts",
                )
            case ["GET", "actions", "jobs", number]:
                return Reply(body=next(job for jobs in self.jobs.values() for job in jobs if job["id"] == number))
            case ["GET", "actions", "jobs", number, "logs"]:
                return self._log(number)
            case ["GET", "actions", "artifacts", number, "zip"]:
                return self._redirect(
                    f"zip-{number}", zipped({"junit.xml": self.work[number].xml, "pom.xml": "<project/>"})
                )
            case ["GET", "check-runs", number, "annotations"]:
                said = self.work[number].annotation
                return self._page([{"annotation_level": "failure", "message": said}] * bool(said), query)
            case ["GET", "pulls", number]:
                run = next(run for run in reversed(self.runs.values()) if {"number": number} in run["pull_requests"])
                return Reply(body={"head": {"sha": run["head_sha"]}})
            case ["GET", "commits", start]:
                return Reply(
                    body={
                        "sha": next(run["head_sha"] for run in self.runs.values() if run["head_sha"].startswith(start))
                    }
                )
            case ["POST", "actions", "runs", _, "rerun-failed-jobs"]:
                return Reply(201, {})
        raise KeyError(parts)

    def _issues(self, method, parts, query, sent):
        user = {"login": self.login, "type": "User"} if self.login else BOT
        if len(sent.get("body", "")) > 65536:
            return refusal(422, "Body is too long")
        match [method, *parts[1:]]:
            case ["GET"]:
                newest_first = reversed(self.issues.values())
                return self._page(
                    [each for each in newest_first if query.get("creator") in (None, each["user"]["login"])], query
                )
            case ["POST"]:
                return Reply(201, self.add_issue(sent["body"], user, sent["title"]))
            case ["PATCH", number]:
                self.issues[number] |= sent
                return Reply(body=self.issues[number])
            case ["GET", number, "comments"] if number in self.issues:
                return self._page([each for each in self.comments.values() if each["issue"] == number], query)
            case ["POST", number, "comments"]:
                return Reply(201, self.add_comment(number, sent["body"], user))
            case ["PATCH", "comments", number]:
                self.comments[number] |= sent
                return Reply(body=self.comments[number])
        raise KeyError(parts)
