"""Errors on Datasette's pages of a library. It would show them outside the site's frame."""

from datasette import NotFound, Request, Response
from datasette.app import Datasette
from datasette.database import QueryInterrupted
from datasette.utils.asgi import Base400
from datasette.views.base import DatasetteError

from ...operations.sql import sql_too_slow
from .redirects import NO_PAGE
from .render import render_page
from .site import Site


async def error_page(
    datasette: Datasette, request: Request, exception: Exception
) -> Response | None:
    """JSON is left to Datasette, whose shape programs rely on."""
    if request.path.endswith(".json"):
        return None
    message, status = _describe(datasette, exception)
    if request.path.endswith(".csv"):
        return Response.text(message, status=status)
    arguments = [(name, value) for name in request.args for value in request.args.getlist(name)]
    is_data_page = not Site(datasette, request).raw_path.startswith("/-/")
    has_form = is_data_page and arguments and not isinstance(exception, NotFound)
    template = "bookshelf/query_error.html" if has_form else "bookshelf/error.html"
    context = {"error": message, "status": status, "arguments": arguments}
    return await render_page(datasette, request, template, context, status)


def _describe(datasette: Datasette, exception: Exception) -> tuple[str, int]:
    if any(isinstance(each, QueryInterrupted) for each in (exception, exception.__context__)):
        return str(sql_too_slow(datasette.sql_time_limit_ms / 1000)), 400
    if isinstance(exception, NotFound) and str(exception).startswith("Database not found"):
        return NO_PAGE, 404  # Datasette takes any unknown address for a database's name
    if isinstance(exception, DatasetteError):
        return exception.message, exception.status
    return str(exception), exception.status if isinstance(exception, Base400) else 500
