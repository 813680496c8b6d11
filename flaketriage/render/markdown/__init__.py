"""Results as Markdown for GitHub, in which a stranger's text never pings, links or becomes markup."""
