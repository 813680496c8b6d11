"""From a history to verdicts, ranks and blame. Pure: no network, database, clock or terminal."""
