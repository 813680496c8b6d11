"""What a line of text shows, and how much it tells."""
