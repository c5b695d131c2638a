import socket

import pytest

from datasette_bookshelf.web.access.policy import Policy, split_public_url


def test_on_a_network_it_answers_to_addresses_and_its_own_name_and_trusts_nobody():
    policy = Policy("0.0.0.0", on_loopback=False)
    assert not policy.trusts_this_machine
    for host in ("192.0.2.7:8001", "[2001:db8::1]", socket.gethostname().lower(), "localhost"):
        assert policy.answers_to(host)
    for host in ("rebound.example:8001", "192.0.2.7.rebound.example", ""):
        assert not policy.answers_to(host)


@pytest.mark.parametrize(
    ("given", "origin", "base"),
    [
        ("https://Books.Example:443/", "https://books.example", "/"),
        ("http://books.example:8080/a/b", "http://books.example:8080", "/a/b/"),
        ("https://bücher.example", "https://xn--bcher-kva.example", "/"),
    ],
)
def test_a_public_url_is_spelt_as_a_browser_would(given, origin, base):
    assert split_public_url(given) == (origin, base)


@pytest.mark.parametrize(
    "given",
    [
        "",
        "books.example",
        "ftp://a",
        "https://u:p@a",
        "https://a?b",
        "https://a/mcp",
        "https://a/..",
    ],
)
def test_a_bad_public_url_is_refused(given):
    with pytest.raises(ValueError, match=r"must be|without /mcp"):
        split_public_url(given)
