"""Download a file, in a way that Ctrl+C can stop."""

from http.client import HTTPException
from typing import Final
from urllib.error import HTTPError
from urllib.request import urlopen

from tourney.util.errors import TourneyError
from tourney.util.stopping import in_thread, result_of

_TIMEOUT_SECONDS: Final = 30


def download(url: str, most_bytes: int) -> bytes:
    """No more than `most_bytes` of it. The caller checks that it is the whole, right file."""

    def read() -> bytes:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            return bytes(response.read(most_bytes))

    try:
        return result_of(in_thread(read))
    except HTTPError as error:
        error.close()
        raise TourneyError(f"cannot download {url}: HTTP status {error.code}") from error
    except HTTPException as error:
        raise TourneyError(f"cannot download {url}: the reply is broken or cut short") from error
    except OSError as error:
        raise TourneyError(f"cannot download {url}: {getattr(error, 'reason', error)}") from error
