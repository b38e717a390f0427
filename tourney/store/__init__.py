"""The SQLite file. Each module here holds the queries of one subject, and takes a `Store`."""

from tourney.store.connection import Store

__all__ = ["Store"]
