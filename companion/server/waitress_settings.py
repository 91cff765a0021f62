"""How waitress is set up to hold a connection for every phone."""

import select
import sys
from typing import Any

CAN_POLL = hasattr(select, "poll")
WAITRESS: dict[str, Any] = {
    "threads": 8,
    # Each phone keeps a connection open. Without poll(), as on Windows, the most is 512.
    "connection_limit": 900 if CAN_POLL else 500,
    "asyncore_use_poll": CAN_POLL,
    # Answers are in memory already. In a temporary file, a full disk would stall them halfway.
    "outbuf_overflow": sys.maxsize,
    "max_request_body_size": 320 * 2**20,
    "ident": None,
}
