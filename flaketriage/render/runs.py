from flaketriage.render.screen.runs import checked_lines as checked
from flaketriage.render.screen.runs import run_lines as fetched
from flaketriage.render.wording.answers import answer

__all__ = ["answer", "checked", "fetched"]
