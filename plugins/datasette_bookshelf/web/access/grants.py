"""OAuth clients, and what the owner has granted them, in a private file beside the library.

Only the hashes of tokens are kept. Every call reads the file afresh, so that a grant revoked by
another process ends at once.
"""

import hashlib
import os
import secrets
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from .token import make_private

ACCESS_SECONDS = 3600
REFRESH_SECONDS = 90 * 24 * 3600
# A client may send one refresh twice, from two threads or after a lost reply.
RETRY_SECONDS = 60
# Anyone can register, so only the latest of the clients that have no grant are kept.
MAX_WAITING_CLIENTS = 500

_SCHEMA = """
create table if not exists clients (id text primary key, registration text not null);
create table if not exists grants (
    id text primary key,
    client_id text not null,
    client_name text not null,
    returns_to text not null,       -- where the client had the browser sent after consent
    scope text not null,
    fingerprint text not null,      -- of the owner's token that approved it
    granted integer not null,
    renewed integer,
    access_hash text unique,
    refresh_hash text unique,
    spent_hash text                 -- the refresh token before this one
);
"""


class Tokens(NamedTuple):
    access: str
    refresh: str


class Grants:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "grants.sqlite"

    def register(self, client_id: str, registration: str) -> None:
        make_private(self._file)
        with closing(sqlite3.connect(self._file)) as connection:
            connection.executescript(_SCHEMA)
        self._run("insert into clients values (?, ?)", client_id, registration)
        self._run(
            """delete from clients where rowid in (
                select rowid from clients where id not in (select client_id from grants)
                order by rowid desc limit -1 offset ?
            )""",
            MAX_WAITING_CLIENTS,
        )

    def registration(self, client_id: str) -> str | None:
        rows = self._run("select registration from clients where id = ?", client_id)
        return rows[0]["registration"] if rows else None

    def grant(
        self, client_id: str, client_name: str, returns_to: str, scope: str, fingerprint: str
    ) -> Tokens:
        grant_id = secrets.token_hex(4)
        self._run(
            """insert into grants
            (id, client_id, client_name, returns_to, scope, fingerprint, granted)
            values (?, ?, ?, ?, ?, ?, ?)""",
            *(grant_id, client_id, client_name, returns_to, scope, fingerprint, _now()),
        )
        return self.renew(grant_id)

    def renew(self, grant_id: str) -> Tokens:
        """New tokens, which replace both of the old."""
        tokens = Tokens(secrets.token_urlsafe(32), secrets.token_urlsafe(32))
        self._run(
            """update grants
            set spent_hash = refresh_hash, access_hash = ?, refresh_hash = ?, renewed = ?
            where id = ?""",
            *(_hash(tokens.access), _hash(tokens.refresh), _now(), grant_id),
        )
        return tokens

    def with_access(self, token: str, fingerprint: str) -> dict[str, Any] | None:
        return self._live("access_hash", token, fingerprint, ACCESS_SECONDS)

    def with_refresh(self, token: str, fingerprint: str) -> dict[str, Any] | None:
        """A token that was spent a while ago has been copied, so its grant ends."""
        self._run(
            "delete from grants where spent_hash = ? and renewed < ?",
            *(_hash(token), _now() - RETRY_SECONDS),
        )
        return self._live("refresh_hash", token, fingerprint, REFRESH_SECONDS)

    def listed(self) -> list[dict[str, Any]]:
        return self._run(
            """select id, client_name as client, returns_to,
                strftime('%Y-%m-%dT%H:%M:%SZ', granted, 'unixepoch') as granted,
                strftime('%Y-%m-%dT%H:%M:%SZ', renewed, 'unixepoch') as renewed
            from grants where renewed > ? order by rowid""",
            _now() - REFRESH_SECONDS,
        )

    def revoke(self, grant_id: str) -> None:
        self._run("delete from grants where id = ?", grant_id)

    def keep_only(self, fingerprint: str) -> None:
        """End for good the grants that another token approved."""
        if self._run("select 1 from grants where fingerprint != ?", fingerprint):
            self._run("delete from grants where fingerprint != ?", fingerprint)

    def _live(
        self, column: str, token: str, fingerprint: str, seconds: int
    ) -> dict[str, Any] | None:
        sql = f"select * from grants where {column} = ? and fingerprint = ? and renewed > ?"
        return next(iter(self._run(sql, _hash(token), fingerprint, _now() - seconds)), None)

    def _run(self, sql: str, *values: object) -> list[dict[str, Any]]:
        # A server may run as another user than the one who built the library.
        if not os.access(self._file, os.R_OK) or not self._file.stat().st_size:
            return []
        with closing(sqlite3.connect(self._file)) as connection, connection:
            connection.row_factory = sqlite3.Row
            return [dict(row) for row in connection.execute(sql, values)]


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _now() -> int:
    return int(time.time())
