"""The host: schedule, referee, store, ratings, and the two faces on them, CLI and app."""
