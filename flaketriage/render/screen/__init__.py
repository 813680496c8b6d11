"""Results as lines for a terminal. Text is never read as markup, since `test_x[linux]` would vanish."""

from flaketriage.render.screen.layout import BLANK, Lines, wrapped
from flaketriage.render.screen.layout import styled as line

__all__ = ["BLANK", "Lines", "line", "wrapped"]
