"""What the guard tells the pages about a visitor, so that they offer the right way in or out."""

from dataclasses import dataclass

# The key under which a request's scope holds its Standing.
STANDING = "bookshelf_standing"


@dataclass(frozen=True)
class Standing:
    """The defaults describe a site that has no sign-in, such as plain Datasette."""

    can_sign_in: bool = False
    reading_key: str | None = None  # of the session, if the browser is signed in
    clients_need_token: bool = False
    clients_can_use_oauth: bool = False

    @property
    def is_signed_in(self) -> bool:
        return self.reading_key is not None
