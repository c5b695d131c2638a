import json
from urllib.parse import quote

import pytest
from datasette.app import Datasette

from bookshelf_build.sync.pipeline import build
from datasette_bookshelf.operations.table import OPERATIONS
from datasette_bookshelf.web.served import OWNER, ServedDatasette
from support.shelves import invented_prose
from support.site import FERRY, KEEPER, MARKUP, TRAP, client_of, parsed, texts

RESULT_PAGES = [
    "list_books?language=en",
    "find?query=ferryman",
    "concordance?query=ferryman",
    "verify_quote?quote=kept+three+ledgers,+one+for+the+passengers",
    "check_quotes?quotes=kept+two+ledgers",
    "quality",
    f"book/{FERRY}",
    f"read/{FERRY}/1",
]
TRAPPED_PAGES = [
    f"list_books?series={quote(MARKUP)}",
    f"find?query=decoy+{quote(MARKUP)}",
    "concordance?query=decoy",
    f"verify_quote?quote=The+decoy+sang+{quote(MARKUP)}",
    f"check_quotes?text={quote(f'{MARKUP} “The decoy said {MARKUP}”')}",
    "quality",
    f"book/{TRAP}",
    f"read/{TRAP}/1?mark=3-140",
]


def titles(document):
    return texts(document, "//ul[@class='shelf']//cite")


def test_the_shelf_pages_through_every_book_in_the_chosen_order(client):
    urls, seen = ["/?sort=length&limit=3"], []
    while urls:
        document = parsed(client.get(urls[0]))
        seen += titles(document)
        urls = document.xpath("//a[@rel='next']/@href")
    books = client.get("/-/books/list_books.json?sort=length").json()["books"]
    assert seen == [book["title"] for book in books]


def test_each_facet_gives_as_many_as_it_counts(client):
    for start in ("/?status=ok", "/-/books/find?query=the"):
        links = parsed(client.get(start)).xpath("//nav[@class='facets']//a")
        assert len(links) > 5
        for link in links[::3]:
            (total,) = texts(parsed(client.get(link.get("href"))), "//p[@class='total']")
            assert total.split()[0] == link.find("span").text


def test_an_empty_library_says_how_to_add_books(tmp_path):
    build(tmp_path / "library.db", [])
    client = client_of(ServedDatasette(tmp_path / "library.db"))
    assert "bookshelf build" in parsed(client.get("/")).text_content()
    for path in ("quality", "find?query=a", "concordance?query=a", "verify_quote?quote=a"):
        assert client.get(f"/-/books/{path}").status_code == 200


def test_a_book_has_its_contents_cover_and_markdown(client):
    document = parsed(client.get(f"/-/books/book/{FERRY}"))
    title, _, page = texts(document, "//tbody/tr[1]/td")
    assert (title, page) == ("Chapter 1. Casting Off", "7")
    assert client.get(document.xpath("//img/@src")[0]).content.startswith(b"\xff\xd8")
    download = client.get(document.xpath("//a[@download]/@href")[0])
    whole = client.get(f"/-/books/get_chapters.json?book_id={FERRY}").json()["text"]
    assert download.text == f"# The Ferry Book\n\nOdo Quill\n\n{whole}\n"
    assert download.headers["content-disposition"].startswith("attachment")


def test_a_record_without_text_offers_no_reading(client):
    (url,) = parsed(client.get("/?status=no_text")).xpath("//ul[@class='shelf']//a/@href")
    text = parsed(client.get(url)).text_content()
    assert "not its text" in text
    assert "Start reading" not in text


def test_quality_puts_a_doubtful_book_first_with_its_metrics_drawn(client):
    first = parsed(client.get("/-/books/quality")).find_class("scored")[0]
    assert "Beware" in first.text_content()
    assert first.xpath(".//div[dt='Encoding']//rect/@width") == ["40%"]


def test_the_concordance_plots_where_a_word_falls(client):
    def bars(word):
        document = parsed(client.get(f"/-/books/concordance?query={word}&book_id={FERRY}"))
        (path,) = document.xpath("//ul[@class='plots']//path/@d")
        return [int(bar.partition(".")[0]) for bar in path.split("M")[1:]]

    assert bars("passengers") == [0]
    assert min(bars("heron")) > 90


def test_a_misquotation_is_corrected_in_place(client):
    quoted = "The ferryman kept three ledgers, one for the passengers and one for the weather"
    response = client.post("/-/books/verify_quote", data={"quote": quoted, "author": ""})
    document = parsed(response)
    assert response.url.params["quote"] == quoted
    assert texts(document, "//*[@id='result']//*[self::h2 or self::del or self::ins]") == [
        "Distorted",
        "three",
        "two",
    ]


def test_the_true_wording_opens_with_one_quotation_mark(client):
    quoted = "A lighthouse does not chase the ships, she told"
    document = parsed(client.get("/-/books/verify_quote", params={"quote": quoted}))
    assert texts(document, "//figure/blockquote")[0].startswith("“A lighthouse")


def test_a_long_quotation_stays_out_of_the_address_and_still_has_json(client):
    response = client.post("/-/books/verify_quote", data={"quote": invented_prose("filler", 90)})
    document = parsed(response)
    assert not response.url.query
    assert texts(document, "//*[@id='result']//h2") == ["Exact"]
    (form,) = document.xpath("//footer//form")
    as_json = client.post(form.action, data=dict(form.fields) | {"_json": "1"})
    assert as_json.json()["verdict"] == "exact"


