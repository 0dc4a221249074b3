"""Random streams, named after what they are for."""

import hashlib
import json


def seed_for(master: int, *names: str | int) -> int:
    """A 63-bit seed that depends on its arguments alone, never on job order or other settings."""
    digest = hashlib.blake2b(json.dumps([master, *names]).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1
