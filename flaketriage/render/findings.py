from flaketriage.render.screen.findings import explained_lines as explained

__all__ = ["explained"]
