"""One job's log from start to end: its steps, their failures, and each one's role."""
