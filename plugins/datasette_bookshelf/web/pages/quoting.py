"""The page that verifies one quotation."""

from datasette import Response

from ...library.shelf import Shelf
from ...operations.operation import clean_text
from ...operations.quoting import verify_quote
from ..api import json_response
from .searching import languages_of
from .visit import LONGEST_URL, Context, Visit, page

_SQL = ("quotation_candidates",)


@page("verify", sql=_SQL, form=True)
def verify_page(shelf: Shelf, visit: Visit) -> Context | Response:
    as_json = visit.arguments.pop("_json", None)
    if not visit.arguments.get("quote"):
        return {}
    # The form posts, since a quotation can be long. A short one gets an address to share.
    if visit.site.request.method == "POST" and not as_json and len(visit.link()) <= LONGEST_URL:
        return Response.redirect(visit.link(), status=303)
    result = visit.run(shelf, verify_quote)
    if as_json:
        return json_response(result)
    return {
        "result": result,
        "quote": clean_text(visit.arguments["quote"]),
        "languages": languages_of(
            shelf, result["matches"] + result["found_elsewhere"] + result["nearest"]
        ),
        "json_by_post": len(visit.link()) > LONGEST_URL,
    }
