"""Enough of an Actions runner to play a written workflow: its shell steps are real, and so is `gh`.

The official actions are played by what they are documented to do. Artifacts have a loopback server of their own.
"""

import io
import itertools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import yaml

from tests.standin import REPO, TOKEN

OWN_ID, FORK_ID = 7, 8
GH_API = f"http://api.github.localhost/repos/{REPO}/actions"
STEP_SECONDS = 120
_EXPRESSION = re.compile(r"\$\{\{(.*?)\}\}")
_NAME = re.compile(r"\b(?:github|steps|needs)(?:\.[\w-]+)+")


class Artifacts:
    """GitHub's artifact endpoints, for `gh` to reach as its proxy."""

    def __init__(self):
        self.kept, self._ids = {}, itertools.count(1)
        artifacts = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                status, body = artifacts.reply(self.command, self.path)
                self.send_response(status)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            do_GET = do_DELETE = answer

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def add(self, name, files, run, head_repository=OWN_ID):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for member, content in files.items():
                archive.writestr(member, content)
        number = next(self._ids)
        origin = {"id": run, "repository_id": OWN_ID, "head_repository_id": head_repository, "head_branch": "main"}
        shown = {"id": number, "name": name, "expired": False, "workflow_run": origin}
        self.kept[number] = (shown | {"archive_download_url": f"{GH_API}/artifacts/{number}/zip"}, packed.getvalue())
        return number

    def named(self, name):
        return [shown for shown, _ in self.kept.values() if shown["name"] == name]

    def files(self, number):
        with zipfile.ZipFile(io.BytesIO(self.kept[number][1])) as archive:
            return {member: archive.read(member) for member in archive.namelist()}

    def reply(self, method, url):
        match method, urlsplit(url).path.partition("/actions/")[2].split("/"):
            case "GET", ["artifacts"]:
                found = self.named(parse_qs(urlsplit(url).query)["name"][0])
            case "GET", ["runs", run, "artifacts"]:
                found = [shown for shown, _ in self.kept.values() if shown["workflow_run"]["id"] == int(run)]
            case "GET", ["artifacts", number, "zip"]:
                return 200, self.kept[int(number)][1]
            case "DELETE", ["artifacts", number]:
                del self.kept[int(number)]
                return 204, b""
            case _:
                return 404, b'{"message": "Not Found"}'
        return 200, json.dumps({"total_count": len(found), "artifacts": found[::-1]}).encode()


class Runner:
    """Each job starts in an empty folder. Only the cache and the artifacts outlive it."""

    def __init__(self, folder):
        self.folder, self.artifacts, self.cache = folder, Artifacts(), {}
        self.summaries, self.ran = [], []
        self._run_ids = itertools.count(9000)
        self._tools = folder / "tools"
        self._tools.mkdir(parents=True)
        self._aim_gh()

    def _aim_gh(self):
        settings = {
            "GH_HOST": "github.localhost",
            "HTTP_PROXY": self.artifacts.url,
            "HTTPS_PROXY": self.artifacts.url,
            "GH_CONFIG_DIR": str(self.folder / "gh"),
            "GH_TELEMETRY": "false",
            "GH_NO_UPDATE_NOTIFIER": "1",
            "GH_NO_EXTENSION_UPDATE_NOTIFIER": "1",
        }
        command = shlex.join(["env", "-u", "NO_PROXY", *map("=".join, settings.items()), shutil.which("gh")])
        (self._tools / "gh").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (self._tools / "gh").chmod(0o755)

    def play(self, path, event=None):
        """Run a workflow file, and return whether each job that started passed. `event` is by dotted names."""
        workflow = yaml.safe_load(path.read_text(encoding="utf-8"))
        values = {f"github.event.{name}": value for name, value in (event or {}).items()}
        values |= {"github.repository": REPO, "github.token": TOKEN, "github.server_url": "https://github.com"}
        values |= {"github.run_id": next(self._run_ids), "github.run_attempt": 1}
        self.ran, passed = [], {}
        for name, job in workflow["jobs"].items():
            if _holds(job.get("if", "True"), values):
                passed[name] = self._job(name, job, workflow.get("env", {}) | job.get("env", {}), values)
        return passed

    def _job(self, name, job, variables, values):
        folder = self.folder / f"{values['github.run_id']}-{name}"
        folder.mkdir()
        passed = True
        for step in job["steps"]:
            condition, outcome = step.get("if", "True"), "skipped"
            if (passed or "always()" in condition) and _holds(condition, values):
                self.ran.append(step.get("name"))
                outcome = self._step(step, SimpleNamespace(folder=folder, variables=variables, values=values))
            values[f"steps.{step.get('id')}.outcome"] = outcome
            passed &= outcome != "failure"
        for output, value in job.get("outputs", {}).items():
            values[f"needs.{name}.outputs.{output}"] = _filled(value, values)
        return passed

    def _step(self, step, job):
        if "uses" in step:
            inputs = {name: _filled(value, job.values) for name, value in step.get("with", {}).items()}
            for name, value in self._action(step["uses"].partition("@")[0], inputs, job).items():
                job.values[f"steps.{step.get('id')}.outputs.{name}"] = value
            return "success"
        if step["name"] == "Install":  # the copy under test stands in for what pip would fetch
            return "success"
        return self._script(step, job)

    def _script(self, step, job):
        summary = job.folder / "summary.md"
        path = os.pathsep.join([str(self._tools), str(Path(sys.executable).parent), os.environ["PATH"]])
        environment = {name: value for name, value in os.environ.items() if name not in ("FLAKETRIAGE_DB", "GH_TOKEN")}
        environment |= {"PATH": path, "GITHUB_STEP_SUMMARY": str(summary), "GITHUB_REF_NAME": "main"}
        environment |= {
            name: _filled(value, job.values) for name, value in (job.variables | step.get("env", {})).items()
        }
        shell = ["bash", "-e"]
        if step.get("shell") == "bash":
            shell += ["-o", "pipefail"]
        command = [*shell, "-c", _filled(step["run"], job.values)]
        done = subprocess.run(command, cwd=job.folder, env=environment, timeout=STEP_SECONDS, check=False)
        if summary.exists():
            self.summaries.append(summary.read_text(encoding="utf-8"))
            summary.unlink()
        return "failure" if done.returncode else "success"

    def _action(self, action, inputs, job):
        path = job.folder / inputs.get("path", "")
        if action == "actions/cache/save":
            self.cache[inputs["key"]] = _files_at(path)
        elif action == "actions/cache/restore":
            for key in [key for key in self.cache if key.startswith(inputs["restore-keys"])][-1:]:
                path.mkdir()
                for name, content in self.cache[key].items():
                    (path / name).write_bytes(content)
                return {"cache-matched-key": key}
        elif action == "actions/upload-artifact":
            return {"artifact-id": self.artifacts.add(inputs["name"], _files_at(path), job.values["github.run_id"])}
        return {}


def _files_at(path):
    return {each.name: each.read_bytes() for each in (path, *path.glob("*")) if each.is_file()}


def _filled(text, values):
    return _EXPRESSION.sub(lambda found: str(values.get(found[1].strip(), "")), str(text))


def _holds(condition, values):
    """The conditions that the workflows use are Python, but for the spelling."""
    source = _EXPRESSION.sub(r"\1", condition).replace("&&", "and").replace("!github", "not github")
    source = _NAME.sub(lambda name: repr(values.get(name[0], "")), source)
    return eval(source.strip(), {"always": lambda: True, "startsWith": str.startswith})
