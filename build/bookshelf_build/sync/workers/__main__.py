"""A worker: reads pickled calls from stdin, and writes what came of each to stdout."""

import gc
import os
import pickle
import sys
import traceback

from ...limits import Refusal, RetryableError
from .messages import Answer, outbox


def main() -> None:
    # Converters and the programs that they start must not reach the pipes.
    calls, outbox.pipe = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.path[:] = pickle.load(calls)
    # A book is many small objects and few cycles, so collect between books.
    gc.set_threshold(1_000_000)
    while calls.peek(1):
        outbox.send(_answer(pickle.load(calls)))
        gc.collect(0)


def _answer(call: bytes) -> Answer:
    try:
        return pickle.dumps(pickle.loads(call)(), pickle.HIGHEST_PROTOCOL)
    except Refusal as refusal:
        return (RetryableError if isinstance(refusal, RetryableError) else Refusal)(str(refusal))
    except MemoryError:
        return RetryableError("Converting it used up the computer's memory.")
    except OSError as error:
        return RetryableError(f"Reading it failed: {error.strerror or type(error).__name__}.")
    except Exception as error:
        traceback.print_exc()
        # The error's own text can hold a local path, and a reason can be published.
        return RetryableError(
            f"Its converter failed with {type(error).__name__}. The file may be damaged; "
            "--verbose shows the details."
        )


main()
