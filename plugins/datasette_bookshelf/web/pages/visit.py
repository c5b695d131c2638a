"""One request for a page: its arguments, the operation that answers, and its links."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from datasette import Forbidden, Request, Response
from datasette.app import Datasette

from bookshelf_build.errors import BookshelfError

from ...library.data import library_metadata
from ...library.errors import Denied, status_of
from ...library.shelf import Shelf, Step
from ...operations.operation import AnyOperation
from ..api import query_arguments
from ..library import on_shelf
from .forms import Upload, posted_form
from .render import render_page
from .site import Link, Site, with_query

# Proxies commonly refuse a request line of 8 KB.
LONGEST_URL = 4000

Context = dict[str, Any]
View = Callable[[Shelf, "Visit"], Context | Response]
Endpoint = Callable[[Datasette, Request], Awaitable[Response]]


@dataclass
class Visit:
    site: Site
    arguments: dict[str, Any]
    json_url: str | None = None
    files: dict[str, Upload] = field(default_factory=dict)

    def part(self, name: str) -> str:
        """A named part of the path."""
        return unquote(self.site.request.url_vars[name])

    def run(self, shelf: Shelf, operation: AnyOperation, **defaults: object) -> Any:
        """Answer with the visitor's arguments, and note the address of the same answer as JSON."""
        arguments = defaults | self.known_to(operation)
        self.json_url = self.site.url(f"{operation.name}.json", **arguments)
        return operation.run(shelf, arguments)

    def known_to(self, operation: AnyOperation) -> dict[str, Any]:
        """Links gather arguments on their way, such as utm_source, and a page ignores them."""
        known = operation.parameters
        return {
            name: value for name, value in self.arguments.items() if name in known and value != ""
        }

    def number(self, name: str, default: int = 0) -> int:
        """An argument that `run` has accepted."""
        return int(self.arguments.get(name) or default)

    def link(self, **changes: object) -> str:
        """This page with other arguments, from its first result unless they say otherwise."""
        path = self.site.datasette.urls.path(self.site.raw_path)
        return with_query(path, self.arguments | {"offset": None} | changes)

    def sql_url(self, step: Step, format: str | None = None) -> str:
        path = self.site.datasette.urls.query(self.site.library.name, step.name, format)
        return with_query(path, step.parameters)


def page(template: str, *, sql: tuple[str, ...] = (), form: bool = False) -> Callable[..., Any]:
    """Make a view into a route. `sql` names the queries to link to.

    A page with a `form` shows an error itself, so that what was typed is not lost.
    """

    def endpoint_of(view: View) -> Endpoint:
        async def endpoint(datasette: Datasette, request: Request) -> Response:
            visit = Visit(Site(datasette, request), query_arguments(request))

            def work(shelf: Shelf) -> Context | Response:
                answer = view(shelf, visit)
                if isinstance(answer, Response):
                    return answer
                return answer | {"sql_links": list(_sql_links(visit, shelf.steps, sql))}

            name, status = template, 200
            try:
                fields, visit.files = await posted_form(request)
                visit.arguments |= fields
                answer = await on_shelf(datasette, request.actor, work)
            except Denied as error:
                raise Forbidden(str(error)) from error
            except BookshelfError as error:
                status = status_of(error)
                name, answer = template if form else "error", {"error": error, "status": status}
            if isinstance(answer, Response):
                return answer
            context = {"visit": visit, "given": visit.arguments, **answer}
            return await render_page(datasette, request, f"bookshelf/{name}.html", context, status)

        return endpoint

    return endpoint_of


# For a view that always answers with a file or a redirect.
without_page = page("error")


def _sql_links(visit: Visit, steps: list[Step], names: tuple[str, ...]) -> Iterator[Link]:
    last_run = {step.name: step for step in steps}
    for name in filter(last_run.__contains__, names):
        url = visit.sql_url(last_run[name])
        title = library_metadata()["queries"][name]["title"]
        yield Link(title, url if len(url) <= LONGEST_URL else url.partition("?")[0])
