"""The checkout that a command runs in: its git remotes, its config and its workflows."""