def test_an_essay_has_each_quotation_marked_in_place(client):
    essay = (
        "Cafe\u0301 talk.\r\n“Nobody was waiting on the far bank”\r\nor “penguins adore a waltz”."
    )
    document = parsed(client.post("/-/books/check_quotes", data={"text": essay}))
    links = document.xpath("//div[contains(@class, 'essay')]/a")
    assert [(link.text, link.get("class")) for link in links] == [
        ("Nobody was waiting on the far bank", "exact"),
        ("penguins adore a waltz", "not_found"),
    ]
    assert texts(document, f"//*[@id='{links[1].get('href')[1:]}']/h3") == ["? Not found Line 3"]


def test_an_error_keeps_what_was_typed(client):
    form = {"text": "My “whole long essay”.", "book_id": "zzzz"}
    document = parsed(client.post("/-/books/check_quotes", data=form), 404)
    assert texts(document, "//textarea") == [form["text"]]
    assert "zzzz" in texts(document, "//*[@role='alert']")[0]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("list_books?sort=up", 400),
        ("list_books?utm_source=mail&fbclid=1", 200),
        ("list_books?facets=0&offset=900", 200),
        ("find?query=a&query=b", 400),
        ("find?query=%22&book_id=", 200),
        ("find?book_id=a&book_id=b", 400),
        ("concordance?query=the&bins=0&limit=1", 200),
        ("concordance?query=a+-b", 400),
        ("verify_quote?quote=...", 200),
        ("check_quotes?quotes=...", 200),
        ("check_quotes?text=nothing+quoted", 200),
        ("quality?offset=x", 400),
        (f"cover/{KEEPER}", 404),
        ("get_passage", 400),
        ("no/such/page/at/all", 404),
    ],
)
def test_odd_arguments_get_a_page(client, path, status):
    assert parsed(client.get(f"/-/books/{path}"), status).find_class("masthead")


@pytest.mark.parametrize(
    ("path", "destination"),
    [
        ("book_info?book_id=The+Ferry", f"/-/books/book/{FERRY}"),
        ("list_chapters?book_id=odo", f"/-/books/book/{FERRY}"),
        ("get_chapters?book_id=odo&spec=2-3", f"/-/books/read/{FERRY}/2"),
        ("gather?query=heron&budget=500", "/-/books/find?query=heron"),
        ("query?sql=select+1", "/library?sql=select+1"),
    ],
)
def test_other_operations_lead_to_the_nearest_page(client, path, destination):
    assert client.get(f"/-/books/{path}", follow_redirects=False).headers["location"] == destination


@pytest.mark.parametrize("path", RESULT_PAGES)
def test_a_result_links_to_its_json_and_to_sql_that_runs(client, path):
    as_json, *queries = parsed(client.get(f"/-/books/{path}")).xpath("//*[@class='behind']/a/@href")
    assert client.get(as_json).raise_for_status().json()
    assert queries
    for url in queries:
        assert parsed(client.get(url)).xpath("//table[@class='rows-and-columns']/tbody/tr")


@pytest.mark.parametrize("path", TRAPPED_PAGES)
def test_markup_in_books_and_queries_stays_text(client, path):
    response = client.get(f"/-/books/{path}")
    document = parsed(response)
    assert MARKUP in document.find("body").text_content()
    assert not document.xpath("//*[@onerror] | //script[not(@src)]")
    assert not document.xpath("//a[starts-with(@href, 'javascript')]")
    assert "script-src 'self';" in response.headers["content-security-policy"]


def test_every_link_respects_base_url(library):
    client = client_of(ServedDatasette(library, base_url="/under/"), OWNER)
    for path in ("", "library/books", *(f"-/books/{each}" for each in ("connect", *RESULT_PAGES))):
        urls = parsed(client.get(f"/under/{path}")).xpath("//@href | //@src | //@action")
        local = [url.removeprefix("http://testserver") for url in urls]
        assert not [url for url in local if url.startswith("/") and not url.startswith("/under/")]
    assert client.post("/under/-/books/verify_quote", data={"quote": "heron"}).is_success


def test_connect_gives_the_public_address_and_every_operation(library):
    served = ServedDatasette(library, public_url="https://books.example", base_url="/my/")
    document = parsed(client_of(served).get("/my/-/books/connect"))
    assert texts(document, "//pre[starts-with(@id, 'mcp')]") == [
        f"https://books.example/my/mcp{tools}" for tools in ("", "/chatgpt", "/calibre")
    ]
    assert document.xpath("//details/@id") == list(OPERATIONS)


def test_only_the_owner_sees_the_librarys_path_and_ask(client, library):
    document = parsed(client.get("/-/books/connect"))
    config = json.loads(document.get_element_by_id("config").text)
    assert config["mcpServers"]["bookshelf"]["args"] == ["--library", str(library), "mcp"]
    assert "Ask" in texts(document, "//nav/a")
    for other in (client_of(ServedDatasette(library)), client_of(Datasette([library]), OWNER)):
        response = other.get("/-/books/connect")
        assert library.parent.name not in response.text
        assert "Ask" not in texts(parsed(response), "//nav/a")
