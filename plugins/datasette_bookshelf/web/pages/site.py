"""What the frame of every page needs: the site's name, its addresses and its navigation."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote, urlencode

from datasette import Request
from datasette.app import Datasette
from datasette.database import Database

from ...library.places import describe_place
from ..access.standing import STANDING, Standing
from ..library import library_of
from ..served import ServedDatasette, is_owner

# Each entry of the navigation: its label, its page, and the other pages that belong to it.
_SECTIONS = (
    ("Shelf", "", ("list_books", "book", "read")),
    ("Search", "find", ()),
    ("Concordance", "concordance", ()),
    ("Verify", "verify_quote", ("check_quotes",)),
    ("Ask", "ask", ()),
    ("Quality", "quality", ()),
    ("Connect", "connect", ()),
)
_LONGEST_RETURN_ADDRESS = 2000


class Link(NamedTuple):
    label: str
    url: str
    current: bool = False


@dataclass
class Site:
    datasette: Datasette
    request: Request

    @property
    def name(self) -> str:
        return self.datasette.metadata("title") or "Bookshelf"

    @property
    def library(self) -> Database:
        return library_of(self.datasette)

    @property
    def served(self) -> bool:
        return isinstance(self.datasette, ServedDatasette)

    @property
    def for_owner(self) -> bool:
        return self.served and is_owner(self.request.actor)

    @property
    def standing(self) -> Standing:
        standing: Standing = self.request.scope.get(STANDING, Standing())
        return standing

    @property
    def sign_in_url(self) -> str:
        """Signing in leads back to this page, unless its address is too long to carry."""
        here = self.request.full_path
        returning = {"next": here if len(here) <= _LONGEST_RETURN_ADDRESS else None}
        return with_query(self.datasette.urls.path("-/sign-in"), returning)

    @property
    def raw_path(self) -> str:
        """The path as it was sent, without base_url."""
        return route_path(self.datasette, self.request.path)

    @property
    def home(self) -> str:
        return str(self.datasette.urls.instance()) if self.served else self.url()

    def url(self, /, *parts: object, **arguments: object) -> str:
        """An address under /-/books. Arguments without a value are left out."""
        path = "/".join(["-/books", *(quote(str(part), safe="") for part in parts)])
        return with_query(self.datasette.urls.path(path), arguments)

    describe_place = staticmethod(describe_place)

    def static(self, name: str) -> str:
        return self.url("static", name)

    @property
    def navigation(self) -> list[Link]:
        path = self.raw_path
        ours = path.startswith("/-/books") or (self.served and path == "/")
        here = path.removeprefix("/-/books").strip("/").partition("/")[0] if ours else None
        links = [
            Link(label, self.url(page) if page else self.home, here in (page, *others))
            for label, page, others in _SECTIONS
            if page != "ask" or self.for_owner
        ]
        return [*links, Link("Data", self.datasette.urls.database(self.library.name), not ours)]


def with_query(path: str, arguments: Mapping[str, object]) -> str:
    given = {name: value for name, value in arguments.items() if value not in (None, "")}
    return f"{path}?{urlencode(given, doseq=True)}" if given else str(path)


def route_path(datasette: Datasette, path: str) -> str:
    """A proxy may or may not have taken base_url off the path."""
    return "/" + path.removeprefix(datasette.setting("base_url")).lstrip("/")
