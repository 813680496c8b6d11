from flaketriage.render.markdown.stamp import CHECK, NEWS, REPORT, Announcements, announcements_in
from flaketriage.render.markdown.stamp import stamp_line as marker_line

__all__ = ["CHECK", "NEWS", "REPORT", "Announcements", "announcements_in", "marker_line"]
