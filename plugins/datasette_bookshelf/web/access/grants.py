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
# A client may send one refresh twice: it is open in two terminals, or a reply was lost.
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
    renewed integer
);
create table if not exists tokens (
    hash text primary key,
    grant_id text not null,
    kind text not null,             -- access or refresh
    expires integer not null,
    spent integer                   -- when a refresh token was first used
);
"""
# Version 0.1 kept one token of each kind, in the grant's own row.
_MOVE_OLD_TOKENS = f"""
begin immediate;
insert or ignore into tokens
select access_hash, id, 'access', renewed + {ACCESS_SECONDS}, null from grants
where access_hash is not null
union all
select refresh_hash, id, 'refresh', renewed + {REFRESH_SECONDS}, null from grants
where refresh_hash is not null;
update grants set access_hash = null, refresh_hash = null;
commit;
"""


class Tokens(NamedTuple):
    access: str
    refresh: str


class Grants:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "grants.sqlite"
        if self._is_usable():
            self._create_tables()

    def register(self, client_id: str, registration: str) -> None:
        make_private(self._file)
        self._create_tables()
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

    def renew(self, grant_id: str, spending: str = "") -> Tokens:
        """Issue a new pair of tokens. Those issued earlier last until they expire or are spent."""
        tokens, now = Tokens(secrets.token_urlsafe(32), secrets.token_urlsafe(32)), _now()
        self._run(
            "insert into tokens values (?, ?, 'access', ?, null), (?, ?, 'refresh', ?, null)",
            *(_hash(tokens.access), grant_id, now + ACCESS_SECONDS),
            *(_hash(tokens.refresh), grant_id, now + REFRESH_SECONDS),
        )
        self._run(
            "update tokens set spent = ? where hash = ? and spent is null", now, _hash(spending)
        )
        self._run("update grants set renewed = ? where id = ?", now, grant_id)
        self._run(
            "delete from tokens where expires <= ? or grant_id not in (select id from grants)", now
        )
        return tokens

    def with_access(self, token: str, fingerprint: str) -> dict[str, Any] | None:
        return self._grant_of("access", token, fingerprint)

    def with_refresh(self, token: str, fingerprint: str) -> dict[str, Any] | None:
        """A token that was spent before the grace period has been copied, so its grant ends."""
        grant = self._grant_of("refresh", token, fingerprint)
        if grant and grant["spent"] and grant["spent"] < _now() - RETRY_SECONDS:
            self.revoke(grant["id"])
            return None
        return grant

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

    def _grant_of(self, kind: str, token: str, fingerprint: str) -> dict[str, Any] | None:
        rows = self._run(
            """select grants.*, spent from tokens join grants on grants.id = grant_id
            where hash = ? and kind = ? and fingerprint = ? and expires > ?""",
            *(_hash(token), kind, fingerprint, _now()),
        )
        return rows[0] if rows else None

    def _create_tables(self) -> None:
        with closing(sqlite3.connect(self._file)) as connection:
            connection.executescript(_SCHEMA)
            columns = connection.execute("select name from pragma_table_info('grants')").fetchall()
            if ("access_hash",) in columns:
                connection.executescript(_MOVE_OLD_TOKENS)

    def _is_usable(self) -> bool:
        """A server may run as another user than the one who built the library."""
        return os.access(self._file, os.R_OK | os.W_OK) and self._file.stat().st_size > 0

    def _run(self, sql: str, *values: object) -> list[dict[str, Any]]:
        if not self._is_usable():
            return []
        with closing(sqlite3.connect(self._file)) as connection, connection:
            connection.row_factory = sqlite3.Row
            return [dict(row) for row in connection.execute(sql, values)]


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _now() -> int:
    return int(time.time())
