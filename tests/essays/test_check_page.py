import tempfile

import pytest
from playwright.sync_api import expect

from datasette_bookshelf.web.served import OWNER, ServedDatasette
from support.browser import chromium, serious_violations, tab
from support.office import paragraph, run, write_docx
from support.running import serving
from support.site import client_of, parsed, texts

PAGE = "/-/books/check_quotes"
ESSAY = "“Here lies the slipway to pedantry” and “Every splice is a threat made to a stranger”."


@pytest.fixture(scope="module")
def client(library):
    return client_of(ServedDatasette(library), OWNER)


def test_an_upload_is_checked_and_not_kept(client, tmp_path, monkeypatch):
    file = write_docx(tmp_path / "essay.docx", paragraph(run(ESSAY)))
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    document = parsed(client.post(PAGE, files={"file": ("../<b>.docx", file.read_bytes())}))
    assert texts(document, "//*[@id='result']/h2")[0] == "1 of 2 quotations needs attention"
    assert texts(document, "//*[@class='tally']") == ["../<b>.docx: 2 found, 2 checked, 0 skipped."]
    assert not list(temporary.iterdir())


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [(b"PK\x03\x04 cut short", 400, "not a whole zip"), (bytes(14 * 2**20), 413, "limit")],
    ids=["damaged", "oversized"],
)
def test_a_bad_upload_is_refused(client, content, status, cause):
    response = client.post(PAGE, files={"file": ("essay.docx", content)})
    assert response.status_code == status and cause in response.text


def test_an_unclosed_quotation_is_in_the_heading(client):
    text = "“Here lies the slipway to pedantry” but “this never ends."
    document = parsed(client.post(PAGE, data={"text": text}))
    assert texts(document, "//*[@id='result']/h2")[0] == "1 of 2 quotations needs attention"


def test_filtering_downloading_and_going_back(library, tmp_path):
    (tmp_path / "essay.md").write_text(ESSAY, encoding="utf-8")
    with serving(library) as address, chromium() as browser, tab(browser, address) as page:
        page.goto(PAGE)
        page.set_input_files("[name=file]", tmp_path / "essay.md")
        page.get_by_role("button", name="Check", exact=True).click()
        expect(page.locator(".entry:visible")).to_have_count(2)
        assert not serious_violations(page)
        with page.expect_download() as download:
            page.get_by_role("link", name="CSV").click()
        assert "“threat” stands for “promise”" in download.value.path().read_text("utf-8")
        page.get_by_label("Show only the problems").check()
        page.locator(".essay a.distorted").click()
        page.locator(".entry:visible").get_by_text("Read it in the book").click()
        page.wait_for_url("**/read/**")
        page.go_back()
        expect(page.locator(".entry:visible blockquote")).to_contain_text(["is a threat"])
        expect(page.locator(".entry:visible")).to_have_count(1)
