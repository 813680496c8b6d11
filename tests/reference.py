"""The command reference, which `make docs` writes from `--help`."""

import click

from flaketriage.cli import program
from tests.logs import ROOT

PATH = ROOT / "docs" / "commands.md"
INTRODUCTION = """# Commands

Generated from `--help` by `make docs`. Results go to stdout; progress and warnings go to stderr. A pipe gets no
colour or bars, and `NO_COLOR` is respected. [JSON and exit statuses](json.md) have their own page.
"""


def text():
    top = click.Context(program, info_name="flaketriage", terminal_width=100, **program.context_settings)
    contexts = [top, *(click.Context(program.get_command(top, name), top, name) for name in program.list_commands(top))]
    return INTRODUCTION + "".join(f"\n## {each.command_path}\n\n```text\n{each.get_help()}\n```\n" for each in contexts)


if __name__ == "__main__":
    PATH.write_text(text(), encoding="utf-8", newline="\n")
