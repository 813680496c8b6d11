"""What `repro` found, as JSON."""

from flaketriage.model.conditions import Reproduction
from flaketriage.render.document import Document, finding_json
from flaketriage.render.wording import reproduction as wording


def reproduction_json(found: Reproduction) -> Document:
    """Return the document of one search."""
    confirmed: Document = {"condition": None, "failed": 0, "of": 0}
    if recipe := found.recipe:
        condition = {"kind": recipe.kind, "detail": wording.when(recipe)}
        confirmed = {"condition": condition, "failed": recipe.failed, "of": recipe.of}
    return {
        "fingerprint": found.wanted.fingerprint,
        "reproduced": found.recipe is not None,
        "runs": found.runs,
        **confirmed,
        "replay": found.replay,
        "tried": [{"stage": stage, "runs": runs} for stage, runs in found.tried.items()],
        "other_failures": [finding_json(each) for each in found.other_failures],
        "notes": wording.caveats(found),
    }
