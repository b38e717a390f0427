"""What the commands that follow recorded data have in common."""

import zlib
from pathlib import Path

from tests.reference.shared import read_lines


class Difference(Exception):
    """The first place where our code and a record disagree."""


def expect(where, what, ours, recorded):
    if ours != recorded:
        raise Difference(f"{where}: {what}: we have {ours}, the record has {recorded}")


def records_in(parser, file):
    """A file's records. Following none would prove nothing, so that is a usage error too."""
    try:
        records = read_lines(Path(file))
    except (OSError, EOFError, ValueError, zlib.error) as error:
        parser.exit(2, f"cannot read {file}: {error}\n")
    if not records:
        parser.exit(2, f"{file} holds no records\n")
    return records


def follow_all(records, follow):
    """Print why each record fails and the count, and return the exit status."""
    followed = 0
    for line, record in enumerate(records, start=1):
        try:
            follow(record)
            followed += 1
        except Difference as difference:
            print(f"line {line}: {difference}")
        except Exception as error:  # a malformed record or a crash fails that record alone
            print(f"line {line}: cannot be followed: {error!r}")
    print(f"followed {followed} of {len(records)}")
    return 0 if followed == len(records) else 1
