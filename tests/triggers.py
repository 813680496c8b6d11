"""The index of the runners' triggers, which `make samples` writes."""

import json

from flaketriage.extract import runners


def index():
    rows = [f'  "{name}": {json.dumps(runners.called(name).TRIGGERS, ensure_ascii=False)}' for name in runners.NAMES]
    return "{\n" + ",\n".join(rows) + "\n}\n"


if __name__ == "__main__":
    runners.INDEX.write_text(index(), encoding="utf-8", newline="\n")
