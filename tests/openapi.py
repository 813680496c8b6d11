"""Hold the client and the stand-in against GitHub's published description of its API.

    python -m tests.openapi PATH/api.github.com.json

The description is `generated/api.github.com.json` in the npm package `@octokit/openapi`. It is too large to keep here, so
this is not part of `make test`. It runs the tests that talk to the stand-in, and prints each difference:

- a request whose path, parameters or body are not described;
- a reply of the stand-in with a status, a field or a value that is not described (it may leave fields out);
- a field of `github/replies.py` that is not described, or that refuses a value which GitHub may send.
"""

import json
import re
import sys
from pathlib import Path

import msgspec.inspect as shapes
import pytest

from flaketriage.github import client, replies
from tests import standin

TESTS = ["fetch", "post", "check", "ordinary_day", "pull_requests"]
TYPES = {"string": str, "integer": int, "number": int | float, "boolean": bool, "array": list, "object": dict}
KINDS = {shapes.StrType: "string", shapes.DateTimeType: "string", shapes.IntType: "integer", shapes.BoolType: "boolean"}


class Description:
    def __init__(self, path):
        self.document = json.loads(Path(path).read_text(encoding="utf-8"))
        templates = sorted(self.document["paths"], key=lambda template: template.count("{"))
        self.patterns = [(re.compile(re.sub(r"\{[^}]+\}", "[^/]+", template)), template) for template in templates]

    def operation(self, method, path):
        """Its name and its description, or None. A renamed repository, and the next page, go by the numeric id."""
        path = re.sub(r"^/repositories/\d+", "/repos/owner/name", path)
        for pattern, template in self.patterns:
            if pattern.fullmatch(path) and method.lower() in self.document["paths"][template]:
                return f"{method} {template}", self.document["paths"][template][method.lower()]
        return f"{method} {path}", None

    def resolved(self, node):
        while "$ref" in node:
            keys, node = node["$ref"].split("/")[1:], self.document
            for key in keys:
                node = node[key]
        if parts := [self.resolved(each) for each in node.get("allOf", [])]:
            properties = {name: each for part in parts for name, each in part.get("properties", {}).items()}
            return node | parts[0] | {"properties": properties}
        return node

    def body_of(self, node):
        return self.resolved(node).get("content", {}).get("application/json", {}).get("schema")

    def of_value(self, value, schema, where):
        """The differences between a value and its schema."""
        schema = self.resolved(schema)
        if choices := schema.get("oneOf") or schema.get("anyOf"):
            yield from min((list(self.of_value(value, each, where)) for each in choices), key=len)
        elif value is None:
            if not schema.get("nullable"):
                yield f"{where} is never null"
        elif not isinstance(value, TYPES.get(schema.get("type"), object)) or value not in schema.get("enum", [value]):
            yield f"{where} is never {value!r}"
        elif isinstance(value, list):
            for each in value:
                yield from self.of_value(each, schema["items"], f"{where}[]")
        elif isinstance(value, dict):
            for key, each in value.items():
                if key in schema.get("properties", {}):
                    yield from self.of_value(each, schema["properties"][key], f"{where}.{key}")
                else:
                    yield f"{where}.{key} is not described"

    def of_request(self, request, operation):
        parameters = {each["name"]: each for each in map(self.resolved, operation.get("parameters", []))}
        for name, text in request.query.items():
            if name in parameters:
                yield from self.of_value(int(text) if text.isdigit() else text, parameters[name]["schema"], f"?{name}")
            else:
                yield f"?{name} is not described"
        if schema := self.body_of(operation.get("requestBody", {})):
            yield from self.of_value(request.body, schema, "request")
            for name in set(self.resolved(schema).get("required", [])) - request.body.keys():
                yield f"request.{name} is required"

    def of_reply(self, reply, operation):
        described = operation["responses"].get(str(reply.status))
        if described is None and reply.status < 300:
            yield f"status {reply.status} is not described"
        elif described and (schema := self.body_of(described)) and reply.status < 300:
            yield from self.of_value(reply.body, schema, "reply")

    def of_shape(self, shape, schema, where):
        """What one of our shapes refuses, or expects, that it should not."""
        schema = self.resolved(schema)
        choices = getattr(shape, "types", [shape])
        shape = next(each for each in choices if not isinstance(each, shapes.NoneType))
        if isinstance(shape, shapes.AnyType | shapes.CustomType):
            return
        if schema.get("nullable") and len(choices) == 1:
            yield f"{where} can be null"
        if isinstance(shape, shapes.ListType):
            yield from self.of_shape(shape.item_type, schema["items"], f"{where}[]")
        elif isinstance(shape, shapes.StructType):
            yield from self.of_fields(shape, self.resolved(schema.get("oneOf", [schema])[0]), where)
        elif KINDS[type(shape)] != schema.get("type"):
            yield f"{where} is {schema.get('type')}"

    def of_fields(self, shape, schema, where):
        for field in shape.fields:
            if field.name not in schema["properties"]:
                yield f"{where}.{field.name} is not described"
                continue
            if field.required and field.name not in schema.get("required", []):
                yield f"{where}.{field.name} can be absent"
            yield from self.of_shape(field.type, schema["properties"][field.name], f"{where}.{field.name}")


class Watcher:
    """A pytest plugin that sees every exchange with the stand-in's API, and every shape that the client expects."""

    def __init__(self, description):
        self.description, self.operations, self.differences = description, set(), set()

    @pytest.fixture(autouse=True)
    def watch(self, monkeypatch):
        answer, decoded = standin.Hub._api, client.Client._decoded

        def watched_answer(hub, request):
            reply = answer(hub, request)
            self.note(request.method, request.path, lambda operation: self.description.of_request(request, operation))
            self.note(request.method, request.path, lambda operation: self.description.of_reply(reply, operation))
            return reply

        def watched_decoding(instance, shape, reply):
            def compare(operation):
                schema = self.description.body_of(operation["responses"][str(reply.status_code)])
                return self.description.of_shape(shapes.type_info(shape), schema, f"{replies.__name__}: reply")

            self.note(reply.request.method, reply.request.path_url.partition("?")[0], compare)
            return decoded(instance, shape, reply)

        monkeypatch.setattr(standin.Hub, "_api", watched_answer)
        monkeypatch.setattr(client.Client, "_decoded", watched_decoding)

    def note(self, method, path, compare):
        name, operation = self.description.operation(method, path)
        self.operations.add(name)
        found = compare(operation) if operation else ["is not described"]
        self.differences |= {f"{name}: {each}" for each in found}


def main(path):
    watcher = Watcher(Description(path))
    # A test that is beyond the description on purpose says so in its name.
    files = [str(Path(__file__).with_name(f"test_{name}.py")) for name in TESTS]
    status = pytest.main(["-q", "--tb=line", "-k", "not undocumented", *files], plugins=[watcher])
    print(*sorted(watcher.differences), sep="\n")
    print(f"{len(watcher.differences)} differences in {len(watcher.operations)} operations")
    return status or bool(watcher.differences)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
