from support.site import parsed


def test_previous_and_next_go_on_from_an_offset_between_pages(client):
    page = parsed(client.get("/-/books?limit=2&offset=3"))
    links = page.xpath("//*[contains(@class, 'pager')]/a/@href")
    assert (links[0], links[-1]) == ("/-/books?limit=2&offset=1", "/-/books?limit=2&offset=5")
