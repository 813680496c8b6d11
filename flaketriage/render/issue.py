from flaketriage.render.markdown.issue import news_markdown as news
from flaketriage.render.markdown.issue import report_markdown as report

__all__ = ["news", "report"]
