from flaketriage.render.markdown.marker import NEWS, PREFIX, REPORT
from flaketriage.render.markdown.marker import Announcements as Marker
from flaketriage.render.markdown.marker import announcements_in as read
from flaketriage.render.markdown.marker import marker_line as write

__all__ = ["NEWS", "PREFIX", "REPORT", "Marker", "read", "write"]
