"""Check a manuscript."""

from datasette import Response

from ...library.shelf import Shelf
from ...operations.checking import check_quotes
from ...operations.operation import clean_text
from ..api import json_response
from .searching import languages_of
from .visit import Context, Visit, page


@page("check", sql=("quotation_candidates",), form=True)
def check_page(shelf: Shelf, visit: Visit) -> Context | Response:
    as_json = visit.arguments.pop("_json", None)
    if not visit.arguments.get("text") and not visit.arguments.get("quotes"):
        return {}
    result = visit.run(shelf, check_quotes)
    if as_json:
        return json_response(result)
    checked = result["results"]
    matches = [match for each in checked for match in each["matches"] + each["found_elsewhere"]]
    return {
        "result": result,
        "essay": clean_text(visit.arguments.get("text", "")),
        "languages": languages_of(shelf, matches),
        "json_by_post": "text" in visit.arguments,
    }
