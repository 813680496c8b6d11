"""What each CI system writes into a log."""
