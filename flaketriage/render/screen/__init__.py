"""Results as lines for a terminal. Text is never read as markup, since `test_x[linux]` would vanish."""
